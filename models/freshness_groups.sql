-- Each tenant or device group of a table, judged by the table's limits.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    {% set no_checks = "(select * from %s as checks where false)" % dbt_freshness._checks() %}
    with
        -- The table's own verdict, which is not yet that of its worst group.
        whole as ({{ dbt_freshness._current(checks=no_checks) }}),

        measured as ({{ dbt_freshness._measured_groups() }}),

        states as (
            select
                measured.fqn,
                group_value,
                whole.status = 'missing' as is_missing,
                whole.problem as table_problem,
                {{ sql.just_before.format("checked_at") }} as started_at,
                checked_at as ended_at,
                case
                    when newest_at is not null
                    then {{ sql.least.format("newest_at, whole.fresh_at") }}
                end as fresh_at,
                whole.basis,
                coalesce(newest_ingested_at, whole.last_loaded_at) as last_loaded_at,
                age_checked_until,
                times_checked_until,
                measured.newest_event_at,
                newest_ingested_at,
                measured.is_empty,
                case when whole.status = 'unchecked' then whole.problem end as problem,
                {{ dbt_freshness._limit_columns() | join(", ") }}
            from measured
            inner join whole on measured.fqn = whole.fqn
            left join {{ dbt_freshness._limits() }} as limits on measured.fqn = limits.fqn
        ),

        verdicts as (
            select
                fqn,
                group_value,
                case when is_missing then 'missing' else status end as status,
                ended_at as checked_at,
                last_loaded_at,
                newest_event_at,
                newest_ingested_at,
                due_at,
                table_problem,
                lacks_measure,
                {{ dbt_freshness._broken_limit() }} as failed_check,
                case when basis is distinct from 'unknown' then fresh_at end as fresh_at
            from ({{ dbt_freshness._phases("states") }}) as phases
        )

    select
        fqn,
        group_value,
        status,
        fresh_at,
        {%- for measure, seconds in dbt_freshness._measure_values("checked_at").items() %}
            {{ seconds }} as {{ measure }}_seconds,
        {%- endfor %}
        due_at as next_due_at,
        case
            when status <> 'unchecked'
            then null
            when table_problem is not null
            then table_problem
            when lacks_measure
            then 'none of its rows has the time that a limit is about. Mend those rows.'
            else 'it has not been observed lately. Run `dbt-freshness observe`.'
        end as problem,
        failed_check
    from verdicts
{% endif %}
