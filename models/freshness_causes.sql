-- Everything that holds each table up now. `freshness_current` names only where to look first.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set current = ref("freshness_current").render() %}
{% if dbt_freshness._needs_query() %}
    {% set sql, edges = dbt_freshness._sql(), dbt_freshness._edges() %}
    {% set of_table = ["status", "cause", "root_cause_fqn", "unknown_parents", "fresh_at"] %}
    {% set of_suspect = [
        "status", "basis", "fresh_at", "newest_event_at", "last_loaded_at", "last_observed_at",
        "would_blame",
    ] %}
    {% set silence = sql.seconds_between.format("suspect_fresh_at", "suspect_last_observed_at") %}
    {% set seen_until = sql.plus_seconds.format("suspect_last_observed_at", silence) %}
    with
        -- Trino cannot afford to name the verdicts twice. So where two tables are compared, each
        -- verdict is copied once for each role, and the copies meet in a window or a group.
        with_parents as (
            select
                verdicts.*,
                is_itself,
                min(
                    case
                        when
                            not is_itself
                            and basis <> 'static'
                            and (gate_fqn is null or status in ('warn', 'error'))
                        then fresh_at
                    end
                ) over (partition by coalesce(edges.fqn, verdicts.fqn)) as offered_at
            from {{ current }} as verdicts
            cross join (values (true), (false)) as roles(is_itself)
            left join {{ edges }} as edges on verdicts.fqn = edges.parent_fqn and not is_itself
        ),

        -- A model that was built since its parents' data came only passes their age on.
        verdicts as (
            select
                with_parents.*,
                case
                    when with_parents.resource_type in ('source', 'external')
                    then 'source'
                    when last_loaded_at < offered_at and not is_view
                    then 'pipeline'
                end as would_blame
            from with_parents
            left join
                {{ dbt_freshness._state("declarations") }} as tables
                on with_parents.fqn = tables.fqn
            where is_itself
        ),

        ancestors as (
            select fqn, relative_fqn, bool_and(is_gated) as is_gated
            from
                (
                    {{ adapter.dispatch("_relatives", "dbt_freshness")(
                        edges, "select fqn from verdicts where status not in ('pass', 'no_limit')",
                        true,
                    ) }}
                ) as relatives
            where fqn <> relative_fqn
            group by fqn, relative_fqn
        ),

        members as (
            select
                ancestors.*, part, case when part = 'table' then fqn else relative_fqn end as member
            from ancestors
            cross join (values ('table'), ('suspect')) as parts(part)
        ),

        -- Each troubled table with itself, and with each of its ancestors.
        pairs as (
            select
                coalesce(members.fqn, verdicts.fqn) as fqn,
                coalesce(relative_fqn, verdicts.fqn) as suspect_fqn,
                bool_or(is_alone) as is_own,
                bool_or(coalesce(is_gated, false)) as is_gated,
                {%- for column in of_table %}
                    max({{ column }}) filter (
                        where is_alone or part = 'table'
                    ) as table_{{ column }},
                {%- endfor %}
                {%- for column in of_suspect %}
                    max({{ column }}) filter (
                        where is_alone or part = 'suspect'
                    ) as suspect_{{ column }}{{ "," if not loop.last }}
                {%- endfor %}
            from verdicts
            cross join (values (true), (false)) as roles(is_alone)
            left join members on verdicts.fqn = member and not is_alone
            where is_alone or member is not null
            group by 1, 2
        ),

        -- The suspect's times under the table's limits, as `_suspects` weighs them.
        examined as (
            select
                pairs.*,
                coalesce(suspect_fqn = table_root_cause_fqn, false) as is_first,
                bool_or(suspect_fqn = table_root_cause_fqn) over (
                    partition by pairs.fqn
                ) as has_first,
                {{ dbt_freshness._state_columns(
                    fresh_at="suspect_fresh_at",
                    basis="suspect_basis",
                    last_loaded_at="case when is_own then suspect_last_loaded_at end",
                    newest_event_at="coalesce(suspect_newest_event_at, suspect_fresh_at)",
                    newest_ingested_at="cast(null as %s)" % sql.instant_type,
                    age_checked_until="case when suspect_would_blame = 'source' then %s end"
                        % seen_until,
                    times_checked_until="cast(null as %s)" % sql.instant_type,
                    is_empty="false",
                    problem="cast(null as varchar)",
                    unknown_parents="cast(null as varchar)",
                ) }},
                limits.{{ dbt_freshness._limit_columns() | join(", limits.") }}
            from pairs
            left join {{ dbt_freshness._limits() }} as limits on pairs.fqn = limits.fqn
            where table_status not in ('pass', 'no_limit') and table_root_cause_fqn is not null
        ),

        weighed as (
            select
                *,
                -- The first cause may have been retired, or be no ancestor any more.
                is_own and not has_first as stands_in,
                case
                    when
                        table_status in ('warn', 'error')
                        and suspect_basis <> 'static'
                        and {{ sql.least.format("warn_from, error_from") }} < now
                    then late_at
                end as too_old_at
            from ({{ dbt_freshness._deadlines("examined") }}) as deadlines
            cross join ({{ dbt_freshness._clock() }}) as clock
        )

    select
        case when stands_in then table_root_cause_fqn else suspect_fqn end as root_cause_fqn,
        case when not stands_in then suspect_status end as root_status,
        case
            when is_first or stands_in or table_cause is null
            then table_cause
            else suspect_would_blame
        end as cause,
        case when not stands_in then too_old_at end as started_at,
        fqn,
        table_status as status,
        is_first or stands_in as is_first
    from weighed
    where
        is_first
        or stands_in
        or (
            too_old_at is not null
            and suspect_would_blame is not null
            and (not is_gated or suspect_fresh_at = table_fresh_at)
        )
        or (
            table_status = 'unchecked'
            and strpos(
                ',' || table_unknown_parents || ',',
                ',' || {{ dbt_freshness._list_item("suspect_fqn") }} || ','
            )
            > 0
        )
{% endif %}
