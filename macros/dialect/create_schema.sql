{# dbt calls this for each missing schema before any hook runs, and stops if it fails. Where the
   views' schema cannot be created, leave it out: the start of the run then warns. #}
{% macro create_schema(relation) %}
    {% set view = graph.nodes.get("model.dbt_freshness.freshness_current") %}
    {% set may_create = {
        "postgres": "has_database_privilege(current_database(), 'create')",
        "duckdb": "lower(%s) in (select lower(database_name) from duckdb_databases())"
            % dbt_freshness._literal(relation.database),
    }.get(adapter.type()) %}
    {% if may_create and view and view.schema == relation.schema %}
        {% call statement("may_create", fetch_result=true) %} select {{ may_create }} {% endcall %}
        {% if not load_result("may_create").data[0][0] %} {{ return("") }} {% endif %}
    {% endif %}
    {{ adapter.dispatch("create_schema", "dbt")(relation) }}
{% endmacro %}
