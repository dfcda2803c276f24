-- The days whose totals are not stored yet, scored from the ledger.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% if dbt_freshness._needs_query() %}
    with
        open_scope as ({{ dbt_freshness._open_scope() }}),

        history as ({{ dbt_freshness._history("open_scope", with_root_cause=false) }})

    select
        days.*,
        is_rewound,
        day < {{ dbt_freshness._sql().local_date.format("open_until", "timezone") }} as has_ended
    from ({{ dbt_freshness._open_days("open_scope", "history") }}) as days
    inner join open_scope on days.fqn = open_scope.fqn
{% endif %}
