{# The engine's small differences, as templates to fill with `.format(...)`. They share one dict
   because every installed macro slows down every node of the user's run. #}
{% macro _sql() %}
    {% set sql = execute and graph.get("dbt_freshness", {}).get("sql") %}
    {% if not sql %}
        {% set sql = adapter.dispatch("_expressions", "dbt_freshness")() %}
        {% do dbt_freshness._run().update(sql=sql) %}
    {% endif %}
    {{ return(sql) }}
{% endmacro %}


{# What the supported engines have in common. An engine overrides what it spells otherwise. #}
{% macro default___expressions() %}
    {{ return({
        "instant_type": "timestamptz",
        "far_past": "cast('1000-01-01 00:00:00+00' as timestamptz)",
        "far_future": "cast('9000-01-01 00:00:00+00' as timestamptz)",
        "transaction_start": "now()",
        "view_clock": "now()",
        "plus_seconds": "({0} + ({1}) * interval '1 second')",
        "seconds_between": "date_part('epoch', {1} - {0})",
        "epoch": "date_part('epoch', {0})",
        "from_epoch": "to_timestamp({0})",
        "local_time": "({0} at time zone {1})",
        "local_date": "cast({0} at time zone {1} as date)",
        "from_local": "(cast({0} as timestamp) at time zone {1})",
        "month": "cast(date_trunc('month', cast({0} as timestamp)) as date)",
        "series": "lateral generate_series({0}, {1})",
        "split_rows": "lateral unnest(string_to_array({0}, ','))",
        "matches": "({0} ~ {1})",
        "try": "{0}",
        "folds_names": false,
        "has_catalogs": true,
        "for_lookups": "",
        "compute_once": "",
        "expect_few": "true",
        "rows_per_slice": 250000,
        "lock_state": "",
        "off_while_comparing": [],
        "create_index": "",
        "begin_observing": "",
        "tune_heavy_queries": "",
        "tune_one_pass": "",
        "row_epoch": "date_part('epoch', {0})",
    }) }}
{% endmacro %}


{% macro postgres___expressions() %}
    {% set heavy_query_settings = [
        "jit = off", "enable_nestloop = off", "enable_mergejoin = off", "join_collapse_limit = 1",
        "work_mem = '64MB'",
    ] %}
    {# Always true, but the planner takes it to be rare. Its row estimates otherwise multiply from
       step to step, until it sizes hash tables in gigabytes. One that is too small just grows. #}
    {% set expect_few = ["case when fqn is null then 1 end is null"] * 3 %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        type_name="cast(pg_typeof({0}) as text)",
        view_clock="statement_timestamp()",
        iso_date="to_char(cast({0} as timestamp), 'YYYY-MM-DD')",
        each_number="generate_series({0}, {1})",
        folds_names=true,
        has_catalogs=false,
        for_lookups="not materialized",
        compute_once="offset 0",
        expect_few=expect_few | join(" and "),
        lock_state="lock table {0} in share row exclusive mode;",
        create_index="create index on {0} ({1});",
        begin_observing="begin; set local lock_timeout = '10s';",
        heavy_query_settings=heavy_query_settings,
        tune_heavy_queries="set local %s;" % heavy_query_settings | join("; set local "),
        tune_one_pass="set local enable_sort = off; set local jit = off;
            set local work_mem = '128MB';",
        gather_percentiles="array_agg({0})",
        percentiles="(select percentile_cont(array[{1}]) within group (order by value)
            from unnest({0}) as gathered_values (value))",
        can_write="has_table_privilege({relation}, 'insert')
            and not cast(current_setting('transaction_read_only') as boolean)",
        install_obstacle="select cast(null as text)",
        schemas_with_table="select nspname from pg_class
            inner join pg_namespace on relnamespace = pg_namespace.oid where relname = '{1}'",
        find_schema="select 1 from pg_namespace where nspname = '{1}'",
        list_columns="select attname from pg_attribute
            inner join pg_class on attrelid = pg_class.oid
            inner join pg_namespace on relnamespace = pg_namespace.oid
            where nspname = '{1}' and relname = '{2}' and attnum > 0",
        is_dropped="{0}.table_catalog = current_database()
            and ({0}.table_schema, {0}.table_name) not in (
            select cast(nspname as text) collate \"default\",
                cast(relname as text) collate \"default\"
            from pg_class inner join pg_namespace on relnamespace = pg_namespace.oid
            where relkind in ('r', 'v', 'm', 'p', 'f')
        )",
        is_zoned="pg_typeof({0}) = cast('timestamptz' as regtype)",
        is_zoneless="pg_typeof({0}) = cast('timestamp' as regtype)",
        is_date="pg_typeof({0}) = cast('date' as regtype)",
        time_like="'{1}{2}'",
        quarter_hour="date_bin('15 minutes', {0}, '1000-01-01 00:00+00')",
        row_hash="hash_record_extended(row(record_send(row({0}))), 0)",
        hashed_as_text="^bpchar$",
        off_while_comparing=["enable_sort", "enable_nestloop", "jit"],
        nine_digits="to_char({0}, '9.99999999EEEE')",
        column_types="
            select
                attname,
                format_type(atttypid, case
                    when format_type(atttypid, null) ~ '^(character|bit)' then -1 else atttypmod
                end)
            from pg_attribute
            where attrelid = cast({1} as regclass) and attnum > 0 and not attisdropped
            order by attnum",
    )) }}
{% endmacro %}


