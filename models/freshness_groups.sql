-- Each tenant or device group of a table, judged by the table's limits.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set current = ref("freshness_current").render() %}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    with
        whole as (select * from {{ current }}),

        measured as (
            select
                measured.*,
                coalesce(newest_ingested_at, newest_event_at) as newest_at,
                case when resource_type = 'source' or is_view then measured_at end as checked_until
            from {{ dbt_freshness._state("groups") }} as measured
            inner join
                {{ dbt_freshness._state("declarations") }} as tables
                on measured.fqn = tables.fqn
                and measured.group_by = tables.group_by
        ),

        states as (
            select
                measured.fqn,
                group_value,
                whole.problem as table_problem,
                {{ sql.just_before.format("checked_at") }} as started_at,
                checked_at as ended_at,
                case
                    when newest_at is not null
                    then {{ sql.least.format("newest_at, whole.fresh_at") }}
                end as fresh_at,
                whole.basis,
                coalesce(newest_ingested_at, whole.last_loaded_at) as last_loaded_at,
                checked_until as age_checked_until,
                checked_until as times_checked_until,
                measured.newest_event_at,
                newest_ingested_at,
                false as is_empty,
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
                status,
                ended_at as checked_at,
                last_loaded_at,
                newest_event_at,
                newest_ingested_at,
                due_at,
                table_problem,
                lacks_measure,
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
        end as problem
    from verdicts
{% endif %}
