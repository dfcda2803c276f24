{# A query for the days that `history` touches, with the stored part of the first one added in.
   Each says whether it `has_ended`, and whether its table `is_rewound`. #}
{% macro _open_days(scope, history) -%}
    {%- set sql, totals = dbt_freshness._sql(), dbt_freshness._day_totals() %}
    {%- set first_day = sql.local_date.format("open_from", "timezone") %}
    {%- set opening, closing = dbt_freshness._measure_values(
        "part_start"
    ), dbt_freshness._measure_values("part_end") %}
    {%- set is_recent %}
        day >= (
            select min({{ sql.local_date.format("scored_until", "timezone") }}) from {{ scope }}
        )
    {%- endset %}
    with
        spread as (
            {{ dbt_freshness._by_day(history, [
                "fresh_at", "last_loaded_at", "newest_event_at", "newest_ingested_at"
            ]) }}
        ),

        parts as (
            select
                fqn,
                day,
                status,
                has_limit,
                cause,
                part_start,
                excused_seconds,
                excused_warn_seconds,
                excused_closings,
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
            from spread {{ sql.compute_once }}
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
                time_to_insight as time_to_insight_seconds,
                excused_seconds,
                excused_warn_seconds,
                excused_closings,
                cast(null as boolean) as is_rewound,
                cast(null as date) as open_day
            from parts
            union all
            -- A row for each table, even with no stored part: Trino cannot afford `scope` again.
            select
                scope.fqn,
                day,
                {{ totals | join(", ") }},
                is_rewound,
                {{ sql.local_date.format("open_until", "timezone") }}
            from {{ scope }} as scope
            left join
                (
                    select *
                    from {{ dbt_freshness._state("days") }}
                    where {{ sql.narrowing.format(is_recent) }}
                ) as days
                on scope.fqn = days.fqn
                and day = {{ first_day }}
                and open_from > {{ sql.from_local.format(first_day, "timezone") }}
                and open_from = scored_until
                and open_from <= open_until
        ),

        combined as (
            select
                fqn,
                day,
                {{ dbt_freshness._combined_totals() }},
                bool_or(bool_or(is_rewound)) over (partition by fqn) as is_rewound,
                day < max(max(open_day)) over (partition by fqn) as has_ended
            from day_parts
            group by fqn, day
        )

    select *
    from combined
    where day is not null
{%- endmacro %}
