{# `freshness_partitions`, checked and with its defaults, or none. `patience` is for how many
   seconds after its end a partition may still be waiting for its rows. #}
{% macro _parse_partitions(node, settings) %}
    {% set key, given = "freshness_partitions", settings.partitions %}
    {% if given is false %} {{ return(none) }} {% endif %}
    {% set given = {} if given is true else given %}
    {% set parts = ["column", "grain", "lookback", "not_null", "warn_after", "error_after"] %}
    {% if given is not mapping or given | reject("in", parts) | list %}
        {% do dbt_freshness._setting_error(
            node, key, given, "true, or a map with any of " ~ parts | join(", ")
        ) %}
    {% endif %}

    {% set column = given.get("column") or settings.event_time or settings.ingestion_time %}
    {% if column is not string or not column.strip() %}
        {% do dbt_freshness._setting_error(
            node, key ~ ".column", column,
            "a time column, which you may leave out if you set freshness_event_time",
        ) %}
    {% endif %}

    {% set grain = (given.get("grain") or "day") | string | trim | lower %}
    {% if grain not in ["day", "month"] %}
        {% do dbt_freshness._setting_error(node, key ~ ".grain", given.grain, "day or month") %}
    {% endif %}

    {% set not_null = given.get("not_null") or [] %}
    {% set not_null = [not_null] if not_null is string else not_null %}
    {% if not_null is not sequence or not_null is mapping or not_null | reject("string") | list %}
        {% do dbt_freshness._setting_error(node, key ~ ".not_null", not_null, "column names") %}
    {% endif %}

    {% set available = dict(settings, **{"partitions.not_null": not_null or none}) %}
    {% set limits = settings.limits %}
    {{ return({
        "column": column.strip(),
        "grain": grain,
        "timezone": settings.timezone,
        "lookback": none if given.get("lookback") is none
            else dbt_freshness._duration_seconds(given.lookback, node, key ~ ".lookback"),
        "patience": [
            86400, limits.warn_data_age, limits.error_data_age, limits.warn_freshness,
            limits.error_freshness, limits.due_max_age,
        ] | select | max,
        "not_null": not_null | unique(case_sensitive=true) | list,
        "warn": dbt_freshness._parse_partition_limits(given, "warn_after", node, available),
        "error": dbt_freshness._parse_partition_limits(given, "error_after", node, available),
    }) }}
{% endmacro %}


{# A map from measure to number. A limit that could never be checked is refused. #}
{% macro _parse_partition_limits(given, level, node, available) %}
    {% set key, measures = "freshness_partitions." ~ level, dbt_freshness._partition_measures() %}
    {% set accepted = "a map to limits from any of %s"
        % measures | map("replace", "_seconds", "") | join(", ") %}
    {% set typed_limits, limits = given.get(level) or {}, {} %}
    {% if typed_limits is not mapping %}
        {% do dbt_freshness._setting_error(node, key, typed_limits, accepted) %}
    {% endif %}

    {% for typed, value in typed_limits.items() if value is not none %}
        {% set name = modules.re.sub("[ -]", "_", typed | string | trim | lower) %}
        {% set measure = name if name in measures else name ~ "_seconds" %}
        {% if measure not in measures %}
            {% do dbt_freshness._setting_error(node, key, typed_limits, accepted) %}
        {% endif %}
        {% for need in measures[measure].needs if available[need] is none %}
            {% do dbt_freshness._setting_error(
                node, key ~ "." ~ typed, value, "effect only if you also set freshness_" ~ need
            ) %}
        {% endfor %}
        {% do limits.update({measure:
            dbt_freshness._duration_seconds(value, node, key ~ "." ~ typed)
            if measure.endswith("_seconds")
            else dbt_freshness._parse_number(
                value, node, key ~ "." ~ typed, 100 if measure.endswith("_percent") else none
            )
        }) %}
    {% endfor %}
    {{ return(limits) }}
{% endmacro %}


{% macro _parse_number(value, node, key, highest=none) %}
    {% set text = value | string | trim | trim("% " if highest == 100 else " ") %}
    {% if not modules.re.fullmatch("[0-9]{1,18}(\\.[0-9]+)?(e-[0-9]+)?", text)
        or (highest and text | float > highest) %}
        {% do dbt_freshness._setting_error(
            node, key, value, "a number from 0" ~ (" to %d" % highest if highest else " up")
        ) %}
    {% endif %}
    {{ return(text | float) }}
{% endmacro %}
