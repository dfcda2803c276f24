-- Each tenant or device group of a table, judged by the table's limits.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set current = ref("freshness_current").render() %}
{% if execute %}
    {% set sql = dbt_freshness._sql() %}
    {% set newest = "coalesce(measured.newest_ingested_at, measured.newest_event_at)" %}
    {% set checked_until = (
        "case when tables.resource_type = 'source' or is_view then measured_at end"
    ) %}
    {% set groups %}
    select
        measured.fqn,
        group_value,
        checked_at,
        whole.problem as table_problem,
        {{ sql.just_before.format("checked_at") }} as started_at,
        checked_at as ended_at,
        {{ dbt_freshness._state_columns(
            "measured.",
            fresh_at="case when %s is not null then %s end"
            % (newest, sql.least.format(newest ~ ", whole.fresh_at")),
            basis="whole.basis",
            last_loaded_at="coalesce(measured.newest_ingested_at, whole.last_loaded_at)",
            age_checked_until=checked_until,
            times_checked_until=checked_until,
            is_empty="false",
            problem="case when whole.status = 'unchecked' then whole.problem end",
            unknown_parents="whole.unknown_parents",
        ) }},
        {{ dbt_freshness._limit_columns() | join(", ") }}
    from {{ dbt_freshness._state("groups") }} as measured
    inner join {{ dbt_freshness._state("declarations") }} as tables
        on measured.fqn = tables.fqn and measured.group_by = tables.group_by
    inner join whole on measured.fqn = whole.fqn
    left join {{ dbt_freshness._limits() }} as limits on measured.fqn = limits.fqn
    {% endset %}
    with
        whole as (select * from {{ current }}),

        phases as (
            {{ dbt_freshness._phases(
                groups,
                "fqn, group_value, checked_at, fresh_at, basis, last_loaded_at,
                newest_event_at, newest_ingested_at, table_problem",
            ) }}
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
    from
        (
            select
                fqn,
                group_value,
                status,
                checked_at,
                last_loaded_at,
                newest_event_at,
                newest_ingested_at,
                due_at,
                table_problem,
                lacks_measure,
                case when basis is distinct from 'unknown' then fresh_at end as fresh_at
            from phases
        ) as verdicts
{% endif %}
