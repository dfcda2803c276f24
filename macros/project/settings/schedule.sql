{# `freshness_schedule`, flattened into the columns that store it. Lists become text between
   commas (`,w1,d15,d-1,`), which every engine can search. #}
{% macro _parse_schedule(value, owner, key) %}
    {% set parts = ["days", "at", "max_age", "timezone", "grace", "except"] %}
    {% set given = dbt_freshness._parse_map(
        value, owner, key, parts,
        "a map with at and max_age, and any of days, timezone, grace, except", ["at", "max_age"],
    ) %}
    {% if not given %} {{ return(none) }} {% endif %}

    {% set lists = {} %}
    {% for name, default in {"days": "mon-sun", "at": none, "except": []}.items() %}
        {% set part = given.get(name, default) %}
        {% do lists.update({name:
            part.split(",") if part is string
            else part if part is sequence and part is not mapping
            else [part]
        }) %}
    {% endfor %}
    {% set schedule = {
        "due_days": ",%s," % dbt_freshness._parse_due_days(lists.days, owner) | join(","),
        "due_times": dbt_freshness._parse_due_times(lists.at, owner) | join(","),
        "due_except": ",%s," % dbt_freshness._parse_exceptions(lists.except, owner) | join(",")
            if lists.except else "",
        "due_timezone": dbt_freshness._parse_timezone(
            given.get("timezone"), owner, key ~ ".timezone"
        ),
        "due_max_age": dbt_freshness._duration_seconds(given.max_age, owner, key ~ ".max_age"),
        "due_grace": dbt_freshness._duration_seconds(
            given.get("grace", "0s"), owner, key ~ ".grace"
        ),
    } %}
    {{ return(none if key in owner.mistakes else schedule) }}
{% endmacro %}


{# Weekdays become w1 (Monday) to w7, and days of the month d1 to d31 or d-1 (the last) to d-31. #}
{% macro _parse_due_days(days, owner) %}
    {% set aliases = {"weekdays": "mon-fri", "weekends": "sat-sun", "daily": "mon-sun"} %}
    {% set tokens = [] %}
    {% for day in days or [none] %}
        {% set text = day | string | trim | lower %}
        {% set ends = [] %}
        {% for word in modules.re.split("-|–|\\.\\.", aliases.get(text, text)) %}
            {% do ends.append(dbt_freshness._weekday(word)) %}
        {% endfor %}
        {% if modules.re.match("-?0*([1-9]|[12][0-9]|3[01])$", text) %}
            {% do tokens.append("d%d" % text | int) %}
        {% elif none not in ends and ends | length <= 2 %}
            {% for offset in range((ends[-1] - ends[0]) % 7 + 1) %}
                {% do tokens.append("w%d" % ((ends[0] + offset) % 7 + 1)) %}
            {% endfor %}
        {% else %}
            {% do dbt_freshness._setting_error(
                owner, "freshness_schedule.days", day,
                "weekdays such as mon or mon-fri, or days of the month, with -1 for the last",
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(tokens | unique | sort) }}
{% endmacro %}


{# Seconds after midnight. YAML turns an unquoted 16:00 into 960 and 16:00:00 into 57600. It leaves
   a time with a leading zero as text, so the two ranges do not meet; a bare hour is refused. #}
{% macro _parse_due_times(times, owner) %}
    {% set seconds = [] %}
    {% for time in times or [none] %}
        {% set parts = modules.re.match(
            "([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?$", time | string | trim
        ) %}
        {% if parts %}
            {% do seconds.append(
                parts.group(1) | int * 3600 + parts.group(2) | int * 60
                + (parts.group(3) or 0) | int
            ) %}
        {% elif time is integer and time >= 60 and time < 86400 and (time < 1440 or time >= 3600) %}
            {% do seconds.append(time * 60 if time < 1440 else time) %}
        {% else %}
            {% do dbt_freshness._setting_error(
                owner, "freshness_schedule.at", time,
                "a time of day from '00:00' to '23:59', or a list of them",
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(seconds | unique | sort) }}
{% endmacro %}


{# Every excepted day: `2026-03-09` for one date, `12-20` for each year. #}
{% macro _parse_exceptions(entries, owner) %}
    {% set datetime, tokens = modules.datetime, [] %}
    {% for entry in entries %}
        {% set texts = modules.re.split("\\s*\\.\\.\\s*", entry | string | trim) %}
        {% set is_yearly = texts[0] | length <= 5 %}
        {% set ends = [] %}
        {% for text in texts %}
            {# A yearly day is placed in a leap year, so that 02-29 exists. #}
            {% do ends.append(dbt_freshness._calendar_day("2024-" ~ text if is_yearly else text)) %}
        {% endfor %}
        {% set length = (ends[-1] - ends[0]).days
            if none not in ends and ends | length <= 2 else none %}
        {% if length is none or (not is_yearly and (length < 0 or length > 366)) %}
            {% do dbt_freshness._setting_error(
                owner, "freshness_schedule.except", entry,
                "dates such as 2026-03-09, ranges of up to a year such as 2026-03-09..2026-03-13, "
                ~ "and yearly days or ranges such as 12-25 or 12-20..01-02",
            ) %}
            {{ return([]) }}
        {% endif %}
        {% for offset in range((length % 366 if is_yearly else length) + 1) %}
            {% set day = ends[0] + datetime.timedelta(days=offset) %}
            {% set day = (
                day - datetime.timedelta(days=366) if is_yearly and day.year > 2024 else day
            ) %}
            {% do tokens.append(day.isoformat()[5:] if is_yearly else day.isoformat()) %}
        {% endfor %}
    {% endfor %}
    {{ return(tokens | unique | sort) }}
{% endmacro %}
