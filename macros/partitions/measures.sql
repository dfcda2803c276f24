{# What is measured of each partition, with its type. Each can be given a limit. #}
{% macro _partition_measures() %}
    {% set fractions = [
        "ingestion_delay_seconds", "reload_lag_seconds", "late_percent",
        "lateness_p50_seconds", "lateness_p95_seconds", "lateness_p99_seconds",
        "producer_buffering_seconds", "write_lag_seconds", "read_lag_seconds",
        "end_to_end_seconds", "mean_gap_seconds", "null_percent",
    ] %}
    {{ return(dict(
        row_count="bigint", missed_rows="bigint", **dict.fromkeys(fractions, "double precision")
    )) }}
{% endmacro %}
