{# The kinds of value that settings and arguments take. Each macro reads one as people type it, and
   hands a bad one, with its `owner` and `key`, to `_setting_error`. #}
{# Whole seconds, from `90s`, `2 Days`, `1h 30m`, or dbt's `{count, period}`. #}
{% macro _duration_seconds(value, owner, key) %}
    {% set text = (
        "%s %s" % (value.get("count"), value.get("period")) if value is mapping else value
    ) | string | trim %}
    {% set may_be_months = modules.re.match("[\\d.]+\\s*M$", text) %}
    {% set sizes = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800} %}
    {% set units = "seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w" %}
    {% set term, seconds = "\\d+(?:\\.\\d+)?\\s*(?:" ~ units ~ ")\\s*", [] %}
    {% if text | length <= 100 and modules.re.match("(?:" ~ term ~ ")+$", text | lower) %}
        {% for each in modules.re.findall(term, text | lower) %}
            {% set parts = modules.re.match("([\\d.]+)\\s*(.)", each) %}
            {% do seconds.append(parts.group(1) | float * sizes[parts.group(2)]) %}
        {% endfor %}
    {% endif %}
    {% if seconds and not may_be_months and seconds | sum <= 36500 * 86400 %}
        {{ return(seconds | sum | round | int) }}
    {% endif %}
    {{ return(dbt_freshness._setting_error(
        owner, key, value,
        "a duration with its unit, such as 90s, 15m, 6h, 2d, 1w, '2 days' or "
        ~ "{count: 2, period: day}, of at most 100 years"
        ~ ("; M could be minutes or months" if may_be_months else ""),
    )) }}
{% endmacro %}


{# A zone's name in its proper spelling. Offsets are refused: the engines disagree on their sign. #}
{% macro _parse_timezone(value, owner, key) %}
    {% if value is none %} {{ return("UTC") }} {% endif %}
    {% set name = value | string | trim | replace(" ", "_") %}
    {% set zone = dbt_freshness._result_or_none(modules.pytz.timezone, name)
        if modules.re.match("[A-Za-z]", name) else none %}
    {% if zone is not none %}
        {# Postgres reads these four as fixed offsets, with no daylight saving. #}
        {{ return({
            "CET": "Europe/Brussels", "MET": "Europe/Brussels",
            "EET": "Europe/Athens", "WET": "Europe/Lisbon",
        }.get(zone | string, zone | string)) }}
    {% endif %}
    {{ return(dbt_freshness._setting_error(
        owner, key, value, "the name of a time zone, such as UTC or America/New_York"
    )) }}
{% endmacro %}


{% macro _parse_number(value, owner, key, highest=none, or_else="") %}
    {% set text = value | string | trim | trim("% " if highest == 100 else " ") %}
    {% if modules.re.match("[0-9]{1,18}(\\.[0-9]+)?(e-[0-9]+)?$", text)
        and not (highest and text | float > highest) %}
        {{ return(text | float) }}
    {% endif %}
    {{ return(dbt_freshness._setting_error(
        owner, key, value, "a number from 0" ~ (" to %d" % highest if highest else " up") ~ or_else
    )) }}
{% endmacro %}


{# One of the `options`, in any case and with any separator. None gives none. #}
{% macro _parse_choice(value, owner, key, options) %}
    {% if value is none %} {{ return(none) }} {% endif %}
    {% set choice = modules.re.sub("[ -]", "_", value | string | trim | lower) %}
    {{ return(choice if choice in options else dbt_freshness._setting_error(
        owner, key, value, options[:-1] | join(", ") ~ " or " ~ options[-1]
    )) }}
{% endmacro %}


{% macro _parse_sql(value, owner, key, accepted="a column's name or a SQL expression") %}
    {{ return(
        value | trim if value is string and value | trim
        else dbt_freshness._setting_error(owner, key, value, accepted)
    ) }}
{% endmacro %}


{# One group's value or a list of them, as `_list_item` writes each, with commas around them. #}
{% macro _parse_group_names(value, owner, key) %}
    {% set is_list = value is sequence and value is not string and value is not mapping %}
    {% set names = [] %}
    {% for name in (value if is_list else [value]) %}
        {% if name is not string and name is sequence %}
            {{ return(dbt_freshness._setting_error(
                owner, key, value, "a list of values, as freshness_groups shows them"
            )) }}
        {% endif %}
        {% set text = "(null)" if name is none else name | lower if name is boolean else name %}
        {% do names.append(text | string | replace("%", "%25") | replace(",", "%2C")) %}
    {% endfor %}
    {{ return("," ~ names | join(",") ~ ",") }}
{% endmacro %}


{# A map whose keys are among the `parts`, in any case and with any separator, without its nulls.
   A bad one gives an empty map. #}
{% macro _parse_map(value, owner, key, parts, accepted=none, required=[]) %}
    {% set given = {} %}
    {% for name, part in (value.items() if value is mapping else []) %}
        {% if part is not none %}
            {% do given.update({modules.re.sub("[ -]", "_", name | string | trim | lower): part}) %}
        {% endif %}
    {% endfor %}
    {% if value is mapping and not given | reject("in", parts) | list
        and not required | reject("in", given) | list %}
        {{ return(given) }}
    {% endif %}
    {% do dbt_freshness._setting_error(
        owner, key, value, accepted or "a map with any of " ~ parts | join(", ")
    ) %}
    {{ return({}) }}
{% endmacro %}


{# 0 for `mon`, `Monday` or `mondays`, up to 6 for Sunday. None for any other word. #}
{% macro _weekday(word) %}
    {% set word = word | string | trim | lower %}
    {% for name in ["mon", "tues", "wednes", "thurs", "fri", "satur", "sun"] %}
        {% if word | length >= 3 and (name ~ "days").startswith(word) %}
            {{ return(loop.index0) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The date that a text such as `2026-03-09` names, or none if the calendar has no such day. #}
{% macro _calendar_day(text) %}
    {% set form = "(?!0000)[0-9]{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12][0-9]|3[01])$" %}
    {% if not modules.re.match(form, text) %} {{ return(none) }} {% endif %}
    {% set year, month, number = text.split("-") | map("int") | list %}
    {% set day = modules.datetime.date(year, month, 1)
        + modules.datetime.timedelta(days=number - 1) %}
    {{ return(day if day.month == month else none) }}
{% endmacro %}
