{% macro _measures() %}
    {{ return(["data_age", "freshness", "staleness", "ingestion_delay"]) }}
{% endmacro %}


{# The columns that hold one table's limits, in seconds, and its schedule. `setting_problem` tells
   of its bad settings. `limits_key` is null where nothing was promised, and nothing mistyped. #}
{% macro _limit_columns() %}
    {% set text, number = dbt_freshness._sql().text_type, "double precision" %}
    {% set columns = {"limits_key": text} %}
    {% for measure in dbt_freshness._measures() %}
        {% do columns.update({"warn_" ~ measure: number, "error_" ~ measure: number}) %}
    {% endfor %}
    {% do columns.update({
        "due_days": text, "due_times": text, "due_except": text, "due_timezone": text,
        "due_max_age": number, "due_grace": number, "setting_problem": text,
        "may_be_empty": "boolean",
    }) %}
    {{ return(columns) }}
{% endmacro %}


{# `freshness_warn_after` or `freshness_error_after` as a map from measure to seconds. #}
{% macro _parse_limits(value, owner, key) %}
    {% set measures, limits = dbt_freshness._measures(), {} %}
    {% set is_one = value is not mapping or "count" in value or "period" in value %}
    {% set given = {"data_age": value} if is_one else dbt_freshness._parse_map(
        value, owner, key, measures,
        "a duration, or a map from %s to durations" % measures | join(", "),
    ) %}
    {% for measure, duration in given.items() %}
        {% set seconds = dbt_freshness._duration_seconds(
            duration, owner, key if is_one else key ~ "." ~ measure
        ) %}
        {% if seconds is not none %} {% do limits.update({measure: seconds}) %} {% endif %}
    {% endfor %}
    {{ return(limits) }}
{% endmacro %}
