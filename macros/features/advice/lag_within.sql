{# The query of `lateness_within` and `stage_lag_within`: one row if too many recent rows took
   longer than `within` over a stage. A percentile of 95 allows 5% of the rows to. #}
{% macro _lag_within(table, relation, stage, within, max_late_percent, percentile, lookback) %}
    {% set sql = dbt_freshness._sql() %}
    {% set tested = dbt_freshness._stage_under_test(table, relation, stage) %}
    {% set limit = table.settings.late_after if within is none and stage == "end_to_end" %}
    {% set limit = limit if limit is number
        else dbt_freshness._duration_seconds(within, model, "within") %}
    {% if max_late_percent is not none and percentile is not none %}
        {% do dbt_freshness._node_error(
            model, "has both max_late_percent and percentile. Keep one of them."
        ) %}
    {% endif %}
    {% set allowed = (
        dbt_freshness._parse_number(max_late_percent or 0, model, "max_late_percent", 100)
        if percentile is none
        else 100 - dbt_freshness._parse_number(percentile, model, "percentile", 100)
    ) | round(9) %}
    {% set seconds = dbt_freshness._duration_seconds(lookback, model, "lookback") %}
    {% set since = sql.plus_seconds.format(
        dbt_freshness._complete_until(tested.times.relation, tested.end), -seconds
    ) %}
    {% set recent = dbt_freshness._between(tested.end, since, dbt_freshness._now()) %}

    with
        lags as (
            select
                count(*) as checked_rows,
                count(*) filter (where {{ stage }} > {{ limit }}) as late_rows,
                {{ sql.row_percentile_disc.format((1 - allowed / 100) | round(11), stage) }}
                as percentile_seconds,
                max({{ stage }}) as longest_seconds
            from ({{ dbt_freshness._timed_rows(tested.times, recent) }}) as timed
            where {{ stage }} is not null
        )

    select
        cast(late_rows as varchar)
        || ' of '
        || cast(checked_rows as varchar)
        || ' rows took over '
        || {{ dbt_freshness._in_words(limit) }}
        || ' from {{ dbt_freshness._stages()[stage] | join(" to ") }},'
        || ' and {{ allowed | int if allowed == allowed | int else allowed }}% may.'
        || ' The slowest took '
        || {{ dbt_freshness._in_words("longest_seconds") }}
        || '.' as message,
        checked_rows,
        late_rows,
        cast(100 * late_rows as double precision) / checked_rows as late_percent,
        percentile_seconds,
        longest_seconds
    from lags
    where 100 * late_rows > cast({{ allowed }} as decimal(18, 9)) * checked_rows
{% endmacro %}
