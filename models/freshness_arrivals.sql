-- How often and when data came on each weekday, over the 13 weeks before today.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set open_days = ref("freshness_open_days").render() %}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    {% set today = sql.local_date.format("now", "timezone") %}
    with
        clock as ({{ dbt_freshness._clock() }}),

        weekdays as (
            select
                fqn,
                {{ sql.weekday.format("day") }} as weekday,
                count(*) as days,
                count(case when loads > 0 then 1 end) as days_with_loads,
                sum(loads) as loads,
                {{ sql.percentile.format(0.5, "first_load_second") }} as usual_first_load_second,
                {{ sql.percentile.format(0.5, "last_load_second") }} as usual_last_load_second,
                {{ sql.percentile.format(0.5, "gap_seconds / nullif(gaps, 0)") }}
                as usual_gap_seconds,
                {%- for hour in range(24) %}
                    count(
                        case when {{ sql.bit_and.format("load_hours", 2 ** hour) }} > 0 then 1 end
                    ) as days_at_{{ hour }}{{ "," if not loop.last }}
                {%- endfor %}
            from ({{ dbt_freshness._all_days(open_days) }}) as days
            where
                day >= (select {{ sql.plus_days.format(today, -91) }} from clock)
                and day < (select {{ today }} from clock)
            group by 1, 2
        )

    select
        fqn,
        weekday,
        substr('MonTueWedThuFriSatSun', weekday * 3 - 2, 3) as weekday_name,
        days,
        days_with_loads,
        loads / days as loads_per_day,
        usual_first_load_second / 3600 as usual_first_load_hour,
        usual_last_load_second / 3600 as usual_last_load_hour,
        nullif(
            concat_ws(
                ','
                {%- for hour in range(24) %}
                    , case when days_at_{{ hour }} > 0 then '{{ hour }}' end
                {% endfor -%}
            ),
            ''
        ) as load_hours,
        usual_gap_seconds,
        concat_ws(
            ',' {%- for hour in range(24) %}, cast(days_at_{{ hour }} as varchar) {% endfor -%}
        ) as days_by_hour
    from weekdays
{% endif %}
