{# Trino's instants carry a zone, which their text shows, so all of ours are in UTC. Its intervals
   hold only milliseconds, and it reads a zone-less value in the client's zone. #}
{% macro trino___expressions() %}
    {% set instant, wall = "timestamp(6) with time zone", "timestamp(6)" %}
    {% set now = "at_timezone(current_timestamp(6), 'UTC')" %}
    {% set from_micros = "cast(at_timezone(from_unixtime_nanos(%%s * 1000), 'UTC') as %s)"
        % instant %}
    {% set micros = "cast(round(%s * 1e6) as decimal(20))" %}
    {% set not_null = "filter(array[{0}], candidate -> candidate is not null)" %}
    {% set rank = "{0} * (cardinality(sorted) - 1e0)" %}
    {% set below = "sorted[cast(floor(%s) as integer) + 1]" % rank %}
    {% set above = "sorted[cast(ceil(%s) as integer) + 1]" % rank %}
    {% set between = "%s + (%s - %s) * (%s %% 1)" % (below, above, below, rank) %}
    {% set shares = "cast(array[{0}] as array(double))" %}
    {# A table's rows may be billions: `min` keeps the lowest 10,000, and more are estimated. #}
    {% set of_rows = "if(
        count({1}) <= 10000,
        transform(array[min({1}, 10000)], sorted -> %s)[1],
        approx_percentile({1}, %s)
    )" %}
    {# Without the column itself in it, the planner works this out, and can prune partitions. #}
    {% set is_zoned = "typeof(if(false, {0})) like 'timestamp%zone'" %}
    {% set has_no_json = "^(array|map|row)\\(.*(time zone|\\btime\\(|\\b(uuid|varbinary)[,)])"
        ~ "|map\\((date|time|array|map|row)" %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        has_transactions=false,

        text_type="varchar",
        instant_type=instant,
        wall_type=wall,
        type_name="typeof({0})",
        is_zoned=is_zoned,
        is_zoneless="typeof({0}) like 'timestamp%'",
        is_time="regexp_like(typeof({0}), '^(date|timestamp)')",
        is_since="if(%s, cast({0} as %s) >= timestamp '{1}{2}', cast({0} as %s) >= timestamp '{1}')"
            % (is_zoned, instant, wall),
        is_date="typeof({0}) = 'date'",

        far_past="timestamp '1000-01-01 00:00:00.000000 UTC'",
        far_future="timestamp '9000-01-01 00:00:00.000000 UTC'",
        transaction_start=now,
        view_clock=now,
        as_instant="at_timezone(cast({0} as %s), 'UTC')" % instant,
        plus_seconds="({0} + cast(({1}) * 1e3 as bigint) * interval '0.001' second)",
        just_before=from_micros % ("(%s - 1)" % (micros % "to_unixtime({0})")),
        seconds_between="round(to_unixtime({1}) - to_unixtime({0}), 6)",
        epoch="to_unixtime({0})",
        row_epoch="to_unixtime({0})",
        wall_epoch="to_unixtime(with_timezone({0}, 'UTC'))",
        from_epoch=from_micros % (micros % "({0})"),
        epoch_function="from_unixtime",
        day_from_number="cast(date_parse(cast({0} as varchar), '%Y%m%d') as date)",
        local_time="cast(at_timezone({0}, {1}) as %s)" % wall,
        local_date="cast(at_timezone({0}, {1}) as date)",
        from_local="at_timezone(with_timezone(cast({0} as %s), {1}), 'UTC')" % wall,
        castable_time="regexp_replace({0}, '(?<=\\d)T', ' ')",
        plus_days="date_add('day', {1}, {0})",
        days_between="date_diff('day', {0}, {1})",
        weekday="cast(day_of_week({0}) as integer)",
        month="cast(date_trunc('month', {0}) as date)",
        iso_date="cast({0} as varchar)",

        least="array_min(%s)" % not_null,
        greatest="array_max(%s)" % not_null,
        joined="nullif(array_join(array_agg({0}), {1}), '')",
        joined_over="nullif(array_join(array_agg({0}) over {1}, ','), '')",
        distinct_items="array_join(array_sort(array_distinct(split({0}, ','))), ',')",
        joined_in_order="nullif(array_join(array_agg({0} order by {0}), {1}), '')",
        percentile="transform(
            array[array_sort(array_agg(cast({1} as double)) filter (where {1} is not null))],
            sorted -> %s
        )[1]" % between,
        bit_or="bitwise_or_agg",
        bit_and="bitwise_and({0}, {1})",
        series="unnest(sequence({0}, {1}))",
        split_rows="unnest(split({0}, ','))",
        with_numbers="select * from {0}
            cross join unnest(sequence({1}, {2}, 10000)) as blocks (block_start)
            cross join unnest(sequence(block_start, least({2}, block_start + 9999)))
                as numbers ({3})",
        first_of="reduce(
            sequence(0, {0}), cast(null as %s), (found, {1}) -> coalesce(found, {2}), found -> found
        )" % instant,
        least_of="array_min(
            filter(transform(split({0}, ','), {1} -> {2}), candidate -> candidate is not null)
        )",
        matches="regexp_like({0}, {1})",
        try="try({0})",
        as_piece="coalesce(cast({0} as varchar), '')",

        days_to_try_first=[3, 40],
        compare_bound="if(%s, {0} {1} timestamp '{4}+00:00', {0} {1} timestamp '{2}')"
            % is_zoned,
        quarter_hour="floor(if(%s,
            to_unixtime({0}), to_unixtime(with_timezone(cast({0} as %s), 'UTC'))
        ) / 900)" % (is_zoned, wall),
        row_hash="cast(from_big_endian_64(
            xxhash64(to_utf8(json_format(cast(row({0}) as json))))
        ) as decimal(38))",
        hash_inputs={
            has_no_json: none,
            "^varbinary": "to_hex({0})",
            "^(time|uuid)": "cast({0} as varchar)",
        },
        nine_digits="format('%.8e', {0})",
        column_types="show columns from {0}",

        row_percentile=of_rows % (between, "cast({0} as double)"),
        row_percentile_disc=of_rows % (
            "sorted[greatest(1, cast(ceil({0} * cardinality(sorted)) as integer))]",
            "cast({0} as double)",
        ),
        gather_percentiles=(
            of_rows % ("transform(%s, share -> %s)" % (shares, between.format("share")), shares)
        ),
        percentiles="{1}",

        own_columns={"sequence_number": "bigint"},
        position_column="sequence_number",
        generated_columns={
            "id": "cast(to_unixtime(%s) * 1e6 as bigint) * 1000
                + row_number() over (order by job_ended_at)" % now,
            "recorded_at": now,
            "format_version": 1,
        },
        is_unsettled="coalesce(sequence_number > {0}, true)",
        ledger_length="coalesce(max(sequence_number), 0) + count(*) - count(sequence_number)",
        schemas_with_table="select table_schema from \"{0}\".information_schema.tables
            where table_name = '{1}'",
        is_dropped="{0}.table_catalog = lower('{1}')
            and {0}.table_schema || '.' || {0}.table_name not in (
                select table_schema || '.' || table_name from \"{1}\".information_schema.tables
            )",

        tables_per_statement=20,
        rows_per_slice=4000000,
        settle_after_rows=20000,
        settle_after_seconds=30 * 86400,
        not_materialized="",
        reusing="{1}",
        between_commits="{0}",
        narrowing="true",
        bypass="",
    )) }}
{% endmacro %}
