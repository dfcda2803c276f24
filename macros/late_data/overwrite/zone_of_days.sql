{# If a model makes its days in one zone and the window cuts them in another, the first day comes
   back incomplete, looks like any other, and would replace the complete one. #}
{% macro _refuse_days_of_another_zone(window, input_columns) %}
    {% set named = dbt_freshness._zones_of_days(window) %}
    {% if window.time.kind == "zoned" and not named %} {{ return(none) }}
    {% elif named | length > 1 %}
        {% set input_kind, zones = "zoneless", [named[0], named[-1]] %}
        {% set problem = "in %s from a zone-less time in %s, which its window cannot follow. " % (
            named[-1], named[0]
        ) ~ "Nothing was changed. Set freshness_timezone to %s, " % named[-1]
            ~ "give in_window() the time with `at time zone '%s'`, " % named[0]
            ~ "and run with --full-refresh." %}
    {% elif named and named[0] %}
        {% set input_kind, zones = "zoned", [named[0], window.timezone] %}
        {% set problem = "in %s, but its window is cut in %s. " % (named[0], window.timezone)
            ~ "Nothing was changed. Set freshness_timezone to %s." % named[0] %}
    {% elif not named
        and modules.re.search("(?i)at\\s+time\\s+zone|timezone\\s*\\(", model.compiled_code) %}
        {{ return(none) }}
    {% else %}
        {# `cast(event_at as date)` makes days in the connection's zone; on Trino, in UTC. #}
        {% set input_kind, zones = "zoned", [none, window.timezone] %}
        {% set problem = "from a zoned time in the connection's time zone (on Trino, in UTC), but "
            ~ "its window is cut in %s. Nothing was changed. Convert with `at time zone '%s'` "
            % (window.timezone, window.timezone)
            ~ "and run with --full-refresh, or set freshness_timezone to the zone of its days." %}
    {% endif %}
    {% if dbt_freshness._zones_differ(zones)
        and input_kind in dbt_freshness._filtered_inputs(input_columns) | map(attribute="kind") %}
        {% do dbt_freshness._node_error(model, "makes %s %s" % (window.column, problem)) %}
    {% endif %}
{% endmacro %}


{# The zones, in order, through which the model's text takes a time that it rounds to days or months
   and names as the window's column. None is the connection's zone. #}
{% macro _zones_of_days(window) %}
    {% set re = modules.re %}
    {% set as_function = "(?i)(?:at|with)_timezone\\s*\\(([^(),]+),\\s*('[^']+')\\s*\\)" %}
    {% set code = re.sub(as_function, "\\1 at time zone \\2", model.compiled_code) %}
    {% set code = re.sub(as_function, "\\1 at time zone \\2", code) %}
    {% set alias = "as\\s+\"?%s\\b(?!\\s*\\))" % re.escape(window.column.strip('"')) %}
    {% set rounding = "(?i)date_trunc\\s*\\(\\s*'(?:day|month)'" %}
    {% if window.time.kind == "zoned" %}
        {% set zone = "(?:(?:,|zone)\\s*'([^']+)'\\s*)?" %}
        {% set found = re.search(rounding ~ "\\s*,[\\w\\s.\"]+%s\\)\\s*%s" % (zone, alias), code) %}
        {{ return([found[1]] if found else []) }}
    {% endif %}
    {% set conversion = "at\\s+time\\s+zone\\s+'([^']+)'" %}
    {% set found = re.search(
        "(?i)(?:%s(?:[\\s)]|as\\s+date\\s*\\)|::\\s*date)*)+%s" % (conversion, alias), code
    ) %}
    {% set is_rounded = window.time.kind == "date" or re.search(rounding, code) %}
    {{ return(re.findall("(?i)" ~ conversion, found[0]) if found and is_rounded else []) }}
{% endmacro %}


{# Whether two zones' clocks differ in either season. None is the connection's zone. #}
{% macro _zones_differ(zones) %}
    {% if zones[0] == zones[1] %} {{ return(false) }} {% endif %}
    {% set sql, seasons = dbt_freshness._sql(), [] %}
    {% for days in [0, 182] %}
        {% set instant = sql.plus_seconds.format(dbt_freshness._now(), -days * 86400) %}
        {% set clocks = [] %}
        {% for zone in zones %}
            {% do clocks.append(
                sql.local_time.format(instant, dbt_freshness._literal(zone)) if zone
                else "cast(%s as %s)" % (instant, sql.wall_type)
            ) %}
        {% endfor %}
        {% do seasons.append(clocks | join(" <> ")) %}
    {% endfor %}
    {{ return(dbt_freshness._fetch("select 1 where " ~ seasons | join(" or ")) | length > 0) }}
{% endmacro %}
