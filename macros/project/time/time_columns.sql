{# The `_time_column`s that decide a node's rows, from the expressions for the roles `event` and
   `ingestion`: as `time` and `ingested`. One that is no time fails the node. #}
{% macro _time_columns(node, relation, expressions, timezone) %}
    {% set times = dbt_freshness._row_times(relation, expressions, timezone, must_raise=true) %}
    {% if times.problem %}
        {% do dbt_freshness._node_error(
            node,
            "needs a time from %s, but %s Run with --full-refresh if the column is new."
            % (relation, times.problem),
        ) %}
    {% endif %}
    {{ return({"time": times.columns.get("event"), "ingested": times.columns.get("ingestion")}) }}
{% endmacro %}


{# `_describe_times` of one relation, for those `expressions` that are not none. `problem` is its
   first fault. #}
{% macro _row_times(relation, expressions, timezone, must_raise=false) %}
    {% set times = {
        "relation": relation, "expressions": {}, "timezone": timezone, "must_raise": must_raise,
    } %}
    {% for role, typed in expressions.items() if typed %}
        {% do times.expressions.update({role: typed}) %}
    {% endfor %}
    {% do dbt_freshness._describe_times([times]) %}
    {{ return(dict(times, problem=times.fault or (times.faults.values() | list + [none])[0])) }}
{% endmacro %}


{# A window's settings with the stored table's `time` (the window's column) and `ingested`. #}
{% macro _stored_window(node, relation) %}
    {% set window = dbt_freshness._window_settings(node) %}
    {% do window.update(dbt_freshness._time_columns(
        node, relation, {"event": window.column, "ingestion": window.ingestion_time},
        window.timezone
    )) %}
    {# A date cannot tell one hour from the next. #}
    {% if window.time.kind == "date" and window.grain == "hour" %}
        {% do window.update(grain="day") %}
    {% endif %}
    {{ return(window) }}
{% endmacro %}


{# A constant for the instant up to which a table has been loaded: the newest value of a column
   that was not in the future at `seen_until`, or now. With no such value, the dawn of time. #}
{% macro _complete_until(relation, column, seen_until=none) %}
    {% set sql, until = dbt_freshness._sql(), seen_until or dbt_freshness._now() %}
    {% set value, kind, zone = column.value, column.kind, column.timezone %}
    {% for days in ([] if column.is_text else sql.days_to_try_first) + [none] %}
        {% set query %}
            select cast({{ dbt_freshness._instant("max" ~ value, kind, zone) }} as varchar)
            from {{ relation }}
            where {{ dbt_freshness._compare_time(value, kind, zone, "<=", until) }}
            {% if days %}
                and {{ dbt_freshness._compare_time(
                    value, kind, zone, ">=", sql.plus_seconds.format(until, -days * 86400)
                ) }}
            {% endif %}
        {% endset %}
        {% set newest = dbt_freshness._fetch(query)[0][0] %}
        {% if newest %} {{ return("cast('%s' as %s)" % (newest, sql.instant_type)) }} {% endif %}
    {% endfor %}
    {{ return(dbt_freshness._dawn_of_time()) }}
{% endmacro %}


{# Earlier than the first partition, so a window that opens here has no lower end. #}
{% macro _dawn_of_time() %}
    {{ return("cast('0900-01-01 00:00:00+00' as %s)" % dbt_freshness._sql().instant_type) }}
{% endmacro %}
