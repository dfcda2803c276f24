{% macro postgres___expressions() %}
    {% set heavy_query_settings = [
        "jit = off", "enable_nestloop = off", "enable_mergejoin = off", "join_collapse_limit = 1",
        "work_mem = '64MB'",
    ] %}
    {# Always true, but the planner takes it to be rare. Its row estimates otherwise multiply from
       step to step, until it sizes hash tables in gigabytes. One that is too small just grows. #}
    {% set expect_few = ["case when {0} is null then 1 end is null"] * 3 %}
    {# Other types have no hash, or one that takes unlike values for the same, such as -1 and 1. #}
    {% set hashes_well = "smallint|integer|boolean|text|character varying|uuid|date|real"
        ~ "|double precision|timestamp[^[]*" %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        type_name="cast(pg_typeof(coalesce({0}, null)) as text)",
        view_clock="statement_timestamp()",
        iso_date="to_char(cast({0} as timestamp), 'YYYY-MM-DD')",
        with_numbers="select *, generate_series({1}, {2}) as {3} from {0}",
        first_of="(select outcome from (
            select {2} as outcome from (select generate_series(0, {0}) as {1}) as numbers offset 0
        ) as tried where outcome is not null limit 1)",
        least_of="(select min({2}) from unnest(string_to_array({0}, ',')) as parts ({1}))",
        distinct_items="case when strpos({0}, ',') > 0 then (
            select string_agg(distinct item collate \"C\", ',' order by item collate \"C\")
            from unnest(string_to_array({0}, ',')) as items (item)
        ) collate \"default\" else {0} end",
        has_catalogs=false,
        for_lookups="not materialized",
        compute_once="offset 0",
        expect_few=expect_few | join(" and "),
        lock_state="lock table {0} in share row exclusive mode;",
        create_index="create index on {0} ({1});",
        other_database="",
        for_its_locks="{0}",
        begin_observing="begin; set local lock_timeout = '10s';",
        heavy_query_settings=heavy_query_settings,
        tune_heavy_queries="set local %s;" % heavy_query_settings | join("; set local "),
        tune_one_pass="set local enable_sort = off; set local jit = off;
            set local work_mem = '128MB';",
        gather_percentiles="array_agg({1})",
        percentiles="(select percentile_cont(array[{0}]) within group (order by value)
            from unnest({1}) as gathered_values (value))",
        schemas_with_table="select nspname from pg_class
            inner join pg_namespace on relnamespace = pg_namespace.oid where relname = '{1}'",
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
        is_time="pg_typeof({0}) = any(cast('{{date, timestamp, timestamptz}}' as regtype[]))",
        is_since="{0} >= '{1}{2}'",
        compare_bound="{0} {1} '{2}{3}'",
        quarter_hour="date_bin('15 minutes', {0}, '1000-01-01 00:00+00')",
        quarter_number="date_part('epoch', {0}) / 900",
        row_hash="hashfloat8extended(hash_record_extended(row({0}), 0), 0)",
        hash_inputs={
            "^bigint$": "{0}, {0} >> 32",
            "^bpchar$": "cast({0} as text)",
            "^(?!(%s)$)" % hashes_well: "record_send(row({0}))",
        },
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
