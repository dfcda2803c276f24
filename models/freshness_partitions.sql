-- Each day or month of the tables that set freshness_partitions, as it was last measured.
{{ dbt_freshness._view_config() }}
{% if dbt_freshness._needs_query() %}
    with
        -- A window's own rows cannot show one that came too late to get in. Its inputs' rows can.
        inputs as (
            select
                edges.fqn,
                grain,
                partition_date,
                parent_fqn as input_fqn,
                reload_lag_seconds as input_reload_lag_seconds,
                row_number() over (
                    partition by edges.fqn, grain, partition_date
                    order by reload_lag_seconds desc, parent_fqn
                ) as input_position
            from {{ dbt_freshness._state("declarations") }} as windowed
            inner join {{ dbt_freshness._edges() }} as edges on windowed.fqn = edges.fqn
            inner join {{ dbt_freshness._state("partitions") }} as theirs on parent_fqn = theirs.fqn
            where lookback_basis is not null and reload_lag_seconds is not null
        )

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
        measured_at,
        input_fqn,
        input_reload_lag_seconds,
        is_closed,
        usual_row_count,
        least_row_count
    from {{ dbt_freshness._state("partitions") }} as partitions
    inner join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
    left join
        (select * from inputs where input_position = 1) as inputs using (fqn, grain, partition_date)
    where is_listed
{% endif %}
