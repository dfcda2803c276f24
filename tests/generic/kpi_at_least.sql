{% test kpi_at_least(model, percent=none, over="30d") %}
    {# An error while parsing would stop every command. #}
    {% if not execute %} {{ return("select 1") }} {% endif %}
    {% set test = {"unique_id": "kpi_at_least on %s" % model} %}
    {% set target_percent = dbt_freshness._parse_number(percent, test, "percent", 100) %}
    {% set days = (
        (dbt_freshness._duration_seconds(over, test, "over") / 86400) | round(0, "ceil") | int
    ) %}
    {% if not dbt_freshness._open_verdicts() %}
        {{ return("select 1 as unused where false") }}
    {% endif %}
    {% set table = dbt_freshness._tested_table() %}

    {% set sql = dbt_freshness._sql() %}
    {% set now, fqn = dbt_freshness._now(), dbt_freshness._literal(table.fqn) %}
    with
        open_scope as ({{ dbt_freshness._open_scope(now, table.fqn) }}),

        history as ({{ dbt_freshness._history("open_scope", with_root_cause=false) }}),

        scored_days as ({{ dbt_freshness._open_days("open_scope", "history") }}),

        totals as (
            select {{ dbt_freshness._combined_totals() }}
            from ({{ dbt_freshness._all_days("scored_days") }}) as days
            cross join ({{ dbt_freshness._clock(now) }}) as clock
            where
                fqn = {{ fqn }}
                and day
                > {{ sql.plus_days.format(sql.local_date.format("now", "timezone"), -days) }}
        )

    -- A table whose first limit or build is moments old has no KPI yet, and has broken nothing.
    select
        {{ fqn }} as fqn,
        kpi_percent,
        coverage_percent,
        error_seconds,
        source_error_seconds,
        pipeline_error_seconds
    from (select {{ dbt_freshness._kpi_columns() }} from totals) as kpi
    where
        kpi_percent < {{ target_percent }}
        or (
            kpi_percent is null
            and (
                unchecked_seconds > 0
                or {{ not table.settings.has_limit }}
                or (loads is null and {{ table.fqn not in dbt_freshness._run().outbox.pending }})
            )
        )
{% endtest %}
