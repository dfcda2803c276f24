{# A duration as whole seconds: `90s`, `2 Days`, `1h 30m`, or dbt's `{count, period}`.
   Without a `key` to blame, a bad value gives none. #}
{% macro _duration_seconds(value, node, key) %}
    {% set text = (
        "%s %s" % (value.get("count"), value.get("period")) if value is mapping else value
    ) %}
    {% set may_be_months = modules.re.fullmatch("[\\d.]+\\s*M", text | string | trim) %}
    {% set text = text | string | lower | trim %}
    {% set units = {
        "s|secs?|seconds?": 1,
        "m|mins?|minutes?": 60,
        "h|hrs?|hours?": 3600,
        "d|days?": 86400,
        "w|weeks?": 604800,
    } %}
    {% set term = "(\\d+(?:\\.\\d+)?)\\s*(?:(" ~ units | join(")|(") ~ "))(?![a-z])\\s*" %}
    {% set seconds = [] %}
    {% if text | length <= 100 and modules.re.fullmatch("(?:%s)+" % term, text) %}
        {% for match in modules.re.findall(term, text) %}
            {% for size in units.values() %}
                {% if match[loop.index] %}
                    {% do seconds.append(match[0] | float * size) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {% if not seconds or may_be_months or seconds | sum > 36500 * 86400 %}
        {% if not key %} {{ return(none) }} {% endif %}
        {% do dbt_freshness._setting_error(
            node, key, value,
            "a duration with its unit, such as 90s, 15m, 6h, 2d, 1w, '2 days' or "
            ~ "{count: 2, period: day}, of at most 100 years"
            ~ ("; M could be minutes or months" if may_be_months else ""),
        ) %}
    {% endif %}
    {{ return(seconds | sum | round | int) }}
{% endmacro %}
