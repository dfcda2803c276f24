{% macro _combined_totals() -%}
    {%- for name, aggregate in dbt_freshness._day_totals().items() %}
        {{ aggregate }} ({{ name }}) as {{ name }}{{ "," if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Days as parts of their months, ready for `_combined_totals`. A day counts once it has ended,
   unless it ended excused. #}
{% macro _as_month_parts(days, has_ended="true") -%}
    {%- set status = "substr(closing, 18)" %}
    {%- set counts = has_ended ~ " and coalesce(excused_closings, 0) = 0" %}
    select
        fqn,
        {{ dbt_freshness._sql().month.format("day") }} as month,
        day,
        case when {{ counts }} and {{ status }} in ('pass', 'warn') then 1 else 0 end as days_met,
        case
            when {{ counts }} and {{ status }} in ('pass', 'warn', 'error', 'empty') then 1 else 0
        end as days_judged,
        {{ dbt_freshness._day_totals() | join(", ") }}
    from {{ days }}
{%- endmacro %}


{# The public columns that days and months share. #}
{% macro _kpi_columns() -%}
    {%- set judged = "(pass_seconds + warn_seconds + error_seconds + empty_seconds)" %}
    {#- What is left of a sum may be only its rounding error: no time is that short. #}
    {%- set left = "(case when {0} - {1} > 5e-7 then {0} - {1} else 0 end)" %}
    {%- set good = "pass_seconds + "
        ~ left.format("warn_seconds", "coalesce(excused_warn_seconds, 0)") %}
    {%- set bad = left.format(
        "error_seconds + empty_seconds", "coalesce(excused_seconds - excused_warn_seconds, 0)"
    ) %}
    100 * ({{ good }}) / nullif({{ good }} + {{ bad }}, 0) as kpi_percent,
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


{# The columns about excused time that days and months share. #}
{% macro _excused_columns() -%}
    coalesce(excused_seconds, 0) as excused_seconds,
    coalesce(excused_warn_seconds, 0) as excused_warn_seconds,
    100
    * (pass_seconds + warn_seconds)
    / nullif(pass_seconds + warn_seconds + error_seconds + empty_seconds, 0) as raw_kpi_percent
{%- endmacro %}
