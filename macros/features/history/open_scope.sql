{# A query for `_judge`'s scope: from when each table's stored history has to be continued.

   That is where it ends, unless a new ledger row reaches back before that: a back-dated report, or
   an observation that tells what happened since the one before. Then the table and its
   descendants are scored again from the start of that day. Pruned days never are. #}
{% macro _open_scope(now=none, fqn=none) -%}
    {%- set sql = dbt_freshness._sql() %}
    {%- set last_pruned_day = sql.local_date.format(
        sql.just_before.format("pruned_before"), "timezone"
    ) %}
    {%- set lower_bounds %}
        coalesce(rewound_to, scored_until, {{ sql.far_past }}),
        {{ sql.from_local.format(sql.plus_days.format(last_pruned_day, 1), "timezone") }}
    {%- endset %}
    {%- set changed_from %}
        case
            when {{ sql.least.format("since, rescore_from") }} < scored_until
            then {{ sql.least.format("since, rescore_from") }}
            when scored_until is null and depth > 0
            then {{ sql.least.format("first_change, rescore_from") }}
        end
    {%- endset %}
    with
        known as (
            select *, max(scored_until) over () as last_scored
            from ({{ dbt_freshness._known_tables(with_changes=true) }}) as known
        ),

        changed as (
            {{ adapter.dispatch("_spread", "dbt_freshness")(
                "known",
                dbt_freshness._edges(with_past=true),
                "case when first_change < last_scored then first_change end",
                false,
            ) }}
        ),

        reopened as (
            select
                fqn,
                table_catalog,
                table_schema,
                table_name,
                environment,
                is_source,
                is_derived,
                is_view,
                is_listed,
                depth,
                revived_from,
                scored_until,
                rescore_from,
                now,
                timezone,
                {{ sql.greatest.format("pruned_before, horizon") }} as pruned_before,
                -- A new model starts at its first build, not with its ancestors' history.
                {{ sql.from_local.format(
                    sql.local_date.format(changed_from, "timezone"), "timezone"
                ) }} as rewound_to,
                least(now, coalesce(retired_at, now)) as open_until
            from changed
            cross join ({{ dbt_freshness._clock(now) }}) as clock
        ),

        opened as (
            select
                *,
                case
                    when
                        {{ "fqn = " ~ dbt_freshness._literal(fqn) if fqn else "is_listed" }}
                        and (depth = 0 or coalesce(rewound_to, scored_until) is not null)
                    then {{ sql.greatest.format(lower_bounds) }}
                end as open_from
            from reopened
        )

    select *, coalesce(open_from < scored_until, scored_until is null) as is_rewound
    from opened
{%- endmacro %}
