{# A query for the rows of a relation, each with more columns: for each name in `medians`, the
   median of its expression over all rows, or over those that share the column `within`.

   Joining an aggregate back would name the relation twice, and Trino would work it out twice. #}
{% macro _with_medians(relation, medians, within=none) %}
    {% set peers = "partition by " ~ within if within else "" %}
    select
        *
        {% for name, value in medians.items() %}
            ,
            avg(case when abs({{ name }}_off_middle) <= 1 then {{ value }} end) over (
                {{ peers }}
            ) as {{ name }}
        {% endfor %}
    from
        (
            select
                *
                {% for name, value in medians.items() %}
                    ,
                    2 * row_number() over ({{ peers }} order by {{ value }} nulls last)
                    - count({{ value }}) over ({{ peers }})
                    - 1 as {{ name }}_off_middle
                {% endfor %}
            from {{ relation }}
        ) as ranked
{% endmacro %}


{# An aggregate: how far a `value` may stray from what is `usual`, as so many times the median of
   its past deviations. Unlike a standard deviation, that does not grow with an earlier outage. #}
{% macro _tolerance(value, usual, times=6) -%}
    {{ times }} * {{ dbt_freshness._sql().percentile.format(0.5, "abs(%s - %s)" % (value, usual)) }}
{%- endmacro %}


{# From how many days before it a day's usual number of rows is learned: eight weeks. #}
{% macro _days_to_learn_from() %} {{ return(56) }} {% endmacro %}


{# A query for the `usual_row_count` and the `least_row_count` of each `day` in the query `days`
   that has four of its weekday before it in `counts (day, row_count)`.

   Any two days of one weekday show a change, as a ratio. Their median rate is the growth,
   and what the changes stray from it gives the tolerance. Usual is the median of the same weekday,
   each day grown to the present. A loss of up to a fifth always passes, and so does one that
   chance explains in a small count. #}
{% macro _usual_row_counts(counts, days) -%}
    {%- set sql, span = dbt_freshness._sql(), dbt_freshness._days_to_learn_from() %}
    {%- set level = "ln(cast(nullif(row_count, 0) as double precision))" %}
    {%- set target = sql.plus_days.format("day", "ahead") %}
    with
        paired as (
            select
                day,
                row_count,
                back,
                {{ level }} - lag({{ level }}, cast(back as integer)) over alike as change,
                {{ sql.days_between.format("lag(day, cast(back as integer)) over alike", "day") }}
                as days_apart
            from {{ counts }} as counts
            cross join {{ sql.series.format(0, span // 7 - 1) }} as steps(back)
            window alike as (partition by {{ sql.weekday.format("day") }}, back order by day)
        ),

        recalled as (
            select
                {{ target }} as target,
                ahead,
                days_apart,
                case when back > 0 then change end as change,
                case when back = 0 and ahead % 7 = 0 then row_count end as weekday_count
            from ({{ sql.with_numbers.format("paired", 1, span, "ahead") }}) as spread
            where ahead + days_apart <= {{ span }} and {{ target }} in ({{ days }})
        ),

        learned as (
            select
                target as day,
                {{ sql.percentile.format(
                    0.5, "weekday_count * exp(coalesce(growth, 0) * ahead)"
                ) }} as usual,
                -- A change is the noise of two days, so fewer of its deviations are enough.
                {{ dbt_freshness._tolerance("change", "growth * days_apart", 3.25) }} as tolerance
            from
                (
                    {{ dbt_freshness._with_medians(
                        "recalled", {"growth": "change / nullif(days_apart, 0)"}, "target"
                    ) }}
                ) as grown
            group by target
            having count(weekday_count) >= 4
        )

    select
        day,
        cast(round(least(usual, 1e18)) as bigint) as usual_row_count,
        cast(
            round(
                greatest(
                    0,
                    least(
                        1e18,
                        usual * exp(- coalesce(tolerance, 0)),
                        usual * 0.8,
                        usual - 3 * sqrt(usual)
                    )
                )
            ) as bigint
        ) as least_row_count
    from learned
{%- endmacro %}
