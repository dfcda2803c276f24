{# `{value, error}`: the highest id below which no row can still appear. It has neither if another
   process is in the way.
   Ids commit out of order, so this waits up to a second for the writers that are under way. #}
{% macro default___final_id() %}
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


{# One process holds the file, and its models have finished. #}
{% macro duckdb___final_id() %}
    {{ return(dbt_freshness._attempt(
        ["select coalesce(max(id), 0) from " ~ dbt_freshness._ledger()], are_sound=true
    )[0]) }}
{% endmacro %}


{# With no transaction to keep two processes from settling at once, this takes a lock, which
   `end_settling` gives back: a view, since only one process can succeed in creating it. #}
{% macro trino___final_id() %}
    {% set sql, lock = dbt_freshness._sql(), dbt_freshness._state("lock") %}
    {% set now, is_abandoned = dbt_freshness._attempt([
        "select " ~ sql.view_clock,
        "select taken_at < %s - interval '6' hour from %s" % (sql.view_clock, lock),
    ]) | map(attribute="value") %}
    {% set error = dbt_freshness._try_statements(
        (sql.end_settling.format(lock) if is_abandoned == "true" else "")
        ~ "create view %s as select timestamp '%s' as taken_at;" % (lock, now)
    ) %}
    {% if error %} {{ return({"error": "ALREADY_EXISTS" not in error and error}) }} {% endif %}

    {% set error = dbt_freshness._try_statements(dbt_freshness._seal_ledger()) %}
    {% set final_id = {"error": error} if error else dbt_freshness._attempt([
        "select coalesce(max(sequence_number), 0) from " ~ dbt_freshness._ledger()
    ])[0] %}
    {% if final_id.error %}
        {% do dbt_freshness._try_statements(sql.end_settling.format(lock)) %}
    {% endif %}
    {{ return(final_id) }}
{% endmacro %}
