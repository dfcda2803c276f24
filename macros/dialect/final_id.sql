{# The highest id below which no row can still appear, or none if that cannot be told just now.
   Ids commit out of order, so this waits up to a second for the writers that are under way. #}
{% macro postgres___final_id() %}
    {% set writers %}
        select virtualtransaction from pg_locks
        where relation = cast({{ dbt_freshness._literal(dbt_freshness._ledger()) }} as regclass)
            and database = (select oid from pg_database where datname = current_database())
            and mode = 'RowExclusiveLock' and pid is distinct from pg_backend_pid()
    {% endset %}
    {% set block %}
        declare
            highest bigint;
            under_way text[];
        begin
            highest := (select coalesce(max(id), 0) from {{ dbt_freshness._ledger() }});
            under_way := array({{ writers }});
            perform set_config('dbt_freshness.final_id', '', false);
            for attempt in 1..50 loop
                if not under_way && array({{ writers }}) then
                    perform set_config('dbt_freshness.final_id', highest::text, false);
                    return;
                end if;
                perform pg_sleep(0.02);
            end loop;
        exception when others or query_canceled then
            perform set_config('dbt_freshness.final_id', '', false);
        end
    {% endset %}
    {{ return(dbt_freshness._fetch(
        dbt_freshness._do_block(block) ~ "; select current_setting('dbt_freshness.final_id')"
    )[0][0] or none) }}
{% endmacro %}


{# One process holds the file, and its models have finished. #}
{% macro duckdb___final_id() %}
    {{ return(dbt_freshness._fetch(
        "select cast(coalesce(max(id), 0) as text) from " ~ dbt_freshness._ledger()
    )[0][0]) }}
{% endmacro %}


{# With no transaction to keep two processes from settling at once, this takes a lock, which
   `end_settling` gives back: a view, since only one process can succeed in creating it. #}
{% macro trino___final_id() %}
    {% set sql, lock = dbt_freshness._sql(), dbt_freshness._state("lock") %}
    {% set now, is_abandoned = dbt_freshness._attempt([
        "select " ~ sql.view_clock,
        "select taken_at < %s - interval '6' hour from %s" % (sql.view_clock, lock),
    ]) | map(attribute="value") %}
    {% if dbt_freshness._try_statements(
        (sql.end_settling.format(lock) if is_abandoned == "true" else "")
        ~ "create view %s as select timestamp '%s' as taken_at;" % (lock, now)
    ) %}
        {{ return(none) }}
    {% endif %}

    {% set final_id = not dbt_freshness._seal_ledger() and dbt_freshness._attempt([
        "select coalesce(max(sequence_number), 0) from " ~ dbt_freshness._ledger()
    ])[0].value %}
    {% if not final_id %}
        {% do dbt_freshness._try_statements(sql.end_settling.format(lock)) %}
    {% endif %}
    {{ return(final_id) }}
{% endmacro %}