{% macro duckdb___expressions() %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        type_name="typeof({0})",
        matches="regexp_matches({0}, {1})",
        try="try({0})",
        rows_per_slice=4000000,
        iso_date="cast({0} as text)",
        each_number="unnest(generate_series({0}, {1}))",
        row_epoch="(epoch_us({0}) / 1e6)",
        gather_percentiles="quantile_cont({0}, [{1}])",
        percentiles="{0}",
        can_write="(select not readonly from duckdb_databases() where database_name = {catalog})",
        install_obstacle="select case
            when count(*) = 0 then 'that database is not attached'
            when bool_or(readonly) then 'it is read-only'
            when lower({0}) = lower({1})
            then 'a schema may not be named as its database: set the var dbt_freshness_schema'
        end from duckdb_databases() where database_name = {0}",
        schemas_with_table="select schema_name from duckdb_tables()
            where database_name = '{0}' and table_name = '{1}'",
        find_schema="select 1 from duckdb_schemas()
            where database_name = '{0}' and lower(schema_name) = lower('{1}')",
        list_columns="select lower(column_name) from duckdb_columns()
            where database_name = '{0}' and lower(schema_name) = lower('{1}')
                and lower(table_name) = '{2}'",
        is_dropped="{0}.table_catalog in (select database_name from duckdb_databases())
            and lower({0}.fqn) not in (
                select lower(concat_ws('.', database_name, schema_name, table_name))
                from duckdb_tables()
                union all
                select lower(concat_ws('.', database_name, schema_name, view_name))
                from duckdb_views()
            )",
        is_zoned="typeof({0}) like 'TIMESTAMP%ZONE'",
        is_zoneless="typeof({0}) like 'TIMESTAMP%'",
        is_date="typeof({0}) = 'DATE'",
        time_like="cast_to_type(if(typeof({0}) like '%ZONE', '{1}{2}', '{1}'), {0})",
        quarter_hour="case when isinf({0}) then if({0} > '2000-01-01', 1e18, -1e18) "
            ~ "else floor(epoch({0}) / 900) end",
        row_hash="hash(hash({0}))",
        hashed_as_text="\\[|struct|map|union|variant|interval",
        nine_digits="printf('%.9g', {0})",
        column_types="select column_name, column_type from (describe {0})",
    )) }}
{% endmacro %}
