{# A query for how `row_count: usual` would have judged a table's past days, or nothing. It is for
   sources, where a short load shows first, and for tables whose partitions are measured anyway. #}
{% macro _usual_volume(table, history) %}
    {% set sql, settings, now = dbt_freshness._sql(), table.settings, dbt_freshness._now() %}
    {% set window = settings.partitions or table.is_source
        and dbt_freshness._parse_partitions(true, {"mistakes": {}}, settings) %}
    {% if not window or settings.mistakes or window.grain != "day"
        or "row_count" in window.warn or "row_count" in window.error %}
        {{ return("") }}
    {% endif %}
    {% set times = dbt_freshness._row_times(
        table.relation, {"partition": window.column}, window.timezone
    ) %}
    {% if times.problem %} {{ return("") }} {% endif %}
    {% set column, since = times.columns.partition, sql.plus_seconds.format(now, -history) %}
    {% set label = dbt_freshness._partition_label(column.value, column.kind, window) %}
    with
        filled as (
            select cast({{ label }} as date) as day, count(*) as row_count
            from {{ table.relation }}
            where {{ dbt_freshness._between(column, since, now) }}
            group by 1
        ),

        span as (select min(day) as first_day, max(day) as last_day from filled),

        {# The first and the last day may be parts of days. #}
        days as (
            select {{ sql.plus_days.format("first_day", "number") }} as day
            from
                (
                    {{ sql.with_numbers.format(
                        "span", 0, sql.days_between.format("first_day", "last_day"), "number"
                    ) }}
                ) as numbered
            where number > 0 and {{ sql.plus_days.format("first_day", "number") }} < last_day
        ),

        counts as (
            select day, coalesce(row_count, 0) as row_count from days left join filled using (day)
        )

    select
        count(*) as days,
        count(case when row_count < least_row_count then 1 end) as short_days,
        {{ sql.percentile.format(0.5, "usual_row_count") }} as usual_rows,
        {{ sql.percentile.format(
            0.5, "cast(least_row_count as double precision) / usual_row_count"
        ) }} as least_share
    from ({{ dbt_freshness._usual_row_counts("counts", "select day from days") }}) as usual
    inner join counts using (day)
    where usual_row_count > 0
    having count(*) > 0
{% endmacro %}
