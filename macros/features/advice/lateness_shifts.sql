{# The query of `lateness_is_stable`: a row for each measure of lateness in which the latest period
   is unlike the earlier ones, or one row with no failure if there are too few to tell. #}
{% macro _lateness_shifts(table, relation, period, history, direction) %}
    {% set sql = dbt_freshness._sql() %}
    {% set tested = dbt_freshness._stage_under_test(table, relation, "end_to_end") %}
    {% set length = [dbt_freshness._duration_seconds(period, model, "period"), 1] | max %}
    {% set earlier_periods = dbt_freshness._duration_seconds(history, model, "history") // length %}
    {% set fewest_rows, fewest_periods = 30, 7 %}
    {% if earlier_periods < fewest_periods %}
        {% do dbt_freshness._setting_error(
            model, "history", history, "at least %d times the period" % fewest_periods
        ) %}
    {% endif %}
    {% set direction = dbt_freshness._parse_choice(direction, model, "direction", ["both", "up"]) %}
    {% set late_after = table.settings.late_after %}
    {% set measures = {"lateness_p50_seconds": "p50", "lateness_p95_seconds": "p95"} %}
    {% if late_after is not none %} {% do measures.update(late_percent="late") %} {% endif %}
    {% set newest = dbt_freshness._complete_until(tested.times.relation, tested.end) %}
    {% set recent = dbt_freshness._between(
        tested.end,
        sql.plus_seconds.format(newest, -length * (earlier_periods + 1)),
        dbt_freshness._now(),
    ) %}
    {# A date stands for the end of its day. #}
    {% set newest_second = "(select %s + %d)" % (
        sql.epoch.format(newest), 86400 if tested.end.kind == "date" else 0
    ) %}

    with
        dated as (
            select
                greatest(0, floor(({{ newest_second }} - ingestion_second) / {{ length }})) as back,
                end_to_end
            from ({{ dbt_freshness._timed_rows(tested.times, recent) }}) as timed
            where end_to_end is not null
        ),

        periods as (
            select
                cast(back as bigint) as back,
                count(*) as row_count,
                {{ sql.row_percentile.format(0.5, "end_to_end") }} as p50,
                {{ sql.row_percentile.format(0.95, "end_to_end") }} as p95,
                avg(case when end_to_end > {{ late_after or 0 }} then 100 else 0 end) as late
            from dated
            where back <= {{ earlier_periods }}
            group by back
            having count(*) >= {{ fewest_rows }}
        ),

        readings as (
            select
                back,
                row_count,
                measure,
                case
                    measure
                    {% for measure, column in measures.items() %}
                        when '{{ measure }}' then {{ column }}
                    {% endfor %}
                end as value,
                count(nullif(back, 0)) over (partition by measure) as earlier_periods
            from periods
            cross join (values ('{{ measures | join("'), ('") }}')) as names(measure)
        ),

        baselines as (
            {{ dbt_freshness._with_medians("readings", within="measure", medians={
                "usual": "case when back > 0 then value end",
                "usual_on_weekday":
                    "case when back > 0 and back * %d %% 604800 = 0 then value end" % length,
            }) }}
        ),

        spreads as (
            {{ dbt_freshness._with_medians(
                "baselines", {"spread": "case when back > 0 then abs(value - usual) end"}, "measure"
            ) }}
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
            from spreads
            where back = 0 and earlier_periods >= {{ fewest_periods }}
        )

    select
        {{ dbt_freshness._literal(table.fqn) }}
        || ': '
        || case
            when measure is null
            then
                'history is too short to tell whether lateness is stable. It takes'
                || ' {{ fewest_rows }} rows in the latest period and in each of'
                || ' {{ fewest_periods }} earlier ones.'
            when measure = 'late_percent'
            then
                cast(cast(value as decimal(9, 1)) as varchar)
                || '% of the latest rows are late, against the usual '
                || cast(cast(usual as decimal(9, 1)) as varchar)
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
        case when measure is null then 0 else 1 end as failures,
        measure,
        value,
        usual,
        tolerance
    from (select 1 as anything) as at_least_one_row
    left join compared on true
    where
        measure is null
        or (
            abs(value - usual) > tolerance
            and coalesce(abs(value - usual_on_weekday) > tolerance, true)
            {% if direction == "up" %} and value > usual {% endif %}
        )
{% endmacro %}
