{# A relation's time columns, from a map of names to expressions. Each is described by
   `value` (its SQL, with text read as time), that value's `kind` and `type`, and `is_text`. #}
{% macro _time_columns(node, relation, expressions, timezone) %}
    {% set names = [] %}
    {% for name, expression in expressions.items() if expression %}
        {% do names.append(name) %}
    {% endfor %}
    {% set wanted = expressions.values() | select | list %}
    {% set probe = dbt_freshness._attempt([dbt_freshness._time_types(relation, wanted)])[0] %}
    {% if probe.error %}
        {% do dbt_freshness._node_error(
            node,
            "needs %s from %s, which cannot be read: %s. " % (
                wanted | unique | join(" and "), relation, probe.error
            ) ~ "Correct the setting, or run with --full-refresh if the column is new.",
        ) %}
    {% endif %}

    {% set sql, columns = dbt_freshness._sql(), {} %}
    {% for type_name in probe.value.split("|") %}
        {% set expression, kind = wanted[loop.index0], dbt_freshness._time_kind(type_name) %}
        {% if not kind %}
            {% do dbt_freshness._node_error(
                node,
                "needs %s in %s to be a time, but it is %s. " % (expression, relation, type_name)
                ~ "For seconds since 1970, use the expression %s(%s)."
                % (sql.epoch_function, expression),
            ) %}
        {% endif %}
        {% set instant = dbt_freshness._instant(expression, kind, timezone) %}
        {% do columns.update({names[loop.index0]: {
            "value": "(%s)" % (instant if kind == "text" else expression),
            "kind": "zoned" if kind == "text" else kind,
            "type": sql.instant_type if kind == "text" else type_name,
            "is_text": kind == "text",
        }}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# A window's settings with the stored table's `time` (the window's column) and `ingested`. #}
{% macro _stored_window(node, relation) %}
    {% set window = dbt_freshness._window_settings(node) %}
    {% do window.update(dbt_freshness._time_columns(
        node, relation, {"time": window.column, "ingested": window.ingestion_time}, window.timezone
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
