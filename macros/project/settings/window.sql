{# A node's settings with `freshness_window` checked and spread among them. #}
{% macro _window_settings(node) %}
    {% set settings, key = dbt_freshness._settings(node), "freshness_window" %}
    {% set given = {} if settings.window is none else settings.window %}
    {% set parts = ["column", "grain", "lookback", "catch_up", "final_after", "on_missing_rows"] %}
    {% if given is not mapping or given | reject("in", parts) | list %}
        {% do dbt_freshness._setting_error(
            node, key, given, "a map with any of " ~ parts | join(", ")
        ) %}
    {% endif %}

    {% set grain = given.get("grain", "day") | string | trim | lower %}
    {% if grain not in ["hour", "day", "month"] %}
        {% do dbt_freshness._setting_error(
            node, key ~ ".grain", given.grain, "hour, day or month"
        ) %}
    {% endif %}

    {% set column, lookback, is_touched = dbt_freshness._window_as_given(node, settings, given) %}
    {% if column is not string or not column.strip() %}
        {% do dbt_freshness._setting_error(
            node, key ~ ".column", column,
            "the name of the model's time column, which you may leave out if you set "
            ~ ("freshness_event_time" if is_touched else "freshness_ingestion_time"),
        ) %}
    {% endif %}

    {% set lookback = dbt_freshness._duration_seconds(lookback, node, key ~ ".lookback") %}
    {% set final_after = none if given.get("final_after") is none
        else dbt_freshness._duration_seconds(given.final_after, node, key ~ ".final_after") %}
    {% if final_after is not none and final_after < lookback %}
        {% do dbt_freshness._setting_error(
            node, key ~ ".final_after", given.final_after,
            "a duration that is at least the lookback (%s)" % given.get("lookback", "2d"),
        ) %}
    {% endif %}
    {% set on_missing_rows = (given.get("on_missing_rows") or "fail") | string | trim | lower %}
    {% if on_missing_rows not in ["fail", "delete"] %}
        {% do dbt_freshness._setting_error(
            node, key ~ ".on_missing_rows", given.on_missing_rows, "fail or delete"
        ) %}
    {% endif %}

    {{ return(dict(
        settings,
        column=column.strip(),
        grain=grain,
        is_touched=is_touched,
        lookback=lookback,
        has_final=final_after is not none,
        final_after=final_after,
        deletes_missing=on_missing_rows == "delete",
        catch_up=dbt_freshness._parse_catch_up(given.get("catch_up"), node),
    )) }}
{% endmacro %}


{# The column, the lookback and whether `touched_by` is used: with defaults, and unchecked. #}
{% macro _window_as_given(node, settings, given) %}
    {% set is_touched = modules.re.search("touched_by\\s*=", dbt_freshness._jinja_tags(node))
        is not none %}
    {% set usual_column = settings.event_time if is_touched else settings.ingestion_time %}
    {{ return((given.get("column", usual_column), given.get("lookback", "2d"), is_touched)) }}
{% endmacro %}


{# A model's Jinja without its SQL and comments. The audits ask what it calls without compiling. #}
{% macro _jinja_tags(node) %}
    {% set code = modules.re.sub("(?s)\\{[#].*?[#]\\}", "", node.raw_code) %}
    {{ return(modules.re.findall("(?s)\\{[{%].*?[%}]\\}", code) | join) }}
{% endmacro %}


{% macro _is_windowed(node) %}
    {{ return(
        node.config.get("materialized") == "incremental"
        and node.config.get("incremental_strategy") == "insert_overwrite_window"
    ) }}
{% endmacro %}


{# What the views show of a table's window. A bad setting is left to fail its own model. #}
{% macro _declared_window(node, settings) %}
    {% if not dbt_freshness._is_windowed(node) %}
        {{ return({"lookback_seconds": none, "lookback_basis": none}) }}
    {% endif %}
    {% set column, lookback, is_touched = dbt_freshness._window_as_given(
        node, settings, settings.window if settings.window is mapping else {}
    ) %}
    {{ return({
        "lookback_seconds": dbt_freshness._duration_seconds(lookback, node, none),
        "lookback_basis": "ingestion_time" if is_touched or column == settings.ingestion_time
            else "event_time",
    }) }}
{% endmacro %}


{# `every` is seconds, or else `weekday` is 0 (Monday) to 6. #}
{% macro _parse_catch_up(given, node) %}
    {% if given is none %} {{ return(none) }} {% endif %}
    {% set key = "freshness_window.catch_up" %}
    {% if given is not mapping or given | map("string") | sort != ["every", "lookback"] %}
        {% do dbt_freshness._setting_error(
            node, key, given,
            "{every, lookback}, such as {every: 7d, lookback: 30d} "
            ~ "or {every: monday, lookback: 30d}",
        ) %}
    {% endif %}
    {% set day = modules.re.fullmatch(
        "(mon|tue|wed|thu|fri|sat|sun)(?:(?:s|nes|rs|ur)?days?)?",
        given.every | string | trim | lower,
    ) %}
    {{ return({
        "weekday": ["mon", "tue", "wed", "thu", "fri", "sat", "sun"].index(day[1]) if day else none,
        "every": none if day else dbt_freshness._duration_seconds(
            given.every, node, key ~ ".every (if not a weekday)"
        ),
        "lookback": dbt_freshness._duration_seconds(given.lookback, node, key ~ ".lookback"),
    }) }}
{% endmacro %}
