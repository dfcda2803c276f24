{# What is kept of a day or a month, each with the aggregate that combines two parts of it. #}
{% macro _day_totals() %}
    {% set totals = dict.fromkeys([
        "pass_seconds", "warn_seconds", "error_seconds", "empty_seconds", "unchecked_seconds",
        "source_error_seconds", "pipeline_error_seconds", "loads", "gaps", "gap_seconds",
    ], "sum") %}
    {% do totals.update(
        first_load_second="min", last_load_second="max", load_hours=dbt_freshness._sql().bit_or
    ) %}
    {% for measure in dbt_freshness._measures() %}
        {# An average over time is `area / seconds`. #}
        {% do totals.update({
            measure ~ "_min": "min", measure ~ "_max": "max",
            measure ~ "_area": "sum", measure ~ "_seconds": "sum",
        }) %}
    {% endfor %}
    {# The last verdict's time in 17 digits, then its status: the greatest is the latest. #}
    {% do totals.update(closing="max", dated_jobs="sum", time_to_insight_seconds="sum") %}
    {# Parts of the seconds above, and the days that ended excused. Old days have nulls here. #}
    {{ return(dict(
        totals, excused_seconds="sum", excused_warn_seconds="sum", excused_closings="sum"
    )) }}
{% endmacro %}
