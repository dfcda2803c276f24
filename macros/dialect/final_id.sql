{# `{value, error}`: the ledger's highest id below which no row can still appear. It has neither
   if another process is in the way. Call it while holding `_take_lock`. #}
{% macro _final_id(names) %}
    {% set sql, ledger = dbt_freshness._sql(), dbt_freshness._quoted(names) %}
    {# Trino's sealed rows are final. On DuckDB one process holds the file, and it has finished. #}
    {% if adapter.type() in ("trino", "duckdb") %}
        {% set seal = dbt_freshness._seal_ledger(names) %}
        {% set error = seal and dbt_freshness._try_statements(seal) %}
        {{ return({"error": error} if error else dbt_freshness._attempt(
            ["select coalesce(max(%s), 0) from %s" % (sql.position_column, ledger)], are_sound=true
        )[0]) }}
    {% endif %}

    {# Ids commit out of order, so this waits up to a second for the writers that are under way. #}
    {% set writers %}
        select virtualtransaction from pg_locks
        where relation = cast({{ dbt_freshness._literal(ledger) }} as regclass)
            and database = (select oid from pg_database where datname = current_database())
            and mode = 'RowExclusiveLock' and pid is distinct from pg_backend_pid()
    {% endset %}
    {% set block %}
        declare
            highest bigint;
            under_way text[];
        begin
            highest := (select coalesce(max(id), 0) from {{ ledger }});
            under_way := array({{ writers }});
            perform set_config('dbt_freshness.final_id', '', true);
            for attempt in 1..50 loop
                if not under_way && array({{ writers }}) then
                    perform set_config('dbt_freshness.final_id', highest::text, true);
                    return;
                end if;
                perform pg_sleep(0.02);
            end loop;
        exception when others or query_canceled then
            perform set_config('dbt_freshness.final_id', '', true);
        end
    {% endset %}
    {{ return({"value": dbt_freshness._fetch(
        dbt_freshness._do_block(block) ~ "; select current_setting('dbt_freshness.final_id')"
    )[0][0]}) }}
{% endmacro %}
