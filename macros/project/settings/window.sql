{# A node's settings with `freshness_window` spread among them. They decide its rows, so a bad one
   fails the caller, unless that only wants to know what `is_declared`. #}
{% macro _window_settings(node, is_declared=false) %}
    {% set settings = dbt_freshness._settings(
        node, [] if is_declared else ["timezone", "event_time", "ingestion_time"]
    ) %}
    {% set owner, key = {"mistakes": {}} if is_declared else node, "freshness_window" %}
    {% set parts = ["column", "grain", "lookback", "catch_up", "final_after", "on_missing_rows"] %}
    {% set given = dbt_freshness._parse_map(
        {} if settings.window is none else settings.window, owner, key, parts
    ) %}
    {% set is_touched = modules.re.search("touched_by\\s*=", dbt_freshness._jinja_tags(node))
        is not none %}
    {% set usual_column = "event_time" if is_touched else "ingestion_time" %}
    {% set lookback = dbt_freshness._duration_seconds(
        given.get("lookback", "2d"), owner, key ~ ".lookback"
    ) %}
    {% set final_after = dbt_freshness._duration_seconds(
        given.final_after, owner, key ~ ".final_after"
    ) if "final_after" in given else none %}
    {% if none not in (final_after, lookback) and final_after < lookback %}
        {% do dbt_freshness._setting_error(
            owner, key ~ ".final_after", given.final_after,
            "a duration that is at least the lookback (%s)" % given.get("lookback", "2d"),
        ) %}
    {% endif %}

    {{ return(dict(
        settings,
        column=dbt_freshness._parse_sql(
            given.get("column", settings[usual_column]), owner, key ~ ".column",
            "the name of the model's time column, which you may leave out if you set freshness_"
            ~ usual_column,
        ),
        grain=dbt_freshness._parse_choice(
            given.get("grain", "day"), owner, key ~ ".grain", ["hour", "day", "month"]
        ),
        is_touched=is_touched,
        lookback=lookback,
        has_final=final_after is not none,
        final_after=final_after,
        deletes_missing=dbt_freshness._parse_choice(
            given.get("on_missing_rows"), owner, key ~ ".on_missing_rows", ["fail", "delete"]
        ) == "delete",
        catch_up=dbt_freshness._parse_catch_up(given.catch_up, owner, key ~ ".catch_up")
            if "catch_up" in given else none,
    )) }}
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
    {% set window = dbt_freshness._window_settings(node, is_declared=true) %}
    {{ return({
        "lookback_seconds": window.lookback,
        "lookback_basis": "ingestion_time"
            if window.is_touched or window.column == settings.ingestion_time else "event_time",
    }) }}
{% endmacro %}


{# `every` is seconds, or else `weekday` is 0 (Monday) to 6. #}
{% macro _parse_catch_up(value, owner, key) %}
    {% set given = dbt_freshness._parse_map(
        value, owner, key, ["every", "lookback"],
        "{every, lookback}, such as {every: 7d, lookback: 30d} or {every: monday, lookback: 30d}",
        required=["every", "lookback"],
    ) %}
    {% set weekday = dbt_freshness._weekday(given.get("every")) %}
    {{ return({
        "weekday": weekday,
        "every": dbt_freshness._duration_seconds(
            given.get("every"), owner, key ~ ".every (if not a weekday)"
        ) if weekday is none else none,
        "lookback": dbt_freshness._duration_seconds(
            given.get("lookback"), owner, key ~ ".lookback"
        ),
    }) }}
{% endmacro %}
