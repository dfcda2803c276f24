{# The engine's small differences, as templates to fill with `.format(...)`. They share one dict
   because every installed macro slows down every node of the user's run. #}
{% macro _sql() %}
    {% set run = dbt_freshness._run() %}
    {% if run.cache.sql is none %}
        {% do run.cache.update(sql=adapter.dispatch("_expressions", "dbt_freshness")()) %}
    {% endif %}
    {{ return(run.cache.sql) }}
{% endmacro %}


{# What most engines have in common. An engine overrides what it spells otherwise.
   docs/contributing.md explains the entries whose names do not. #}
{% macro default___expressions() %}
    {# `is_unsettled` has both ends because DuckDB skips the older rows only then. #}
    {{ return({
        "supported": false,
        "has_transactions": true,
        "has_catalogs": true,

        "text_type": "text",
        "instant_type": "timestamptz",
        "wall_type": "timestamp",

        "far_past": "cast('1000-01-01 00:00:00+00' as timestamptz)",
        "far_future": "cast('9000-01-01 00:00:00+00' as timestamptz)",
        "transaction_start": "now()",
        "view_clock": "now()",
        "as_instant": "({0})",
        "comparable": {},
        "plus_seconds": "({0} + ({1}) * interval '1 second')",
        "just_before": "({0} - interval '1 microsecond')",
        "seconds_between": "date_part('epoch', {1} - {0})",
        "epoch": "date_part('epoch', {0})",
        "row_epoch": "date_part('epoch', {0})",
        "wall_epoch": "date_part('epoch', {0})",
        "from_epoch": "to_timestamp({0})",
        "epoch_function": "to_timestamp",
        "day_from_number": "to_date(cast({0} as text), 'YYYYMMDD')",
        "local_time": "({0} at time zone {1})",
        "local_date": "cast({0} at time zone {1} as date)",
        "from_local": "(cast({0} as timestamp) at time zone {1})",
        "castable_time": "regexp_replace({0}, ' ([Z+-])', '\\1')",
        "plus_days": "({0} + cast({1} as integer))",
        "days_between": "({1} - {0})",
        "weekday": "cast(extract(isodow from {0}) as integer)",
        "month": "cast(date_trunc('month', cast({0} as timestamp)) as date)",

        "least": "least({0})",
        "greatest": "greatest({0})",
        "joined": "string_agg({0}, {1})",
        "joined_over": "string_agg({0}, ',') over {1}",
        "joined_in_order": "string_agg({0}, {1} order by {0})",
        "percentile": "percentile_cont({0}) within group (order by {1})",
        "bit_or": "bit_or",
        "bit_and": "({0} & {1})",
        "series": "lateral generate_series({0}, {1})",
        "split_rows": "lateral unnest(string_to_array({0}, ','))",
        "matches": "({0} ~ {1})",
        "try": "{0}",
        "as_piece": "cast({0} as varchar)",

        "days_to_try_first": [],
        "quarter_number": "{0}",

        "row_percentile": "percentile_cont({0}) within group (order by {1})",
        "row_percentile_disc": "percentile_disc({0}) within group (order by {1})",

        "own_columns": {},
        "position_column": "id",
        "generated_columns": {},
        "is_unsettled": "id between {0} + 1 and 9223372036854775807",
        "ledger_length": "coalesce(max(id), 0)",
        "create_index": "",
        "lock_state": "",
        "between_commits": "",
        "begin_observing": "",
        "for_its_locks": "",
        "other_database": "{0}",

        "tables_per_statement": 100,
        "rows_per_slice": 250000,
        "settle_after_rows": 2000,
        "settle_after_seconds": 86400,
        "for_lookups": "",
        "not_materialized": "not materialized",
        "compute_once": "",
        "expect_few": "true",
        "reusing": "{0}",
        "narrowing": "({0})",
        "bypass": "union all {0}",
        "tune_heavy_queries": "",
        "tune_one_pass": "",
    }) }}
{% endmacro %}
