{% macro duckdb___expressions() %}
    {# An enum's `typeof` lists its values. A nanosecond time cannot be compared with a far one. #}
    {# As such numbers, 0 and -1 have the same hash. #}
    {% set is_128_bits = "^(hugeint|decimal\\((19|[23]\\d),)" %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        type_name="split_part(typeof({0}), '(', 1)",
        as_instant="cast({0} as timestamptz)",
        comparable={"zoned": "cast({0} as timestamptz)", "zoneless": "try_cast({0} as timestamp)"},
        matches="regexp_matches({0}, {1})",
        try="try({0})",
        rows_per_slice=4000000,
        iso_date="cast({0} as text)",
        day_from_number="cast(strptime(cast({0} as text), '%Y%m%d') as date)",
        with_numbers="select *, unnest(generate_series({1}, {2})) as {3} from {0}",
        first_of="coalesce(
            list_min(list_transform(range(8), lambda {1}: {2})),
            list_min(list_transform(generate_series(8, {0}), lambda {1}: {2}))
        )",
        least_of="list_min(list_transform(string_split({0}, ','), lambda {1}: {2}))",
        distinct_items="array_to_string(list_sort(list_distinct(string_split({0}, ','))), ',')",
        row_epoch="(epoch_us({0}) / 1e6)",
        gather_percentiles="quantile_cont({1}, [{0}])",
        percentiles="{1}",
        schemas_with_table="select schema_name from duckdb_tables()
            where database_name = '{0}' and table_name = '{1}'",
        is_dropped="{0}.table_catalog in (select database_name from duckdb_databases())
            and lower({0}.fqn) not in (
                select lower(concat_ws('.', database_name, schema_name, table_name))
                from duckdb_tables()
                union all
                select lower(concat_ws('.', database_name, schema_name, view_name))
                from duckdb_views()
            )",
        is_zoned="typeof({0}) in ('TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ_NS')",
        is_zoneless="typeof({0}) like 'TIMESTAMP%'",
        is_date="typeof({0}) = 'DATE'",
        is_time="regexp_full_match(typeof({0}), 'DATE|TIMESTAMP[A-Z_ ]*')",
        is_since="if(typeof({0}) in ('TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ_NS'),
            {0} >= '{1}{2}', {0} >= '{1}')",
        compare_bound="{0} {1} "
            ~ "cast_to_type(if(typeof({0}) like '%ZONE', '{2}{3}', '{2}'), {0})",
        quarter_hour="coalesce(
            (epoch_us({0}) + 90000000000000000) // 900000000,
            case when {0} > '2000-01-01' then 1000000000 when {0} is not null then 0 end
        )",
        quarter_number="{0} - 100000000",
        row_hash="hash(hash({0}))",
        hash_inputs={
            "\\[|struct|map|union|variant|interval": "cast({0} as text)",
            is_128_bits: "{0}, {0} < 0",
        },
        nine_digits="printf('%.9g', {0})",
        column_types="select column_name, column_type from (describe {0})",
    )) }}
{% endmacro %}
