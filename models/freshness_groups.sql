-- Each tenant or device group of a table, judged by the table's limits.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% set current = ref("freshness_current").render() %}
{% if execute %}
    {% set checked_until = (
        "case when tables.resource_type = 'source' or is_view then measured_at end"
    ) %}
    {% set groups %}
    select
        fqn,
        group_value,
        checked_at,
        {{ dbt_freshness._sql().plus_seconds.format("checked_at", -0.000001) }} as started_at,
        checked_at as ended_at,
        {{ dbt_freshness._state_columns(
            "measured.",
            fresh_at="case when coalesce(measured.newest_ingested_at, measured.newest_event_at)
                is not null
                then least(coalesce(measured.newest_ingested_at, measured.newest_event_at),
                    whole.fresh_at) end",
            basis="whole.basis",
            last_loaded_at="coalesce(measured.newest_ingested_at, whole.last_loaded_at)",
            age_checked_until=checked_until,
            times_checked_until=checked_until,
            is_empty="false",
            problem="whole.problem",
        ) }},
        {{ dbt_freshness._limit_columns() | join(", ") }}
    from {{ dbt_freshness._state("groups") }} as measured
    inner join {{ dbt_freshness._state("tables") }} as tables using (fqn, group_by)
    inner join whole using (fqn)
    {% endset %}
    with whole as (select * from {{ current }})

    select
        fqn,
        group_value,
        status,
        fresh_at,
        {%- for measure, seconds in dbt_freshness._measure_values("checked_at").items() %}
            {{ seconds }} as {{ measure }}_seconds,
        {%- endfor %}
        due_at as next_due_at
    from
        (
            {{ dbt_freshness._phases(
                groups,
                "fqn, group_value, checked_at, fresh_at, last_loaded_at,
                newest_event_at, newest_ingested_at",
            ) }}
        ) as verdicts
{% endif %}
