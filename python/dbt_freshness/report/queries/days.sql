-- Each table's period, and its days as lists: far smaller to fetch than a row for each day.
{%- set lists = {
    "day_numbers": sql.days_between.format("date " ~ literal(first_day), "day"),
    "kpi_tenths": "floor(kpi_percent * 10 + 0.000001)",
    "min_ages": "min_data_age_seconds",
    "avg_ages": "avg_data_age_seconds",
    "max_ages": "max_data_age_seconds",
    "times_to_insight": "avg_time_to_insight_seconds",
} %}
{#- One letter a day: the first of its worst status. #}
{%- set letter = "case
    when error_seconds + empty_seconds > 0 then 'e'
    when warn_seconds > 0 then 'w'
    when unchecked_seconds > pass_seconds then 'u'
    when pass_seconds > 0 then 'p'
    else 'n'
end" %}
select
    fqn,
    sum(error_seconds + empty_seconds) as breach_seconds,
    sum(warn_seconds) as warn_seconds,
    {%- for measure in measures %}
        {%- for aggregate in ("min", "avg", "max") %}
            {%- set column = "%s_%s_seconds" % (aggregate, measure) %}
            cast({{ aggregate }} ({{ column }}) as bigint) as {{ column }},
        {%- endfor %}
    {%- endfor %}
    {%- for name, value in lists.items() %}
        array_agg(cast({{ value }} as bigint) order by day) as {{ name }},
    {%- endfor %}
    {{ sql.joined_in_order.format(letter, "day") }} as status_letters
from {{ view("daily") }}
where day between date {{ literal(first_day) }} and date {{ literal(today) }}
group by fqn
