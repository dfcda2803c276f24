{# For `dbt-freshness verify --deep`: compare windowed models with their compiled queries. #}
{% macro _audit_windows(queries) %}
    {% for unique_id, query in queries.items() %}
        {% set node = graph.nodes[unique_id] %}
        {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
        {% set audit = dbt_freshness._audit_window(node, relation, query) if relation else none %}
        {% do print("dbt_freshness audit: " ~ tojson({unique_id: audit})) %}
    {% endfor %}
{% endmacro %}
