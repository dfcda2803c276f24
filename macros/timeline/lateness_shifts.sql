{# The query of `lateness_is_stable`: a row for each measure of lateness in which the latest period
   is unlike the earlier ones, or one row with no failure if there are too few to tell. #}
{% macro _lateness_shifts(relation, period, history, direction) %}
    {% set sql = dbt_freshness._sql() %}
    {% set tested = dbt_freshness._stage_under_test(relation, "end_to_end") %}
    {% set length = [dbt_freshness._duration_seconds(period, model, "period"), 1] | max %}
    {% set earlier_periods = dbt_freshness._duration_seconds(history, model, "history") // length %}
    {% set fewest_rows, fewest_periods = 30, 7 %}
    {% if earlier_periods < fewest_periods %}
        {% do dbt_freshness._setting_error(
            model, "history", history, "at least %d times the period" % fewest_periods
        ) %}
    {% endif %}
    {% if direction not in ("both", "up") %}
        {% do dbt_freshness._setting_error(model, "direction", direction, "both or up") %}
    {% endif %}
    {% set late_after = tested.table.settings.late_after %}
    {% set name = dbt_freshness._literal(tested.table.fqn) %}
    {% set percentile = "percentile_cont({0}) within group (order by {1})".format %}
    {% set recent = dbt_freshness._between(
        tested.end,
        sql.plus_seconds.format(tested.end.newest, -length * (earlier_periods + 1)),
        dbt_freshness._now(),
    ) %}

    with
        timed as ({{ dbt_freshness._timed_rows(tested.times, recent) }}),

        periods as (
            select
                floor(
                    ((select max(ingestion_second) from timed) - ingestion_second) / {{ length }}
                ) as back,
                count(*) as row_count,
                {{ percentile(0.5, "end_to_end") }} as p50,
                {{ percentile(0.95, "end_to_end") }} as p95,
                avg(case when end_to_end > {{ late_after or 0 }} then 100 else 0 end) as late
            from timed
            where end_to_end is not null
            group by 1
            having count(*) >= {{ fewest_rows }}
        ),

        readings as (
            select back, row_count, 'lateness_p50_seconds' as measure, p50 as value
            from periods
            union all
            select back, row_count, 'lateness_p95_seconds', p95
            from periods
            {% if late_after is not none %}
                union all
                select back, row_count, 'late_percent', late
                from periods
            {% endif %}
        ),

        baselines as (
            select
                measure,
                count(*) as periods,
                {{ percentile(0.5, "value") }} as usual,
                {{ percentile(
                    0.5, "case when cast(back as bigint) * %d %% 604800 = 0 then value end" % length
                ) }} as usual_on_weekday
            from readings
            where back between 1 and {{ earlier_periods }}
            group by measure
            having count(*) >= {{ fewest_periods }}
        ),

        spreads as (
            select measure, {{ percentile(0.5, "abs(value - usual)") }} as spread
            from readings
            inner join baselines using (measure)
            where back between 1 and {{ earlier_periods }}
            group by measure
        ),

        {# A share must move by more than chance would, and a size must double or halve. #}
        compared as (
            select
                *,
                greatest(
                    6 * spread,
                    case
                        when measure = 'late_percent'
                        then
                            greatest(
                                1,
                                4 * sqrt(value * (100 - value) / row_count),
                                4 * sqrt(usual * (100 - usual) / row_count)
                            )
                        else greatest(60, value / 2, usual / 2)
                    end
                ) as tolerance
            from readings
            inner join baselines using (measure)
            inner join spreads using (measure)
            where back = 0
        )

    select
        {{ name }}
        || ': '
        || case
            when measure = 'late_percent'
            then
                cast(value as decimal(9, 1))
                || '% of the latest rows are late, against the usual '
                || cast(usual as decimal(9, 1))
                || '%.'
            else
                'the '
                || substr(measure, 10, 3)
                || ' of lateness is '
                || {{ dbt_freshness._in_words("value") }}
                || ', against the usual '
                || {{ dbt_freshness._in_words("usual") }}
                || '.'
        end as message,
        1 as failures,
        measure,
        value,
        usual,
        tolerance
    from compared
    where
        abs(value - usual) > tolerance and coalesce(abs(value - usual_on_weekday) > tolerance, true)
        {% if direction == "up" %} and value > usual {% endif %}
    union all
    select
        {{ name }}
        || ': history is too short to tell whether lateness is stable. It takes'
        || ' {{ fewest_rows }} rows in the latest period and in each of'
        || ' {{ fewest_periods }} earlier ones.',
        0,
        null,
        null,
        null,
        null
    where not exists (select 1 from compared)
{% endmacro %}
