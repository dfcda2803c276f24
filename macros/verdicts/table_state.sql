{# What is known of a table, from the newest rows of its streams, aliased `job`, `undated` and
   `observation`. What only an observation shows is known up to `checked_until`, and no further.
   A report on a table that `is_derived` makes it no fresher than dbt's own last row, `built`. #}
{% macro _table_state(checked_until="observation.effective_at") -%}
    {%- set observed = dbt_freshness._observation_rules() %}
    {%- set build_is_later = "(job.kind in ('build', 'trial', 'clone') and (observation.id is null
        or job.effective_at > observation.effective_at
        or (job.effective_at = observation.effective_at and job.id > observation.id)))" %}
    {#- The build of a view reads nothing, so it leaves the observed times standing. #}
    {%- set build_measured = "%s and job.is_empty is not null" % build_is_later %}
    {%- set checked_until = "case
        when observation.problem is null or observation.is_empty is not null then %s else %s
    end" % (checked_until, dbt_freshness._sql().far_past) %}
    {%- set is_reported = "(is_derived and job.id is not null and not %s)"
        % dbt_freshness._is_ours("job.") %}
    case
        when {{ observed }}
        then observation.fresh_at
        when {{ is_reported }} and built.fresh_at < job.fresh_at
        then built.fresh_at
        else job.fresh_at
    end as fresh_at,
    case
        when {{ observed }}
        then observation.basis
        when {{ is_reported }}
        then coalesce(built.basis, 'unknown')
        when job.kind <> 'report'
        then job.basis
        when job.id is not null
        then 'loader'
    end as basis,
    case
        when {{ observed }}
        then null
        when {{ is_reported }}
        then built.unknown_parents
        else job.unknown_parents
    end as unknown_parents,
    {{ dbt_freshness._sql().greatest.format(
        "job.effective_at, undated.effective_at, observation.newest_ingested_at"
    ) }} as last_loaded_at,
    case when {{ observed }} then {{ checked_until }} end as age_checked_until,
    case when {{ build_measured }} then null else {{ checked_until }} end as times_checked_until,
    {%- for column in ("newest_event_at", "newest_ingested_at") %}
        case
            when {{ build_measured }} then job.{{ column }} else observation.{{ column }}
        end as {{ column }},
    {%- endfor %}
    coalesce(
        case when {{ build_is_later }} then job.is_empty else observation.is_empty end, false
    ) as is_empty,
    case
        when {{ build_is_later }}
        then {{ dbt_freshness._shown_problem("job.problem") }}
        else {{ dbt_freshness._shown_problem("observation.problem") }}
    end as problem
{%- endmacro %}


{# The names of those columns, each with `prefix` before it, unless a keyword gives its value. #}
{% macro _state_columns(prefix="") %}
    {% set columns = [] %}
    {% for name in (
        "fresh_at", "basis", "last_loaded_at", "age_checked_until", "times_checked_until",
        "newest_event_at", "newest_ingested_at", "is_empty", "problem", "unknown_parents",
    ) %}
        {% do columns.append(
            "%s as %s" % (kwargs[name], name) if name in kwargs else prefix ~ name
        ) %}
    {% endfor %}
    {{ return(columns | join(", ")) }}
{% endmacro %}
