{# From states to verdicts, for the present and for history alike. The relations are:

     segments   stretches in which a table's `_state_columns` stay the same, with its `is_view`,
                `depth`, `is_source` and `is_first`. It is judged from `open_from`, if any, to
                `open_until`
     limits     each table's `_limit_columns`, from `valid_from` to `valid_to`
     edges      as `_edges` gives them

   The query gives stretches with one status, cause and root cause, and `columns` of the state or
   of `_deadlines`. For a view, `observed_fqn` is the source whose last observation its age rests
   on. Where the age is unknown there is no `fresh_at`: the latest that it can be serves only to
   prove a breach.

   `is_moment` says that every segment is the same microsecond. Only segments that meet
   `may_be_root` are suspects. Sources alone give the cause for far less work, but no root cause.

   Trino works a CTE out again wherever it is named, so each step names the one before it once. #}
{% macro _judge(segments, limits, edges, columns, is_moment=false, may_be_root=none) -%}
    {%- set shown = ["basis", "limits_key"] + columns %}
    {%- set candidates = "(select * from " ~ segments ~ " where " ~ may_be_root ~ ")"
        if may_be_root else segments %}
    with
        timeline as ({{ dbt_freshness._through_views(segments, limits, edges, is_moment) }}),

        limited_timeline as (
            select
                timeline.fqn,
                is_view,
                is_source,
                observed_fqn,
                greatest(started_at, coalesce(valid_from, started_at)) as started_at,
                least(ended_at, coalesce(valid_to, ended_at)) as ended_at,
                {{ dbt_freshness._state_columns() }},
                {{ dbt_freshness._limit_columns() | join(", ") }}
            from timeline
            left join
                {{ limits }} as limits
                on timeline.fqn = limits.fqn
                and started_at < valid_to
                and ended_at > valid_from
        ),

        statuses as (
            select
                fqn,
                status,
                status in ('warn', 'error', 'empty') as is_breach,
                is_view,
                -- A seed is a source only where it is dated as one.
                is_source and basis is distinct from 'static' as is_source,
                phase_start as started_at,
                phase_end as ended_at,
                fresh_at,
                lacks_measure,
                {{ shown | join(", ") }}
            from ({{ dbt_freshness._phases("limited_timeline") }}) as phases
        )

    select
        fqn,
        status,
        started_at,
        ended_at,
        cause,
        root_cause_fqn,
        case when basis is distinct from 'unknown' then fresh_at end as fresh_at,
        lacks_measure,
        {{ shown | join(", ") }}
    from
        (
            {{ dbt_freshness._blame("statuses", shown, candidates, limits, edges, is_moment) }}
        ) as blamed
{%- endmacro %}
