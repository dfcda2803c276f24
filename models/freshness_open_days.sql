-- The days whose totals are not stored yet, scored from the ledger.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% if dbt_freshness._needs_query() %}
    {% set totals = dbt_freshness._day_totals() | list %}
    {% set excused = totals[totals.index("excused_seconds"):] %}
    with
        open_scope as ({{ dbt_freshness._open_scope() }}),

        history as ({{ dbt_freshness._history("open_scope", with_root_cause=false) }})

    select
        fqn,
        day,
        {{ totals | reject("in", excused) | join(", ") }},
        is_rewound,
        has_ended,
        {{ excused | join(", ") }}
    from ({{ dbt_freshness._open_days("open_scope", "history") }}) as days
{% endif %}
