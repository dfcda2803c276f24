{% macro _format_version() %} {{ return(2) }} {% endmacro %}


{# The state tables. They are no dbt models, because a model is swapped when it is rebuilt and
   these must outlive `--full-refresh`. A run adds any table or column that is missing. #}
{% macro _state_tables() %}
    {% set cache = dbt_freshness._run().cache %}
    {% if cache.state_tables %} {{ return(cache.state_tables) }} {% endif %}

    {% set sql = dbt_freshness._sql() %}
    {% set instant, text, number = sql.instant_type, sql.text_type, "double precision" %}
    {% set limits = dbt_freshness._limit_columns() %}
    {% set measures = dbt_freshness._partition_measures() %}
    {% set totals = dict(
        dict.fromkeys(dbt_freshness._day_totals(), number), load_hours="bigint", closing=text
    ) %}
    {% set tables = {
        "environment": {
            "columns": {
                "format_version": "integer", "ledger": text, "fixed_now": instant,
                "timezone": text,
                "settled_id": "bigint", "settled_until": instant, "pruned_before": instant,
            },
            "key": "format_version",
        },
        "projects": {
            "columns": {
                "project": text, "environment": text, "target_schema": text,
                "exposures_fingerprint": text, "unchanged_fingerprints": text,
                "outline_fingerprint": text,
            },
            "key": "project",
        },
        "views": {"columns": {"name": text, "fingerprint": text}, "key": "name"},
        "declarations": {
            "columns": {
                "fqn": text, "table_catalog": text, "table_schema": text, "table_name": text,
                "project": text, "environment": text, "unique_id": text,
                "resource_type": text, "materialized": text, "owner": text, "tags": text,
                "layer": text, "group_by": text, "time_column": text,
                "is_view": "boolean", "is_listed": "boolean", "propagate": text, "depth": "integer",
                "lookback_seconds": number, "lookback_basis": text,
                "retired_groups": text, "missing_partition": text,
                "claim": "integer", "fingerprint": text,
                "registered_at": instant, "retired_at": instant,
            },
            "key": "fqn",
        },
        "cursors": {
            "columns": {
                "fqn": text, "table_catalog": text, "table_schema": text, "table_name": text,
                "revived_from": instant, "scored_until": instant, "rescore_from": instant,
            },
            "key": "fqn",
        },
        "moves": {
            "columns": {"fqn": text, "old_fqn": text, "valid_from": instant, "valid_to": instant},
        },
        "unfinished": {"columns": {"fqn": text, "fresh_at": instant}, "key": "fqn"},
        "failures": {
            "columns": {
                "fqn": text, "failed_node": text, "failed_fqn": text, "failure_key": text,
                "invocation_id": text, "failed_at": instant, "ended_at": instant,
            },
            "indexes": ["ended_at"],
        },
        "edges": {
            "columns": {
                "fqn": text, "parent_fqn": text, "gate_fqn": text,
                "is_live": "boolean", "skips_unknown": "boolean", "edge_key": text,
                "valid_from": instant, "valid_to": instant,
            },
        },
        "limits": {
            "columns": dict({"fqn": text, "valid_from": instant, "valid_to": instant}, **limits),
        },
        "exposures": {
            "columns": {
                "project": text, "exposure_name": text, "label": text,
                "exposure_type": text,
                "owner": text, "url": text, "fqn": text, "is_direct": "boolean",
            },
        },
        "groups": {
            "columns": {
                "fqn": text, "group_by": text, "group_value": text,
                "newest_event_at": instant,
                "newest_ingested_at": instant, "measured_at": instant,
            },
            "key": "fqn, group_by, group_value",
        },
        "group_futures": {
            "columns": {
                "fqn": text, "group_by": text, "group_value": text, "time_role": text,
                "moment": instant, "row_count": "bigint",
            },
            "key": "fqn, group_by, group_value, time_role, moment",
        },
        "future_times": {
            "columns": {"reading": text, "fqn": text, "ranges": text}, "key": "reading"
        },
        "windows": {
            "columns": {
                "fqn": text, "built_at": instant, "caught_up_at": instant,
                "mark": text, "reached_at": instant, "reached_at_catch_up": instant,
                "oldest_at": instant, "dropped_until": instant, "comparing_since": instant,
                "has_failed": "boolean", "was_advised": "boolean",
                "table_version": text, "narrow_from": "bigint", "wide_from": "bigint",
            },
            "indexes": ["fqn"],
        },
        "fingerprints": {
            "columns": {
                "fqn": text, "slice": "bigint", "row_count": "bigint",
                "narrow": "decimal(38, 0)", "wide": "decimal(38, 0)",
            },
            "indexes": ["fqn, slice"],
        },
        "restatements": {
            "columns": {
                "fqn": text, "partition_start": instant, "grain": text,
                "rows_before": "bigint", "rows_after": "bigint",
                "restated_at": instant, "reason": text, "invocation_id": text,
                "partition_date": "date",
            },
        },
        "partitions": {
            "columns": dict({
                "fqn": text, "grain": text, "partition_date": "date", "month": "date",
                "partition_start": instant, "status": text, "failed_checks": text,
                "null_column": text, "null_percents": text, "measured_at": instant,
                "is_closed": "boolean", "usual_row_count": "bigint", "least_row_count": "bigint",
            }, **dict(zip(measures, measures.values() | map(attribute="type")))),
            "indexes": ["fqn, partition_date"],
        },
        "partition_marks": {
            "columns": {
                "fqn": text, "cut_by": text, "filled_at": instant, "seen_until": instant,
            },
            "key": "fqn",
        },
        "notes": {
            "columns": {
                "note_id": "integer", "fqn": text, "starts_at": instant, "ends_at": instant,
                "reason": text, "excuses": "boolean", "selection": text, "is_withdrawal": "boolean",
                "author": text, "written_at": instant, "invocation_id": text,
            },
        },
        "checks": {
            "columns": {
                "fqn": text, "starts_at": instant, "counts_from": instant, "status": text,
                "failed_check": text, "problem": text,
            },
        },
        "head": {"columns": dict({"id": "bigint"}, **dbt_freshness._ledger_columns())},
        "days": {
            "columns": dict({"fqn": text, "day": "date"}, **totals),
            "indexes": ["fqn, day", "day"],
        },
        "months": {
            "columns": dict({
                "fqn": text, "month": "date",
                "days_met": number, "days_judged": number,
            }, **totals),
            "indexes": ["fqn, month"],
        },
        "breaches": {
            "columns": {
                "fqn": text, "started_at": instant, "ended_at": instant, "status": text,
                "cause": text, "root_cause_fqn": text, "failed_check": text,
            },
            "indexes": ["ended_at"],
        },
    } %}
    {% do cache.update(state_tables=tables) %}
    {{ return(tables) }}
{% endmacro %}
