{# From states to verdicts, for the present and for history alike. The relations are:

     segments   stretches in which a table's `_state_columns` stay the same, with its `is_view`,
                `depth`, `is_source` and `is_first`. It is judged from `open_from`, if any, to
                `open_until`
     limits     each table's `_limit_columns`, from `valid_from` to `valid_to`
     edges      as `_edges` gives them
     checks     as `_checks` gives them, which is the default

   The query gives stretches with one status, `failed_check`, cause and root cause, and `columns` of
   the state or of `_deadlines`. Where groups or a partition are worse off than the table itself,
   they give the status, and `check_problem` tells why.
   For a view, `observed_fqn` is the source whose last observation its age rests
   on. Where the age is unknown there is no `fresh_at`: the latest that it can be serves only to
   prove a breach.

   `is_moment` says that every segment is the same microsecond. Only segments that meet
   `may_be_root` are suspects. Sources alone give the cause for far less work, but no root cause.

   Trino works a CTE out again wherever it is named, so each step names the one before it once. #}
{% macro _judge(
    segments, limits, edges, columns, is_moment=false, may_be_root=none, checks=none
) -%}
    {%- set shown = ["basis", "limits_key", "failed_check", "check_kind", "check_problem"]
        + columns %}
    {%- set checks = checks or dbt_freshness._checks(is_moment) %}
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

        checked as (
            select
                phases.*,
                greatest(phase_start, coalesce(check_from, phase_start)) as checked_from,
                least(phase_end, coalesce(check_to, phase_end)) as checked_to,
                check_status,
                failed_check,
                check_problem,
                {{ dbt_freshness._severity("check_status") }}
                > {{ dbt_freshness._severity("status") }} as check_rules
            from ({{ dbt_freshness._phases("limited_timeline") }}) as phases
            left join
                {{ checks }} as checks
                on phases.fqn = checks.fqn
                and phase_start < check_to
                and {{ "phase_start >=" if is_moment else "phase_end >" }} check_from
                and check_from < check_to
        ),

        statuses as (
            select
                fqn,
                case when check_rules then check_status else status end as status,
                status in ('warn', 'error', 'empty')
                or coalesce(check_status in ('warn', 'error'), false) as is_breach,
                is_view,
                -- A seed is a source only where it is dated as one.
                is_source and basis is distinct from 'static' as is_source,
                checked_from as started_at,
                checked_to as ended_at,
                fresh_at,
                lacks_measure,
                basis,
                -- A check is a promise too.
                coalesce(limits_key, check_status) as limits_key,
                case when check_rules then split_part(failed_check, ':', 1) end as check_kind,
                case
                    when check_rules then failed_check else {{ dbt_freshness._broken_limit() }}
                end as failed_check,
                case when check_rules then check_problem end as check_problem,
                {{ columns | join(", ") }}
            from checked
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
            {{ dbt_freshness._blame(
                "statuses", shown, candidates, limits, edges, checks, is_moment
            ) }}
        ) as blamed
{%- endmacro %}
