-- What people have put on record about each table: outages, planned work, and what is excused.
{{ dbt_freshness._view_config() }}
{% if dbt_freshness._needs_query() %}
    select
        note_id,
        fqn,
        starts_at,
        ends_at,
        reason,
        excuses,
        case
            when withdrawn_at is not null
            then 'withdrawn'
            when now < starts_at
            then 'planned'
            when now < ends_at
            then 'active'
            else 'ended'
        end as state,
        selection,
        author,
        written_at,
        withdrawn_at,
        withdrawn_by,
        withdrawal_reason,
        project,
        owner,
        tags,
        layer
    from {{ dbt_freshness._notes() }} as notes
    left join {{ dbt_freshness._state("declarations") }} as tables using (fqn)
    cross join ({{ dbt_freshness._clock() }}) as clock
{% endif %}
