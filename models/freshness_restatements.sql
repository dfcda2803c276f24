-- When the past changed: each finished partition that a windowed model rewrote with other content.
{{ dbt_freshness._view_config() }}
{% if dbt_freshness._needs_query() %}
    select
        fqn,
        tables.table_name,
        partition_start,
        grain,
        restated_at,
        rows_before,
        rows_after,
        rows_after - rows_before as row_change,
        reason,
        invocation_id,
        partition_date
    from {{ dbt_freshness._state("restatements") }} as restatements
    left join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
{% endif %}
