{# For `dbt-freshness ui`: print, as JSON, one table's settings. With `changes` to its `meta`, also
   the `mistakes` in them, or else the history that they would have given. Writes nothing. #}
{% macro _print_settings(fqn, changes=none) %}
    {% set ids = dbt_freshness._fetch("select unique_id from %s where fqn = %s" % (
        dbt_freshness._state("declarations"), dbt_freshness._literal(fqn)
    )) %}
    {% set node = ids and (graph.nodes.get(ids[0][0]) or graph.sources.get(ids[0][0])) %}
    {% if not node %} {{ return("") }} {% endif %}

    {% set table = dbt_freshness._table(node) %}
    {% set meta = dict(table.settings.typed) %}
    {% do meta.update(changes or {}) %}
    {% set settings = dbt_freshness._settings(dict(node, config=dict(node.config, meta=meta))) %}
    {% set answer = {
        "declared": dbt_freshness._as_declared(table),
        "has_loads": not table.is_view and node.resource_type != "seed",
        "mistakes": settings.mistakes,
        "in_force": {},
        "now": {},
        "then": {},
    } %}
    {% for name in ("event_time", "ingestion_time", "warn_after", "error_after") %}
        {% do answer.in_force.update({"freshness_" ~ name: settings[name]}) %}
    {% endfor %}

    {% if changes and not changes | select("in", settings.mistakes) | list %}
        {% set sql = dbt_freshness._sql() %}
        {% set shown = {
            "monthly": "cast(month as varchar) as month, kpi_percent, coverage_percent,"
                ~ " error_seconds",
            "incidents": sql.epoch.format("started_at") ~ " as started_at, duration_seconds,"
                ~ " severity, cause, ended_at is null as is_open",
        } %}
        {% for view, columns in shown.items() %}
            {% for side, rows in dbt_freshness._previews(view, fqn, settings.limits).items() %}
                {% set query %}
                    {{ sql.tune_heavy_queries }}
                    select {{ columns }}, count(*) over () as total
                    from ({{ rows }}) as previewed
                    order by 1 desc
                    limit 120
                {% endset %}
                {% do answer[side].update({view: dbt_freshness._rows_for_json(query)}) %}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {% do print("dbt_freshness settings: " ~ tojson(answer)) %}
{% endmacro %}
