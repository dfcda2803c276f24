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
    {{ return(dict(totals, closing="max", dated_jobs="sum", time_to_insight_seconds="sum")) }}
{% endmacro %}


{% macro _combined_totals() -%}
    {%- for name, aggregate in dbt_freshness._day_totals().items() %}
        {{ aggregate }} ({{ name }}) as {{ name }}{{ "," if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Days as parts of their months, ready for `_combined_totals`. A day counts once it has ended. #}
{% macro _as_month_parts(days, has_ended="true") -%}
    {%- set status = "substr(closing, 18)" %}
    select
        fqn,
        {{ dbt_freshness._sql().month.format("day") }} as month,
        case
            when {{ has_ended }} and {{ status }} in ('pass', 'warn') then 1 else 0
        end as days_met,
        case
            when {{ has_ended }} and {{ status }} in ('pass', 'warn', 'error', 'empty')
            then 1
            else 0
        end as days_judged,
        {{ dbt_freshness._day_totals() | join(", ") }}
    from {{ days }}
{%- endmacro %}


{# The public columns that days and months share. #}
{% macro _kpi_columns() -%}
    {%- set judged = "(pass_seconds + warn_seconds + error_seconds + empty_seconds)" %}
    100 * (pass_seconds + warn_seconds) / nullif({{ judged }}, 0) as kpi_percent,
    100 * {{ judged }} / nullif({{ judged }} + unchecked_seconds, 0) as coverage_percent,
    substr(closing, 18) as end_status,
    pass_seconds,
    warn_seconds,
    error_seconds,
    empty_seconds,
    unchecked_seconds,
    source_error_seconds,
    pipeline_error_seconds,
    cast(loads as bigint) as loads
    {%- for measure in dbt_freshness._measures() %}
        ,
        {{ measure }}_min as min_{{ measure }}_seconds,
        {{ measure }}_area / nullif({{ measure }}_seconds, 0) as avg_{{ measure }}_seconds,
        {{ measure }}_max as max_{{ measure }}_seconds
    {%- endfor %}
{%- endmacro %}
