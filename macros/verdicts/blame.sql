{# The CTE `blamed`, a part of `_judge`: the `phases` that meet `is_included`, with their `columns`,
   and for a breach its cause and root cause.

   An ancestor is a suspect while it would get the same verdict under the table's limits. The root
   cause is the oldest suspect source; else the suspect model furthest upstream; else the table. #}
{% macro _blame(edges, columns, is_breach, is_included) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set own_columns = "own_" ~ columns | join(", own_") %}
    -- Suspects are looked for once, over the whole range of like breaches.
    accused as (
        select
            fqn,
            status,
            limits_key as own_limits_key,
            started_at as own_started_at,
            ended_at as own_ended_at,
            {%- for column in columns %} {{ column }} as own_{{ column }}, {%- endfor %}
            min(started_at) over alike as range_start,
            max(ended_at) over alike as range_end,
            row_number() over alike = 1 and {{ is_breach }} as stands_for_range
        from phases
        where {{ is_included }}
        window alike as (partition by fqn, status, limits_key)
    ),

    ancestors as ({{ dbt_freshness._relatives(edges, "select fqn from accused", upstream=true) }}),

    {% set own_and_ancestors -%}
        select
            accused.fqn, status, own_limits_key, {{ own_columns }}, is_own, is_gated, depth,
            coalesce(relative_fqn, accused.fqn) as suspect_fqn,
            -- A seed is a source only where it is dated as one.
            coalesce(is_source, own_is_source and own_basis is distinct from 'static') as is_source,
            case
                when is_own then own_started_at
                else greatest(
                    started_at, range_start, linked_from, coalesce(valid_from, range_start)
                )
            end as started_at,
            case
                when is_own then own_ended_at
                else least(ended_at, range_end, linked_until, coalesce(valid_to, range_end))
            end as ended_at,
            -- A source that was silent for most of the limit is a suspect before that is confirmed,
            -- and so is one that cannot be read. A table's own staleness is nobody else's fault.
            {{ dbt_freshness._state_columns(
                age_checked_until="case when problem is null then %s end" % sql.plus_seconds.format(
                    "age_checked_until", sql.seconds_between.format("fresh_at", "age_checked_until")
                ),
                times_checked_until="case when problem is null then times_checked_until end",
                last_loaded_at="case when own_is_view then last_loaded_at end",
                newest_event_at="coalesce(newest_event_at, fresh_at)",
            ) }},
            limits.{{ dbt_freshness._limit_columns() | join(", limits.") }}
        from accused
        cross join (values (true), (false)) as roles (is_own)
        left join ancestors on accused.fqn = ancestors.fqn and stands_for_range and not is_own
        left join segments
            on relative_fqn = segments.fqn and ended_at > range_start and started_at < range_end
        left join limits on ancestors.fqn = limits.fqn and own_limits_key = limits.limits_key
        where is_own or (segments.fqn is not null and basis is distinct from 'static')
    {%- endset -%}
    {% set keep = "fqn, status, own_limits_key, %s, is_own, is_gated, depth, suspect_fqn, is_source,
        fresh_at, ended_at" % own_columns -%}
    suspects as (
        select {{ keep }}, greatest(started_at, suspect_from) as started_at
        from
            (
                select
                    *,
                    case
                        when is_own
                        then started_at
                        when status = 'error'
                        then error_from
                        when status = 'warn'
                        then {{ sql.least.format("warn_from, error_from") }}
                        when is_empty
                        then started_at
                    end as suspect_from
                from
                    (
                        {{ dbt_freshness._with_deadlines(
                            own_and_ancestors, keep ~ ", is_empty, started_at"
                        ) }}
                    ) as deadlines
            ) as candidates
        where suspect_from < ended_at and started_at < ended_at and {{ sql.expect_few }}
    ),

    -- Behind a `when_late` table, only the age that was really inherited counts.
    screened as (
        select
            *,
            coalesce(is_gated, false)
            and not coalesce(
                fresh_at = max(case when is_own then own_fresh_at end) over (
                    partition by fqn, status, cut_number
                ),
                false
            ) as is_cleared
        from ({{ dbt_freshness._cut_together("suspects", "fqn, status") }}) as slices
    ),

    blamed as (
        select
            fqn,
            status,
            own_limits_key as limits_key,
            {%- for column in columns %} own_{{ column }} as {{ column }}, {%- endfor %}
            slice_start as started_at,
            slice_end as ended_at,
            case
                when not {{ is_breach }} then null when blames_source then 'source' else 'pipeline'
            end as cause,
            case when {{ is_breach }} then blamed_fqn end as root_cause_fqn
        from
            (
                select
                    *,
                    first_value(suspect_fqn) over likeliest_first as blamed_fqn,
                    first_value(is_source) over likeliest_first as blames_source
                from screened
                window
                    likeliest_first as (
                        partition by fqn, status, cut_number
                        order by is_cleared, is_own, not is_source, depth, fresh_at, suspect_fqn
                    )
            ) as ranked
        where is_own
    )
{%- endmacro %}
