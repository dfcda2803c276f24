{# A query for the days that `history` touches, with the stored part of the first one added in. #}
{% macro _open_days(scope, history) -%}
    {%- set sql, totals = dbt_freshness._sql(), dbt_freshness._day_totals() %}
    {%- set first_day = sql.local_date.format("open_from", "timezone") %}
    {%- set day = sql.plus_days.format("first_day", "later") %}
    {%- set opening, closing = dbt_freshness._measure_values(
        "part_start"
    ), dbt_freshness._measure_values("part_end") %}
    with
        dated as (
            select
                *,
                {{ sql.local_date.format("started_at", "timezone") }} as first_day,
                {{ sql.local_date.format("ended_at", "timezone") }} as last_day
            from {{ history }}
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

        parts as (
            select
                fqn,
                day,
                status,
                has_limit,
                cause,
                part_start,
                {{ sql.seconds_between.format("part_start", "part_end") }} as seconds,
                case
                    when status = 'load'
                    then
                        {{ sql.wall_epoch.format(sql.local_time.format("part_start", "timezone")) }}
                        - {{ sql.wall_epoch.format("cast(day as timestamp)") }}
                end as load_second,
                case when status = 'load' then {{ opening.staleness }} end as gap,
                case when status = 'load' then {{ opening.data_age }} end as time_to_insight
                {%- for measure in opening %}
                    ,
                    case
                        when status <> 'load' then {{ opening[measure] }}
                    end as {{ measure }}_opening,
                    case
                        when status <> 'load' then {{ closing[measure] }}
                    end as {{ measure }}_closing
                {%- endfor %}
            from spread
            where part_start < part_end or status = 'load' {{ sql.compute_once }}
        ),

        day_parts as (
            select
                fqn,
                day,
                {%- for status in ("pass", "warn", "error", "empty", "unchecked") %}
                    case
                        when status = '{{ status }}' and has_limit then seconds else 0
                    end as {{ status }}_seconds,
                {%- endfor %}
                {%- for cause in ("source", "pipeline") %}
                    case
                        when status = 'error' and cause = '{{ cause }}' then seconds else 0
                    end as {{ cause }}_error_seconds,
                {%- endfor %}
                case when status = 'load' then 1 else 0 end as loads,
                case when gap is null then 0 else 1 end as gaps,
                gap as gap_seconds,
                load_second as first_load_second,
                load_second as last_load_second,
                cast(power(2, floor(load_second / 3600)) as bigint) as load_hours,
                {%- for measure in opening %}
                    {{ measure }}_opening as {{ measure }}_min,
                    {{ measure }}_closing as {{ measure }}_max,
                    {%- if measure == "ingestion_delay" %} {{ measure }}_opening * seconds
                    {%- else %}
                        ({{ measure }}_closing - {{ measure }}_opening)
                        * ({{ measure }}_closing + {{ measure }}_opening)
                        / 2
                    {%- endif %} as {{ measure }}_area,
                    case
                        when {{ measure }}_opening is not null then seconds
                    end as {{ measure }}_seconds,
                {%- endfor %}
                case
                    when status <> 'load'
                    then
                        cast(
                            cast({{ sql.epoch.format("part_start") }} * 1000000 as bigint)
                            + 10000000000000000 as varchar
                        )
                        || case when has_limit then status else 'no_limit' end
                end as closing,
                case when time_to_insight is null then 0 else 1 end as dated_jobs,
                time_to_insight as time_to_insight_seconds
            from parts
            union all
            select fqn, day, {{ totals | join(", ") }}
            from {{ dbt_freshness._state("days") }} as days
            inner join
                (
                    select fqn, {{ first_day }} as day
                    from {{ scope }}
                    where
                        open_from > {{ sql.from_local.format(first_day, "timezone") }}
                        and open_from = scored_until
                        and open_from <= open_until
                ) as begun using (fqn, day)
                {%- set is_recent %}
                day >= (
                    select min({{ sql.local_date.format("scored_until", "timezone") }})
                    from {{ scope }}
                )
                {%- endset %}
            where {{ sql.narrowing.format(is_recent) }}
        )

    select fqn, day, {{ dbt_freshness._combined_totals() }}
    from day_parts
    group by fqn, day
{%- endmacro %}
