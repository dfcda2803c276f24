{# The engine's small differences, as templates to fill with `.format(...)`. They share one dict
   because every installed macro slows down every node of the user's run. #}
{% macro _sql() %}
    {% set run = dbt_freshness._run() %}
    {% if "sql" not in run %}
        {% do run.update(sql=adapter.dispatch("_expressions", "dbt_freshness")()) %}
    {% endif %}
    {{ return(run.sql) }}
{% endmacro %}


{# What the supported engines have in common. An engine overrides what it spells otherwise. #}
{% macro default___expressions() %}
    {{ return({
        "instant_type": "timestamptz",
        "transaction_start": "now()",
        "plus_seconds": "({0} + ({1}) * interval '1 second')",
        "seconds_between": "date_part('epoch', {1} - {0})",
        "epoch": "date_part('epoch', {0})",
        "from_epoch": "to_timestamp({0})",
        "local_time": "({0} at time zone {1})",
        "local_date": "cast({0} at time zone {1} as date)",
        "from_local": "(cast({0} as timestamp) at time zone {1})",
        "series": "lateral generate_series({0}, {1})",
        "split_rows": "lateral unnest(string_to_array({0}, ','))",
        "matches": "({0} ~ {1})",
        "try": "{0}",
        "lock_state": "",
    }) }}
{% endmacro %}


{% macro postgres___expressions() %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        type_name="cast(pg_typeof({0}) as text)",
        lock_state="lock table {0} in share row exclusive mode;",
        is_zoned="pg_typeof({0}) = cast('timestamptz' as regtype)",
        is_zoneless="pg_typeof({0}) = cast('timestamp' as regtype)",
        is_date="pg_typeof({0}) = cast('date' as regtype)",
        time_like="'{1}{2}'",
        quarter_hour="date_bin('15 minutes', {0}, '1000-01-01 00:00+00')",
        row_hash="hash_record_extended(row(record_send(row({0}))), 0)",
        hashed_as_text="^bpchar$",
        nine_digits="to_char({0}, '9.99999999EEEE')",
        column_types="""
            select
                attname,
                format_type(atttypid, case
                    when format_type(atttypid, null) ~ '^(character|bit)' then -1 else atttypmod
                end)
            from pg_attribute
            where attrelid = cast({1} as regclass) and attnum > 0 and not attisdropped
            order by attnum""",
    )) }}
{% endmacro %}


{% macro duckdb___expressions() %}
    {{ return(dict(
        dbt_freshness.default___expressions(),
        supported=true,
        type_name="typeof({0})",
        matches="regexp_matches({0}, {1})",
        try="try({0})",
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
