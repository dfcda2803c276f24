{# A relation's time columns as `{value, kind, is_text}`, from the expressions for the roles
   `event` and `ingestion`: as `time` and `ingested`. One that is no time fails the node. #}
{% macro _time_columns(node, relation, expressions, timezone) %}
    {% set reading, columns = {"relation": relation, "expressions": {}}, {} %}
    {% for role, expression in expressions.items() if expression %}
        {% do reading.expressions.update({role: expression}) %}
    {% endfor %}
    {% do dbt_freshness._describe_times([reading]) %}
    {% for fault in ([reading.fault] + reading.faults.values() | list) | select %}
        {% do dbt_freshness._node_error(
            node,
            "needs a time from %s, but %s Run with --full-refresh if the column is new."
            % (relation, fault),
        ) %}
    {% endfor %}
    {% for role, column in reading.columns.items() %}
        {% do columns.update({
            "ingested" if role == "ingestion" else "time":
            dbt_freshness._as_time(dbt_freshness._users_sql(column.typed), column.kind, timezone)
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro _as_time(value, kind, timezone) %}
    {% if kind != "text" %}
        {{ return({"value": value, "kind": kind, "is_text": false}) }}
    {% endif %}
    {% set instant = dbt_freshness._instant(value, kind, timezone) %}
    {{ return({"value": "(%s)" % instant, "kind": "zoned", "is_text": true}) }}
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
{% macro _complete_until(relation, window, column, seen_until=none) %}
    {% set sql, until = dbt_freshness._sql(), seen_until or dbt_freshness._now() %}
    {% set value, kind, zone = column.value, column.kind, window.timezone %}
    {% set recent_days = [3, 40] if sql.scans_for_extremes and not column.is_text else [] %}
    {% for days in recent_days + [none] %}
        {% set query = "select cast(%s as varchar) from %s where %s and %s" % (
            dbt_freshness._instant("max" ~ value, kind, zone),
            relation,
            dbt_freshness._compare_time(value, kind, zone, "<=", until),
            dbt_freshness._compare_time(
                value, kind, zone, ">=", sql.plus_seconds.format(until, -days * 86400)
            ) if days else "true",
        ) %}
        {% set newest = dbt_freshness._fetch(query)[0][0] %}
        {% if newest %} {{ return("cast('%s' as %s)" % (newest, sql.instant_type)) }} {% endif %}
    {% endfor %}
    {{ return(dbt_freshness._dawn_of_time()) }}
{% endmacro %}


{# Earlier than the first partition, so a window that opens here has no lower end. #}
{% macro _dawn_of_time() %}
    {{ return("cast('0900-01-01 00:00:00+00' as %s)" % dbt_freshness._sql().instant_type) }}
{% endmacro %}
