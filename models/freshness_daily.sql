-- Each table's time in order, loads and delays, day by day.
{{ dbt_freshness._view_config() }}
{% set open_days = ref("freshness_open_days").render() %}
{% if dbt_freshness._needs_query() %}
    select
        fqn,
        day,
        project,
        owner,
        tags,
        layer,
        {{ dbt_freshness._kpi_columns() }},
        time_to_insight_seconds / nullif(dated_jobs, 0) as avg_time_to_insight_seconds,
        {{ dbt_freshness._excused_columns() }}
    from ({{ dbt_freshness._all_days(open_days) }}) as days
    left join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
{% endif %}
