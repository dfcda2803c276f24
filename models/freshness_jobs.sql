-- The ledger rows that concern this environment: builds, observations, arrivals and reports.
{{ dbt_freshness._view_config() }}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    select
        id,
        ledger.fqn,
        ledger.table_name,
        system,
        coalesce(kind, 'report') as kind,
        job_started_at,
        job_ended_at,
        case
            when kind is distinct from 'doubted'
            then
                coalesce(
                    job_duration_seconds,
                    {{ sql.seconds_between.format("job_started_at", "job_ended_at") }}
                )
        end as job_duration_seconds,
        case when basis is distinct from 'unknown' then fresh_at end as fresh_at,
        basis,
        case
            when
                coalesce(kind, 'report') in ('build', 'report') and basis is distinct from 'unknown'
            then {{ sql.seconds_between.format("fresh_at", "job_ended_at") }}
        end as time_to_insight_seconds,
        highwater_start,
        highwater_end,
        recorded_at,
        invocation_id,
        {{ dbt_freshness._shown_problem("problem") }} as problem,
        coalesce(moves.fqn, ledger.fqn) as present_fqn
    from {{ dbt_freshness._whole_ledger() }} as ledger
    left join
        {{ dbt_freshness._state("moves") }} as moves
        on ledger.fqn = old_fqn
        and job_ended_at >= valid_from
        and job_ended_at < valid_to
    left join
        {{ dbt_freshness._state("declarations") }} as tables
        on coalesce(moves.fqn, ledger.fqn) = tables.fqn
    where
        system is distinct from 'dbt'
        or (
            is_listed
            and (
                coalesce(kind, 'report') in ('build', 'report')
                or ledger.environment = tables.environment
            )
        )
{% endif %}
