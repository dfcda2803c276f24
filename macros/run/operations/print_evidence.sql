{# For `dbt-freshness suggest`: print, as JSON, what each table's history shows of its loads, its
   lateness and its builds. Writes nothing. #}
{% macro _print_evidence(select=none, history="13w") %}
    {% set command = {"unique_id": "suggest"} %}
    {% set seconds = dbt_freshness._duration_seconds(history, command, "history") %}
    {% set tables = dbt_freshness._plan(graph.sources | list + graph.nodes | list) %}
    {% set joined, paces = dbt_freshness._joined_sources(tables), {} %}
    {% set tables = tables
        | rejectattr("is_view") | rejectattr("node.resource_type", "eq", "seed") | list %}
    {% for table in dbt_freshness._select_tables(tables, select) %}
        {% set node, zone = table.node, dbt_freshness._zone_of_loads(table) %}
        {% set evidence = {
            "resource_type": node.resource_type | string,
            "source_name": node.get("source_name"),
            "name": node.name,
            "timezone": zone,
            "window": table.settings.window,
            "weekdays": dbt_freshness._rows_for_json(
                dbt_freshness._loads_by_weekday(table, seconds, zone)
            ),
            "lateness": dbt_freshness._rows_for_json(
                dbt_freshness._lookback_needed(table, seconds)
            ),
            "restated": dbt_freshness._rows_for_json(dbt_freshness._restated(table, seconds)),
            "partitions": table.settings.typed.get("freshness_partitions"),
            "volume": dbt_freshness._rows_for_json(dbt_freshness._usual_volume(table, seconds)),
            "near_misses": {},
            "declared": dbt_freshness._as_declared(table),
            "pace": [],
            "joined_with": {},
        } %}
        {% for source in table.parents | map(attribute="table") if source.is_source %}
            {% do evidence.near_misses.update({
                source.node.source_name ~ "." ~ source.node.name:
                dbt_freshness._rows_for_json(dbt_freshness._near_misses(table, source, seconds))
            }) %}
        {% endfor %}
        {% set others = joined.get(node.unique_id) %}
        {% for id in ([node.unique_id] + others if others else []) %}
            {% set source = graph.sources[id] %}
            {% if id not in paces %}
                {% do paces.update({id: dbt_freshness._rows_for_json(
                    dbt_freshness._pace(dbt_freshness._table(source), seconds)
                )}) %}
            {% endif %}
            {% set name = source.source_name ~ "." ~ source.name %}
            {% do evidence.update(pace=paces[id]) if loop.first
                else evidence.joined_with.update({name: paces[id]}) %}
        {% endfor %}
        {% do print("dbt_freshness evidence: " ~ tojson(evidence)) %}
    {% endfor %}
{% endmacro %}


{# The rows of a query that has no dates or times, fit for JSON. No query gives no rows. #}
{% macro _rows_for_json(query) %}
    {% set rows = [] %}
    {% for row in (dbt_freshness._fetch(query) if query | trim else []) %}
        {% do rows.append({}) %}
        {% for name, value in row.items() %}
            {% do rows[-1].update({name:
                value if value is none or value is string else value | float
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}
