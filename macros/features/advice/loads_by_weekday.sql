{# A query with a row for each weekday on which a table has had loads. After `weekday`, `days` and
   `days_with_loads`, the columns are of all days. Usual values are medians, which rare outages do
   not move, and `good_peak_age` is a 10th percentile. Times of day are seconds after midnight. #}
{% macro _loads_by_weekday(table, history, timezone) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(timezone) %}
    {% set wall_time = sql.local_time.format(sql.from_epoch, zone) %}
    {% set wall_second = sql.wall_epoch.format(wall_time) %}
    {% set medians, spreads = {}, {} %}
    {% for name in (
        "loads_a_day", "first_load", "last_load", "age_on_landing", "peak_age_within_day"
    ) %}
        {% do medians.update({"usual_" ~ name: name}) %}
    {% endfor %}
    {% for name in ("first_load", "last_load") %}
        {% do spreads.update({name ~ "_spread": "abs({0} - usual_{0})".format(name)}) %}
    {% endfor %}
    {% set usual_values = medians | list + spreads | list %}
    with
        loads as (
            select
                gap,
                landed - fresh_before as peak_age,
                floor({{ wall_second.format("landed") }} / 86400) as day,
                {{ wall_second.format("landed") }} as landed,
                {{ wall_second.format("least(landed, fresh)") }} as fresh,
                row_number() over (
                    partition by floor({{ wall_second.format("landed") }} / 86400) order by landed
                ) as position
            from ({{ dbt_freshness._loads(table, history) }}) as loads
            where fresh_before is not null
        ),

        days as (
            select
                day,
                {# Day 0, the first of 1970, was a Thursday. #}
                (cast(day as bigint) + 3) % 7 + 1 as weekday,
                count(gap) as loads_a_day,
                min(landed) - day * 86400 as first_load,
                max(landed) - day * 86400 as last_load,
                min(landed) - min(fresh) as age_on_landing,
                max(peak_age) as peak_age,
                max(case when position > 1 then peak_age end) as peak_age_within_day
            from loads
            group by day
        ),

        usual as ({{ dbt_freshness._with_medians("days", medians) }}),

        spread as ({{ dbt_freshness._with_medians("usual", spreads) }}),

        weekdays as (
            select
                weekday,
                count(*) as days_with_loads,
                min(min(day)) over () as first_day,
                max(max(day)) over () as last_day,
                max(max(peak_age)) over () as highest_age,
                {{ usual_values | join(", ") }},
                {# A weekday that seldom has a load has one only after an outage. #}
                3 * count(*) >= max(count(*)) over () as is_regular,
                {{ sql.percentile.format(0.5, "peak_age") }} as usual_peak_age,
                {{ sql.percentile.format(0.1, "peak_age") }} as good_peak_age
            from spread
            group by weekday, {{ usual_values | join(", ") }}
        )

    select
        weekday,
        floor((last_day + 4 - weekday) / 7) - floor((first_day + 3 - weekday) / 7) as days,
        days_with_loads,
        first_day,
        last_day,
        highest_age,
        {{ usual_values | join(", ") }},
        max(case when is_regular then usual_peak_age end) over () as usual_peak_age,
        max(case when is_regular then good_peak_age end) over () as good_peak_age
    from weekdays
    order by weekday
{% endmacro %}
