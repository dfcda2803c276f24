{# The ledger rows older than `seconds` that no table's latest state rests on: a `query` for them,
   their `row_count`, and the midnight before which they lie, as `horizon`.
   Whole days only: a day is either stored for good or can be scored again. #}
{% macro _find_old_rows(seconds) %}
    {% set sql = dbt_freshness._sql() %}
    {% set day = sql.local_date.format(sql.plus_seconds.format("now", -seconds), "timezone") %}
    {% set midnight %}
        select cast({{ sql.from_local.format(day, "timezone") }} as varchar)
        from ({{ dbt_freshness._clock() }}) as clock
    {% endset %}
    {% set horizon = dbt_freshness._fetch(midnight)[0][0] %}
    {% set query %}
        select *
        from (
            select
                *,
                row_number() over (
                    partition by fqn, stream, {{ dbt_freshness._is_ours() }}
                    order by effective_at desc, id desc
                ) as position
            from {{ dbt_freshness._with_streams() }} as ledger
            where effective_at < cast('{{ horizon }}' as {{ sql.instant_type }})
                and kind is distinct from 'prune'
        ) as old_rows
        where position > 1
    {% endset %}
    {% set row_count = dbt_freshness._fetch("select count(*) from (" ~ query ~ ") as old")[0][0] %}
    {{ return({"query": query, "row_count": row_count, "horizon": horizon}) }}
{% endmacro %}
