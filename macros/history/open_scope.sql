{# A query for `_judge`'s scope: from when each table's stored history has to be continued.

   That is where it ends, unless a new ledger row reaches back before that: a back-dated report, or
   an observation that tells what happened since the one before. Then the table and its
   descendants are scored again from the start of that day. Pruned days never are. #}
{% macro _open_scope(now=none, fqn=none) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set day_start = sql.from_local.format(
        sql.local_date.format("{0}", "timezone"), "timezone"
    ).format %}
    with
        clock as ({{ dbt_freshness._clock(now) }}),

        known as ({{ dbt_freshness._known_tables() }}),

        new_rows as (
            select
                fqn,
                kind,
                stream,
                min(coalesce(observed_since, effective_at)) as since,
                max(fresh_at) as horizon
            from {{ dbt_freshness._with_streams(dbt_freshness._ledger()) }} as ledger
            where {{ dbt_freshness._is_unsettled() }}
            group by fqn, kind, stream
        ),

        own_changes as (
            select fqn, min(since) as first_change
            from new_rows
            inner join known using (fqn)
            where stream in ('job', 'undated', environment)
            group by fqn
        ),

        changes as (
            {{ dbt_freshness._spread(
                "select fqn, first_change from own_changes
                where first_change < (select max(scored_until) from known)",
                upstream=false,
            ) }}
        ),

        pruned as (
            select
                greatest(
                    pruned_before, (select max(horizon) from new_rows where kind = 'prune')
                ) as pruned_before
            from clock
        ),

        reopened as (
            select
                known.*,
                timezone,
                pruned.pruned_before,
                case
                    when least(since, rescore_from) < scored_until
                    then {{ day_start("least(since, rescore_from)") }}
                    -- A new model starts at its first build, not with its ancestors' history.
                    when scored_until is null and depth > 0
                    then {{ day_start("least(first_change, rescore_from)") }}
                end as rewound_to,
                least(now, retired_at) as open_until
            from known
            left join changes using (fqn)
            left join own_changes using (fqn)
            cross join clock
            cross join pruned
        )

    select
        *,
        case
            when
                {{ "fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" }}
                and (depth = 0 or coalesce(rewound_to, scored_until) is not null)
            then
                greatest(
                    coalesce(rewound_to, scored_until, {{ sql.far_past }}),
                    {{ sql.from_local.format(
                        sql.local_date.format(
                            sql.plus_seconds.format("pruned_before", -0.000001), "timezone"
                        )
                        ~ " + 1",
                        "timezone",
                    ) }}
                )
        end as open_from
    from reopened
{%- endmacro %}
