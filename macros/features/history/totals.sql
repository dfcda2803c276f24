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
        day,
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
