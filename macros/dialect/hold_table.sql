{# Keep other writers from a table until this build has written it, in one transaction even where
   dbt is set to use none. Readers do not wait. Returns:

     opening         to put before the build's statements
     ending          to put after them
     version         text that differs if anything has written the table, or none if that is unknown
     next_version    SQL for what that text will be once this transaction has committed
     error           why the table cannot be held

   On Postgres the version is the table's file and its count of written rows. Those counts start
   again after a crash or a reset, and leave out a partitioned table's rows.
   A window's `or ... is null` takes a bitmap scan, which needs more than the default memory. #}
{% macro default___hold_table(relation) %}
    {% set is_alone = dbt_freshness._fetch("select now() = statement_timestamp()")[0][0] %}
    {% set oid = "cast(%s as regclass)" % dbt_freshness._literal(relation) %}
    {% set pending %}
        pg_stat_get_xact_tuples_inserted({{ oid }})
        + pg_stat_get_xact_tuples_updated({{ oid }})
        + pg_stat_get_xact_tuples_deleted({{ oid }})
    {% endset %}
    {% set statements %}
        {{ "begin;" if is_alone }}
        lock table {{ relation }} in share row exclusive mode;
        set local jit = off;
        select set_config(name, '64MB', true) from pg_settings
        where name = 'work_mem' and source = 'default';
        select
            md5(concat_ws(
                ' ', relfilenode, date_part('epoch', pg_postmaster_start_time()),
                (
                    select date_part('epoch', pg_stat_get_db_stat_reset_time(oid))
                    from pg_database where datname = current_database()
                )
            )) as origin,
            pg_stat_get_tuples_inserted(oid)
            + pg_stat_get_tuples_updated(oid)
            + pg_stat_get_tuples_deleted(oid) as counted,
            {{ pending }} as pending
        from pg_class
        where
            oid = {{ oid }}
            and relkind = 'r'
            and not relhassubclass
            and cast(current_setting('track_counts') as boolean)
    {% endset %}
    {% set hold = {"ending": "; commit" if is_alone else ""} %}
    {% for row in dbt_freshness._fetch(statements) %}
        {% do hold.update(
            version="%s %d" % (row.origin, row.counted + row.pending),
            next_version="'%s ' || (%d + %s)" % (row.origin, row.counted, pending),
        ) %}
    {% endfor %}
    {{ return(hold) }}
{% endmacro %}


{# Of two DuckDB transactions that write the same rows, the second fails. On dbt 2 a transaction
   ends with the text that began it. #}
{% macro duckdb___hold_table(relation) %}
    {% if dbt_version[:2] != "1." %}
        {{ return({"opening": "begin;", "ending": "; commit"}) }}
    {% endif %}
    {% if not adapter.disable_transactions() %} {{ return({"ending": ""}) }} {% endif %}
    {% do adapter.execute("begin") %}
    {{ return({"ending": "; commit"}) }}
{% endmacro %}


{# There is no lock. `is_undisturbed` fails its statement if the table has had a commit since this
   call, and Iceberg itself refuses one that comes while the statement runs. #}
{% macro trino___hold_table(relation) %}
    {% set query = "select max(snapshot_id) from %s where name = 'main'" % dbt_freshness._quoted(
        [relation.database, relation.schema, relation.identifier ~ "$refs"]
    ) %}
    {% set snapshot = dbt_freshness._attempt([query])[0] %}
    {% set is_undisturbed %}
        if(({{ query }}) is not distinct from {{ snapshot.value or "null" }}, true, fail({{
            dbt_freshness._literal("dbt_freshness: another run wrote %s meanwhile. " % relation
                ~ "This one changed nothing. Run it again.")
        }}))
    {% endset %}
    {{ return({
        "ending": "",
        "is_undisturbed": is_undisturbed,
        "error": snapshot.error and "its Iceberg snapshots cannot be read (%s). " % snapshot.error
            ~ "Build it in an Iceberg catalog",
    }) }}
{% endmacro %}


{# Statements to run in a build's own transaction, or none where there is no such thing. #}
{% macro _with_the_build(statements) %}
    {{ return(statements if dbt_freshness._sql().has_transactions else none) }}
{% endmacro %}


{# Whether one build can write to both catalogs. A transaction writes one only. #}
{% macro _can_write_both(one, other) %}
    {{ return(one == other or not dbt_freshness._sql().has_transactions) }}
{% endmacro %}
