{# The CTE `view_segments`, a part of `_judge`: at each moment a view is as fresh as the oldest of
   its stored ancestors. Where none has an age, its own last build stands in.
   It holds the tables that meet `is_included`, and passes any that are no views through. #}
{% macro _through_views(is_included) -%}
    {%- set sql, state = dbt_freshness._sql(), dbt_freshness._state_columns %}
    {%- set tables, limits = dbt_freshness._state("tables"), dbt_freshness._limit_columns() %}
    view_edges as (
        select
            edges.fqn as view_fqn,
            parent_fqn,
            -- Null for a table that has stopped being a gate since the view was registered.
            gates.fqn as gate_fqn,
            gates.{{ limits | join(", gates.") }}
        from {{ dbt_freshness._state("edges") }} as edges
        inner join {{ tables }} as views on edges.fqn = views.fqn and views.is_view
        left join
            {{ tables }} as gates on edges.gate_fqn = gates.fqn and gates.propagate = 'when_late'
    ),

    {% set own_and_ancestors -%}
        select
            case when is_own then fqn else view_fqn end as fqn,
            is_own, is_view, resource_type, parent_fqn, gate_fqn,
            case when is_own then greatest(started_at, open_from) else started_at end as started_at,
            case when is_own then least(ended_at, open_until) else ended_at end as ended_at,
            {{ state() }}, {{ limits | join(", ") }}
        from segments
        inner join (values (true), (false)) as roles (is_own) on case
            when is_own then open_from is not null and {{ is_included }}
            else fresh_at is not null and basis is distinct from 'static'
        end
        left join view_edges on fqn = parent_fqn and not is_own
        where is_own or view_fqn is not null
    {%- endset -%}
    {% set keep = "fqn, is_own, is_view, resource_type, parent_fqn, ended_at, " ~ state() -%}
    view_inputs as (
        select *
        from
            (
                select
                    {{ keep }},
                    case
                        when gate_fqn is null or late_at < started_at then started_at else late_at
                    end as started_at
                from
                    (
                        {{ dbt_freshness._with_deadlines(
                            own_and_ancestors, keep ~ ", gate_fqn, started_at"
                        ) }}
                    ) as deadlines
            ) as gated
        where started_at < ended_at and {{ sql.expect_few }}
    ),

    with_oldest as (
        select
            *,
            {%- for column in ("fresh_at", "age_checked_until", "parent_fqn") %}
                first_value(case when not is_own then {{ column }} end) over oldest_first
                as oldest_{{ column }},
            {%- endfor %}
            max(case when not is_own then last_loaded_at end) over slice as input_loaded_at
        from ({{ dbt_freshness._cut_together("view_inputs", "fqn") }}) as slices
        window
            slice as (partition by fqn, cut_number),
            oldest_first as (
                slice order by is_own, fresh_at, age_checked_until desc nulls first, parent_fqn
            )
    ),

    view_segments as (
        select
            fqn,
            is_view,
            resource_type,
            slice_start as started_at,
            slice_end as ended_at,
            case
                when oldest_age_checked_until is not null then oldest_parent_fqn
            end as observed_fqn,
            {{ state(
                fresh_at="coalesce(oldest_fresh_at, fresh_at)",
                basis="case when oldest_fresh_at is null then basis else 'inherited' end",
                last_loaded_at="coalesce(input_loaded_at, last_loaded_at)",
                age_checked_until="case
                    when is_view then oldest_age_checked_until else age_checked_until
                end",
            ) }}
        from with_oldest
        where is_own
    )
{%- endmacro %}
