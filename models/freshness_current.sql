-- How fresh each table is now, and whose fault it is if that is not fresh enough.
{{ dbt_freshness._view_config(is_heavy=true) }}
{% if dbt_freshness._needs_query() %}
    {% set sql = dbt_freshness._sql() %}
    with
        verdicts as ({{ dbt_freshness._current() }}),

        noted as (
            select
                fqn,
                bool_or(excuses) as excuses,
                {{ sql.joined.format("cast(note_id as varchar)", "','") }} as note_ids,
                {{ sql.joined.format(dbt_freshness._list_item("reason"), "','") }} as reasons
            from {{ dbt_freshness._notes() }} as notes
            cross join ({{ dbt_freshness._clock() }}) as clock
            where withdrawn_at is null and starts_at <= now and now < ends_at
            group by fqn
        )

    select
        verdicts.*,
        status not in ('pass', 'no_limit')
        and coalesce(own.excuses or root.excuses, false) as is_excused,
        {{ dbt_freshness._note_columns(
            "nullif(concat_ws(',', own.note_ids, root.note_ids), '')",
            "nullif(concat_ws(',', own.reasons, root.reasons), '')",
        ) }}
    from verdicts
    left join noted as own on verdicts.fqn = own.fqn
    left join noted as root on verdicts.root_cause_fqn = root.fqn
{% endif %}
