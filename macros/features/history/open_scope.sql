{# A query for `_judge`'s scope: from when each table's stored history has to be continued.

   That is where it ends, unless a new ledger row reaches back before that: a back-dated report, or
   an observation that tells what happened since the one before. Then the table and its
   descendants are scored again from the start of that day. Pruned days never are. #}
{% macro _open_scope(now=none, fqn=none) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set day_start = sql.from_local.format(
        sql.local_date.format("{0}", "timezone"), "timezone"
    ).format %}
    {%- set least, greatest = sql.least.format, sql.greatest.format %}
    {%- set last_pruned_day = sql.local_date.format(
        sql.just_before.format("pruned_before"), "timezone"
    ) %}
    with
        known as (
            select *, max(scored_until) over () as last_scored
            from ({{ dbt_freshness._known_tables(with_changes=true) }}) as known
        ),

        changed as (
            {{ dbt_freshness._spread(
                "known",
                "case when first_change < last_scored then first_change end",
                upstream=false,
            ) }}
        ),

        reopened as (
            select
                fqn,
                table_catalog,
                table_schema,
                table_name,
                environment,
                resource_type,
                is_source,
                is_derived,
                is_view,
                is_listed,
                depth,
                retired_at,
                revived_from,
                scored_until,
                rescore_from,
                now,
                timezone,
                {{ greatest("pruned_before, horizon") }} as pruned_before,
                case
                    when {{ least("since, rescore_from") }} < scored_until
                    then {{ day_start(least("since, rescore_from")) }}
                    -- A new model starts at its first build, not with its ancestors' history.
                    when scored_until is null and depth > 0
                    then {{ day_start(least("first_change, rescore_from")) }}
                end as rewound_to,
                least(now, coalesce(retired_at, now)) as open_until
            from changed
            cross join ({{ dbt_freshness._clock(now) }}) as clock
        )

    select *, coalesce(open_from < scored_until, scored_until is null) as is_rewound
    from
        (
            select
                *,
                case
                    when
                        {{ "fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" }}
                        and (depth = 0 or coalesce(rewound_to, scored_until) is not null)
                    then
                        {{ greatest("coalesce(rewound_to, scored_until, %s), %s" % (
                    sql.far_past,
                    sql.from_local.format(sql.plus_days.format(last_pruned_day, 1), "timezone"),
                )) }}
                end as open_from
            from reopened
        ) as opened
{%- endmacro %}
