{% macro _measures() %}
    {{ return(["data_age", "freshness", "staleness", "ingestion_delay"]) }}
{% endmacro %}


{# `freshness_warn_after` or `freshness_error_after` as a map from measure to seconds. #}
{% macro _parse_limits(value, node, key) %}
    {% if value is none %} {{ return({}) }} {% endif %}
    {% if value is not mapping or "count" in value or "period" in value %}
        {{ return({"data_age": dbt_freshness._duration_seconds(value, node, key)}) }}
    {% endif %}

    {% set limits = {} %}
    {% for typed, duration in value.items() if duration is not none %}
        {% set measure = modules.re.sub("[ -]", "_", typed | string | trim | lower) %}
        {% if measure not in dbt_freshness._measures() %}
            {% do dbt_freshness._setting_error(
                node,
                key,
                value,
                "a duration, or a map from %s to durations" % dbt_freshness._measures()
                | join(", "),
            ) %}
        {% endif %}
        {% do limits.update(
            {measure: dbt_freshness._duration_seconds(duration, node, key ~ "." ~ measure)}
        ) %}
    {% endfor %}
    {{ return(limits) }}
{% endmacro %}
