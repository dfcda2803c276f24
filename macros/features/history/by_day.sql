{# A query for the `stretches` of a history, cut at midnights into parts from `part_start` to
   `part_end`. Each has its `day`, its verdict, `columns`, and its share of the excused totals. #}
{% macro _by_day(stretches, columns=[]) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set day = sql.plus_days.format("first_day", "later") %}
    {%- set kept = ["fqn", "day", "status", "has_limit", "cause", "timezone"] + columns %}
    {%- set midnight = sql.from_local.format(sql.plus_days.format("day", 1), "timezone") %}
    with
        dated as (
            select
                *,
                {{ sql.local_date.format("started_at", "timezone") }} as first_day,
                {{ sql.local_date.format("ended_at", "timezone") }} as last_day
            from {{ stretches }}
            cross join
                (select timezone from {{ dbt_freshness._state("environment") }}) as clock
                {{ sql.compute_once }}
        ),

        spread as (
            select
                *,
                {{ day }} as day,
                case
                    when later = 0 then started_at else {{ sql.from_local.format(day, "timezone") }}
                end as part_start,
                case
                    when {{ day }} = last_day
                    then ended_at
                    else {{ sql.from_local.format(sql.plus_days.format(day, 1), "timezone") }}
                end as part_end
            from
                (
                    {{ sql.with_numbers.format(
                        "dated", 0, sql.days_between.format("first_day", "last_day"), "later"
                    ) }}
                ) as numbered
        ),

        cut as (
            select
                {{ kept | join(", ") }},
                root_cause_fqn,
                part_start as started_at,
                part_end as ended_at
            from spread
            where part_start < part_end or status = 'load'
        )

    select
        {{ kept | join(", ") }},
        started_at as part_start,
        ended_at as part_end,
        excused_seconds,
        case when status = 'warn' then excused_seconds else 0 end as excused_warn_seconds,
        case
            when excused_until is null then 0 when excused_until = {{ midnight }} then 1 else 0
        end as excused_closings
    from ({{ dbt_freshness._with_notes("cut", kept, "cause is not null and has_limit") }}) as noted
{%- endmacro %}
