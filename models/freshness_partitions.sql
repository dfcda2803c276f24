-- Each day or month of the tables that set freshness_partitions, as it was last measured.
{{ dbt_freshness._view_config() }}
{% if dbt_freshness._needs_query() %}
    select
        fqn,
        table_name,
        grain,
        partition_date,
        partition_start,
        status,
        failed_checks,
        {{ dbt_freshness._partition_measures() | join(", ") }},
        null_column,
        null_percents,
        measured_at
    from {{ dbt_freshness._state("partitions") }} as partitions
    inner join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
    where is_listed
{% endif %}
