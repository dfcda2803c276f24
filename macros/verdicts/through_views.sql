{# The CTE `view_segments`, a part of `_judge`: at each moment a view is as fresh as the oldest of
   its stored ancestors. Where none has an age, its own last build stands in. #}
{% macro _through_views() -%}
    {%- set state, edges = dbt_freshness._state_columns, dbt_freshness._state("edges") %}
    view_edges as (
        select fqn, parent_fqn, gate_fqn, open_from, open_until
        from {{ edges }}
        inner join scope using (fqn)
        where is_view and open_from < open_until
    ),

    ancestor_segments as not materialized(
        select
            view_edges.fqn,
            gate_fqn,
            greatest(started_at, open_from) as started_at,
            least(ended_at, open_until) as ended_at,
            {{ state() }}
        from view_edges
        inner join
            segments
            on parent_fqn = segments.fqn
            and ended_at > open_from
            and started_at < open_until
        where fresh_at is not null and basis is distinct from 'static'
    ),

    {% set columns = "fresh_at, age_checked_until, last_loaded_at" -%}
    view_inputs as (
        select fqn, started_at, ended_at, {{ columns }}
        from ancestor_segments
        where gate_fqn is null
        union all
        select fqn, greatest(started_at, late_at), ended_at, {{ columns }}
        from
            (
                {{ dbt_freshness._with_deadlines(
                "select ancestor_segments.*, %s
                from ancestor_segments inner join %s as gates on gate_fqn = gates.fqn"
                % (dbt_freshness._limit_columns() | join(", "), dbt_freshness._state("tables")),
                "fqn, started_at, ended_at, " ~ columns,
            ) }}
            ) as gated
        where late_at < ended_at
    ),

    view_builds as (select * from own_segments where is_view),

    {{ dbt_freshness._cut_together("view_builds", "view_inputs", "fqn") }},

    oldest_inputs as (
        select
            fqn,
            slice_start,
            fresh_at,
            age_checked_until,
            max(last_loaded_at) over (partition by fqn, slice_start) as last_loaded_at,
            row_number() over (
                partition by fqn, slice_start order by fresh_at, age_checked_until desc nulls first
            ) as position
        from view_inputs_slices
    ),

    view_segments as (
        select
            own.fqn,
            own.slice_start as started_at,
            own.slice_end as ended_at,
            {{ state(
                "own.",
                fresh_at="coalesce(oldest.fresh_at, own.fresh_at)",
                basis="case when oldest.fresh_at is null then own.basis else 'inherited' end",
                last_loaded_at="coalesce(oldest.last_loaded_at, own.last_loaded_at)",
                age_checked_until="oldest.age_checked_until",
            ) }}
        from view_builds_slices as own
        left join
            oldest_inputs as oldest
            on own.fqn = oldest.fqn
            and own.slice_start = oldest.slice_start
            and position = 1
    )
{%- endmacro %}
