{# The CTE `blamed`, a part of `_judge`: `breaches` with their cause and root cause.

   An ancestor is a suspect while it would get the same verdict under the table's limits. The root
   cause is the oldest suspect source; else the suspect model furthest upstream; else the table. #}
{% macro _blame() -%}
    {%- set sql, edges = dbt_freshness._sql(), dbt_freshness._state("edges") %}
    breach_ranges as (
        select fqn, status, limits_key, min(started_at) as range_start, max(ended_at) as range_end
        from breaches
        group by fqn, status, limits_key
    ),

    ancestors as (
        with recursive
            upstream(fqn, ancestor_fqn, is_gated) as (
                select fqn, parent_fqn, gate_fqn is not null
                from {{ edges }}
                where fqn in (select fqn from breach_ranges)
                union
                select
                    upstream.fqn, edges.parent_fqn, upstream.is_gated or edges.gate_fqn is not null
                from upstream
                inner join {{ edges }} as edges on upstream.ancestor_fqn = edges.fqn
            )
        select *
        from upstream
    ),

    {% set candidates -%}
        select
            breach_ranges.fqn, status, ancestor_fqn, is_gated,
            greatest(started_at, range_start, valid_from) as started_at,
            least(ended_at, range_end, valid_to) as ended_at,
            -- A source that was silent for most of the limit is a suspect before that is confirmed,
            -- and so is one that cannot be read. A table's own staleness is nobody else's fault.
            {{ dbt_freshness._state_columns(
                age_checked_until="case when problem is null then %s end" % sql.plus_seconds.format(
                    "age_checked_until", sql.seconds_between.format("fresh_at", "age_checked_until")
                ),
                times_checked_until="case when problem is null then times_checked_until end",
                last_loaded_at="case when is_view then last_loaded_at end",
                newest_event_at="coalesce(newest_event_at, fresh_at)",
            ) }},
            limits.{{ dbt_freshness._limit_columns() | join(", limits.") }}
        from breach_ranges
        inner join scope using (fqn)
        inner join ancestors using (fqn)
        left join limits
            on breach_ranges.fqn = limits.fqn and breach_ranges.limits_key = limits.limits_key
        inner join segments
            on ancestor_fqn = segments.fqn and ended_at > range_start and started_at < range_end
        where basis is distinct from 'static'
    {%- endset -%}
    suspects as (
        select
            fqn,
            status,
            ancestor_fqn,
            is_gated,
            fresh_at as ancestor_fresh_at,
            greatest(started_at, suspect_from) as started_at,
            ended_at
        from
            (
                select
                    *,
                    case
                        when status = 'error'
                        then error_from
                        when status = 'warn'
                        then least(warn_from, error_from)
                        when is_empty
                        then started_at
                    end as suspect_from
                from
                    (
                        {{ dbt_freshness._with_deadlines(
                            candidates,
                            "fqn, status, ancestor_fqn, is_gated, fresh_at, is_empty,
                            started_at, ended_at",
                        ) }}
                    ) as deadlines
            ) as candidates
        where suspect_from < ended_at and started_at < ended_at
    ),

    {{ dbt_freshness._cut_together("breaches", "suspects", "fqn, status") }},

    accused as (
        select
            breach.*,
            suspect.ancestor_fresh_at,
            coalesce(suspect.ancestor_fqn, breach.fqn) as root_cause_fqn
        from breaches_slices as breach
        left join
            suspects_slices as suspect
            on breach.fqn = suspect.fqn
            and breach.status = suspect.status
            and breach.slice_start = suspect.slice_start
            -- Behind a `when_late` table, only the age that was really inherited counts.
            and (not suspect.is_gated or suspect.ancestor_fresh_at = breach.fresh_at)
    ),

    blamed as (
        select *
        from
            (
                select
                    accused.*,
                    case when resource_type = 'source' then 'source' else 'pipeline' end as cause,
                    row_number() over (
                        partition by accused.fqn, slice_start
                        order by resource_type <> 'source', depth, ancestor_fresh_at, root_cause_fqn
                    ) as position
                from accused
                inner join scope on root_cause_fqn = scope.fqn
            ) as ranked
        where position = 1
    )
{%- endmacro %}
