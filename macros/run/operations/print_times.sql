{# For `dbt-freshness verify`: read in full each table that one invocation recorded, and print its
   times as a line of JSON. Writes nothing. #}
{% macro _print_times(invocation, from_id) %}
    {% do dbt_freshness._open_storage(install=false) %}
    {% set nodes = [] %}
    {% for row in dbt_freshness._fetch(
        "select distinct unique_id from %s where id >= %d and invocation_id = %s and kind = 'build'"
        % (dbt_freshness._ledger(), from_id, dbt_freshness._literal(invocation))
    ) if row[0] in graph.nodes and not dbt_freshness._table(graph.nodes[row[0]]).is_view %}
        {% do nodes.append(graph.nodes[row[0]]) %}
    {% endfor %}
    {% for batch in nodes | batch(100) %}
        {% for measure in dbt_freshness._measure(batch, full=true, with_previous=false) %}
            {% set times = {"unique_id": measure.table.node.unique_id} %}
            {% for name in (
                "problem",
                "is_empty",
                "oldest",
                "highwater_end",
                "newest_event_at",
                "newest_ingested_at",
            ) %}
                {% do times.update({name: measure.get(name)}) %}
            {% endfor %}
            {% do print("dbt_freshness times: " ~ tojson(times)) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
