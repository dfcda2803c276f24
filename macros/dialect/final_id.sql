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


{# Ids are times here, and say nothing of the order of commits. So the rows that have come are
   sealed: written again, in one commit, with the next sequence numbers, which take the ids' part.
   With no transaction to keep two processes from settling at once, this also takes a lock. #}
{% macro trino___final_id() %}
    {% set sql, ledger = dbt_freshness._sql(), dbt_freshness._ledger() %}
    {% set lock = dbt_freshness._state("lock") %}
    {% set is_abandoned = dbt_freshness._attempt([
        "select taken_at < %s - interval '6' hour from %s" % (sql.view_clock, lock)
    ])[0].value == "true" %}
    {% if dbt_freshness._try_statements("%s create view %s as select timestamp '%s' as taken_at;" % (
        "drop view %s;" % lock if is_abandoned else "",
        lock,
        dbt_freshness._fetch("select cast(%s as varchar)" % sql.view_clock)[0][0],
    )) %}
        {{ return(none) }}
    {% endif %}

    {# A ledger that a team made by hand may have columns of their own. #}
    {% set others = [] %}
    {% for (name,) in dbt_freshness._fetch(sql.list_columns.format(
        *dbt_freshness._ledger_schema() | map("replace", "'", "''") | list + ["tbl_freshness"]
    )) if name not in ("id", "recorded_at", "sequence_number") %}
        {% do others.append(dbt_freshness._quoted([name])) %}
    {% endfor %}
    {% set last = "select coalesce(max(sequence_number), 0) from " ~ ledger %}
    {% set error = dbt_freshness._try_statements(dbt_freshness._swap_rows(
        ledger,
        ["id", "sequence_number", "recorded_at"] + others,
        "select
            id + row_number() over (partition by id order by job_ended_at) - 1,
            (%s) + row_number() over (order by id), recorded_at, %s
        from %s as unsealed where sequence_number is null" % (
            last, others | join(", "), dbt_freshness.trino___ledger_rows(others + ["sequence_number"])
        ),
        ("values true", ["is_marker"]),
        "doomed.is_marker and stored.sequence_number is null",
    )) %}
    {% set final_id = none if error else dbt_freshness._attempt([last])[0].value %}
    {% if not final_id %} {% do dbt_freshness._try_statements("drop view %s;" % lock) %} {% endif %}
    {{ return(final_id) }}
{% endmacro %}
