{# What is measured of each partition: its type, the settings without which it is null, and
   for a percentile of lateness, which one. #}
{% macro _partition_measures() %}
    {% set number, both = "double precision", ["event_time", "ingestion_time"] %}
    {{ return({
        "row_count": {"type": "bigint", "needs": []},
        "missed_rows": {"type": "bigint", "needs": []},
        "ingestion_delay_seconds": {"type": number, "needs": both},
        "reload_lag_seconds": {"type": number, "needs": both},
        "late_percent": {"type": number, "needs": both + ["late_after"]},
        "lateness_p50_seconds": {"type": number, "needs": both, "percentile": 0.5},
        "lateness_p95_seconds": {"type": number, "needs": both, "percentile": 0.95},
        "lateness_p99_seconds": {"type": number, "needs": both, "percentile": 0.99},
        "producer_buffering_seconds": {"type": number, "needs": ["event_time", "delivery_time"]},
        "write_lag_seconds": {"type": number, "needs": ["delivery_time", "ingestion_time"]},
        "read_lag_seconds": {"type": number, "needs": ["ingestion_time", "processing_time"]},
        "end_to_end_seconds": {"type": number, "needs": both},
        "mean_gap_seconds": {"type": number, "needs": []},
        "null_percent": {"type": number, "needs": ["partitions.not_null"]},
    }) }}
{% endmacro %}


{# `freshness_partitions` with its defaults, or none. `patience` is for how many seconds after its
   end a partition may still be waiting for its rows. `if_missing` is the status that a missing one
   gives its table, and none where nothing is promised of either. #}
{% macro _parse_partitions(value, owner, settings) %}
    {% set word = value | string | trim | lower %}
    {% if word in ("false", "no") %} {{ return(none) }} {% endif %}
    {% set key, limits = "freshness_partitions", settings.limits %}
    {% set parts = ["column", "grain", "lookback", "not_null", "warn_after", "error_after"] %}
    {% set given = {} if word in ("true", "yes") else dbt_freshness._parse_map(
        value, owner, key, parts, "true, or a map with any of " ~ parts | join(", ")
    ) %}
    {% set listed, not_null = given.get("not_null") or [], [] %}
    {% set is_list = listed is sequence and listed is not string and listed is not mapping %}
    {% for column in (listed if is_list else [listed]) %}
        {% do not_null.append(
            dbt_freshness._parse_sql(column, owner, key ~ ".not_null", "column names")
        ) %}
    {% endfor %}

    {% set available = dict(settings, **{"partitions.not_null": not_null or none}) %}
    {% set partitions = {
        "column": dbt_freshness._parse_sql(
            given.get("column") or settings.event_time or settings.ingestion_time,
            owner, key ~ ".column",
            "a time column, which you may leave out if you set freshness_event_time",
        ),
        "grain": dbt_freshness._parse_choice(
            given.get("grain", "day"), owner, key ~ ".grain", ["day", "month"]
        ),
        "timezone": settings.timezone,
        "lookback": dbt_freshness._duration_seconds(given.lookback, owner, key ~ ".lookback")
            if "lookback" in given else none,
        "patience": [
            86400, limits.warn_data_age, limits.error_data_age, limits.warn_freshness,
            limits.error_freshness, limits.due_max_age,
        ] | select | max,
        "not_null": dict.fromkeys(not_null) | list,
        "warn": dbt_freshness._parse_partition_limits(given, "warn_after", owner, available),
        "error": dbt_freshness._parse_partition_limits(given, "error_after", owner, available),
    } %}
    {% set warn, error = partitions.warn, partitions.error %}
    {% do partitions.update({
        "learns": "usual" in [warn.get("row_count"), error.get("row_count")],
        "if_missing": "warn" if "row_count" in warn and "row_count" not in error
            else "error" if warn or error or settings.has_limit else none,
    }) %}
    {% if partitions.learns and partitions.grain == "month" %}
        {% do dbt_freshness._setting_error(
            owner, key ~ ".grain", "month", "day, since `row_count: usual` compares weekdays"
        ) %}
    {% endif %}
    {{ return(none if owner.mistakes else partitions) }}
{% endmacro %}


{# A map from measure to number, or to `usual`. A limit that could never be checked is refused. #}
{% macro _parse_partition_limits(given, level, owner, available) %}
    {% set key, measures = "freshness_partitions." ~ level, dbt_freshness._partition_measures() %}
    {% set names, limits = measures | map("replace", "_seconds", "") | list, {} %}
    {% for name, value in dbt_freshness._parse_map(
        given.get(level, {}), owner, key, names + measures | list,
        "a map to limits from any of " ~ names | join(", "),
    ).items() %}
        {% set measure, part = name if name in measures else name ~ "_seconds", key ~ "." ~ name %}
        {% for need in measures[measure].needs if available[need] is none %}
            {% do dbt_freshness._setting_error(
                owner, part, value, "effect only if you also set freshness_" ~ need
            ) %}
        {% endfor %}
        {% do limits.update({measure:
            dbt_freshness._duration_seconds(value, owner, part) if measure.endswith("_seconds")
            else "usual" if measure == "row_count" and value | string | trim | lower == "usual"
            else dbt_freshness._parse_number(
                value, owner, part, 100 if measure.endswith("_percent") else none,
                ", or usual" if measure == "row_count" else "",
            )
        }) %}
    {% endfor %}
    {{ return(limits) }}
{% endmacro %}
