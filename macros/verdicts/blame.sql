{# A query for the stretches of `statuses`, with their `shown` columns, and for a breach its cause
   and root cause. The other arguments are `_judge`'s.

   An ancestor is a suspect while it would get the same verdict under the table's limits. For a
   failed group or partition, it is one while it would break any of those limits, or has a failed
   check of that kind itself. The root cause is the oldest suspect source; else the suspect model
   furthest upstream; else the table. #}
{% macro _blame(statuses, shown, segments, limits, edges, checks, is_moment) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set values = ["fqn", "status", "fresh_at"] + shown %}
    {%- set flags = ["lacks_measure", "is_breach", "is_source"] %}
    with
        suspects as (
            {{ dbt_freshness._suspects(statuses, values + flags, segments, limits, edges, checks) }}
        ),

        -- A slice can have many suspects, so they are weighed in an aggregate and never sorted.
        by_gate as (
            select
                inquiry,
                cut_number,
                gated_fresh_at,
                {%- for column in values + flags %}
                    {{ "bool_or" if column in flags else "max" }} (own_{{ column }}) filter (
                        where is_piece
                    ) as {{ column }},
                {%- endfor %}
                min(suspect) filter (where is_piece) as suspect,
                max(slice_start) as slice_start,
                max(slice_end) as slice_end
            from ({{ dbt_freshness._cut_together("suspects", "inquiry", is_moment) }}) as pieces
            group by inquiry, cut_number, gated_fresh_at
        ),

        -- Behind a `when_late` table, only the age that was really inherited counts.
        screened as (
            select
                *,
                gated_fresh_at is null or gated_fresh_at = max(fresh_at) over slice as counts,
                max(slice_start) over slice as started_at,
                max(slice_end) over slice as ended_at
            from by_gate
            window slice as (partition by inquiry, cut_number)
        ),

        weighed as (
            select
                *,
                min(case when counts then suspect end) over (
                    partition by inquiry, cut_number
                ) as culprit
            from screened
        )

    select
        {{ values | join(", ") }},
        lacks_measure,
        started_at,
        ended_at,
        case
            when not is_breach
            then null
            when coalesce(culprit like '1%', is_source)
            then 'source'
            else 'pipeline'
        end as cause,
        case when is_breach then coalesce(substr(culprit, 26), fqn) end as root_cause_fqn
    from weighed
    where
        fqn is not null
        {%- set in_order %}
        select {{ values | join(", ") }}, lacks_measure, started_at, ended_at, null, null
        from {{ statuses }} as statuses
        where not is_breach
        {%- endset %}
        {{ sql.bypass.format(in_order) }}
{%- endmacro %}


{# A query for the breaches in `statuses`, with their `columns` as `own_*`, and for the stretches in
   which an ancestor is a suspect. Like breaches of one table and their suspects are an `inquiry`.

   `suspect` sorts the likeliest first: 1 for a source or 2 for a model, its depth in 6 digits, its
   `fresh_at` in 18, and then its fqn. #}
{% macro _suspects(statuses, columns, segments, limits, edges, checks) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set silence = sql.seconds_between.format("fresh_at", "age_checked_until") %}
    {%- set dated_at = "greatest(coalesce(fresh_at, {0}), {1})".format(
        sql.far_future, sql.far_past
    ) %}
    with
        -- Suspects are looked for once, over the whole range of like breaches.
        accused as (
            select
                *,
                dense_rank() over (order by fqn, status, limits_key, check_kind) as inquiry,
                min(started_at) over alike as range_start,
                max(ended_at) over alike as range_end,
                row_number() over alike = 1 and is_breach as stands_for_range
            from {{ statuses }} as statuses
            where {{ sql.narrowing.format("is_breach") }}
            window alike as (partition by fqn, status, limits_key, check_kind)
        ),

        ancestors as (
            {{ adapter.dispatch("_relatives", "dbt_freshness")(
                edges, "select fqn from accused where stands_for_range", true
            ) }}
        ),

        -- A source that was silent for most of the limit is a suspect before that is confirmed,
        -- and so is one that cannot be read.
        evidence as (
            select
                fqn,
                started_at,
                ended_at,
                cast(depth + case when is_source then 1000000 else 2000000 end as varchar) || cast(
                    cast({{ sql.epoch.format(dated_at) }} * 1000000 as bigint)
                    + 200000000000000000 as varchar
                )
                || fqn as suspect,
                fresh_at,
                basis,
                last_loaded_at,
                coalesce(newest_event_at, fresh_at) as newest_event_at,
                newest_ingested_at,
                is_empty,
                problem,
                unknown_parents,
                case
                    when problem is null
                    then {{ sql.plus_seconds.format("age_checked_until", silence) }}
                end as age_checked_until,
                case when problem is null then times_checked_until end as times_checked_until
            from {{ segments }} as segments
            where
                basis is distinct from 'static'
                and {{ sql.narrowing.format("fqn in (select relative_fqn from ancestors)") }}
                {{ sql.compute_once }}
        ),

        examined as (
            select
                inquiry,
                accused.status,
                check_kind,
                is_own,
                checks.fqn is not null as has_failed_alike,
                {%- for column in columns %}
                    case when is_own then accused.{{ column }} end as own_{{ column }},
                {%- endfor %}
                suspect,
                case when is_gated then evidence.fresh_at end as gated_fresh_at,
                case
                    when is_own
                    then accused.started_at
                    else
                        greatest(
                            evidence.started_at,
                            range_start,
                            linked_from,
                            coalesce(valid_from, check_from, range_start)
                        )
                end as started_at,
                case
                    when is_own
                    then accused.ended_at
                    else
                        least(
                            evidence.ended_at,
                            range_end,
                            linked_until,
                            coalesce(valid_to, check_to, range_end)
                        )
                end as ended_at,
                -- A table's own staleness is nobody else's fault.
                {{ dbt_freshness._state_columns(
                    "evidence.",
                    last_loaded_at="case when is_view then evidence.last_loaded_at end",
                ) }},
                limits.{{ dbt_freshness._limit_columns() | join(", limits.") }}
            from accused
            inner join
                (values (true, false), (false, false), (false, true)) as roles(is_own, by_check)
                on is_own
                or (stands_for_range and (check_kind is not null or not by_check))
            left join ancestors on accused.fqn = ancestors.fqn and not is_own
            left join
                evidence
                on relative_fqn = evidence.fqn
                and evidence.ended_at > range_start
                and evidence.started_at < range_end
                and (not is_gated or evidence.fresh_at is not null)
            left join
                {{ limits }} as limits
                on ancestors.fqn = limits.fqn
                and accused.limits_key = limits.limits_key
                and not by_check
            left join
                {{ checks }} as checks
                on evidence.fqn = checks.fqn
                and check_kind = split_part(checks.failed_check, ':', 1)
                and by_check
                and check_from < evidence.ended_at
                and check_to > evidence.started_at
            where is_own or evidence.fqn is not null
        ),

        judged_alike as (
            select
                *,
                case
                    when is_own or has_failed_alike
                    then started_at
                    when status = 'warn' or check_kind is not null
                    then {{ sql.least.format("warn_from, error_from") }}
                    when status = 'error'
                    then error_from
                    when is_empty
                    then started_at
                end as suspect_from
            from ({{ dbt_freshness._deadlines("examined") }}) as deadlines
        )

    select
        inquiry,
        suspect,
        gated_fresh_at,
        own_{{ columns | join(", own_") }},
        greatest(started_at, suspect_from) as started_at,
        ended_at
    from judged_alike
    where
        suspect_from < ended_at and started_at < ended_at and {{ sql.expect_few.format("status") }}
{%- endmacro %}
