{# Find out what users' time expressions are. Each of `readings` has a `relation`, `expressions` by
   role, the `timezone` of their zone-less values, and perhaps a `filter`. With `is_query`, the
   ingestion time is a query that needs no table. With `must_raise`, an expression that fails on a
   row raises its error, where otherwise it gives null if the engine allows. Each reading gains:

     columns     by role, `_time_column` of those that are times
     faults      by role, a sentence on why the expression is no use, and the remedy
     fault       the same for the table or its filter
     has_table   whether the relation can be read #}
{% macro _describe_times(readings) %}
    {% set probes = [] %}
    {% for reading in readings %}
        {% do reading.update({"columns": {}, "faults": {}, "fault": none, "has_table": true}) %}
        {% set guarded = [] %}
        {% for typed in reading.expressions.values() if not reading.is_query %}
            {% do guarded.append(dbt_freshness._guarded(typed, reading.must_raise).expression) %}
        {% endfor %}
        {% do probes.append(
            dbt_freshness._time_types(dbt_freshness._filtered(reading), guarded or ["1"])
        ) %}
    {% endfor %}
    {% for reading, answer in zip(readings, dbt_freshness._attempt(probes)) %}
        {% if answer.error or reading.is_query %}
            {% do dbt_freshness._describe_one_by_one(reading, answer.error) %}
        {% else %}
            {% for role, type_name in zip(reading.expressions, answer.value.split("|")) %}
                {% do dbt_freshness._time_column(reading, role, type_name, reading.must_raise) %}
            {% endfor %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# So that one unusable part does not discard another, and the message names the right one. #}
{% macro _describe_one_by_one(reading, first_error) %}
    {% set types, attempt = dbt_freshness._time_types, dbt_freshness._attempt %}
    {% set table_error = first_error and attempt([types(reading.relation, ["1"])])[0].error %}
    {% set filter_error = first_error and not table_error and reading.filter
        and attempt([types(dbt_freshness._filtered(reading), ["1"])])[0].error %}
    {% do reading.update(has_table=not table_error) %}
    {% if table_error and not reading.is_query %}
        {% do reading.update(
            fault="it could not be read (%s). Check that it exists%s, and that this role may select"
            % (table_error, " and has " ~ reading.expressions.values() | unique | join(" and ")
                if reading.expressions else "")
            ~ " from it."
        ) %}
    {% elif filter_error %}
        {% do reading.update(
            fault="its filter could not be read (%s). Write it in this warehouse's SQL."
            % filter_error
        ) %}
    {% endif %}

    {% for role, typed in reading.expressions.items() if not reading.fault %}
        {% set is_query = reading.is_query and role == "ingestion" %}
        {% set relation = "(select 1) as no_table" if is_query else reading.relation %}
        {% set guarded = dbt_freshness._guarded(typed, reading.must_raise) %}
        {% set answer = attempt([types(relation, [typed])])[0] %}
        {% if answer.error %}
            {% do reading.faults.update({role: "%s could not be read (%s). Correct %s." % (
                "its loaded_at_query" if is_query else typed,
                answer.error,
                "it" if is_query else "the setting, and put a name with spaces, capitals or a"
                ~ " reserved word in double quotes",
            )}) %}
        {% else %}
            {# `try` takes no subquery, and on DuckDB no volatile function. #}
            {% set is_bare = is_query or not guarded.has_failed
                or attempt([types(relation, [guarded.expression])])[0].error %}
            {% do dbt_freshness._time_column(reading, role, answer.value, is_bare) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Add to a reading's `columns` what an expression of the engine's type `type_name` is:

     typed                    as the user wrote it
     expression, has_failed   see `_guarded`
     is_text                  it gives text
     value                    the expression as a time, so with text read as an instant
     kind, timezone           `zoned`, `zoneless` or `date`, and the zone of the last two #}
{% macro _time_column(reading, role, type_name, is_bare) %}
    {% set typed, kind = reading.expressions[role], dbt_freshness._time_kind(type_name) %}
    {% set column = dbt_freshness._guarded(typed, is_bare) %}
    {% do column.update({
        "typed": "its loaded_at_query" if reading.is_query and role == "ingestion" else typed,
        "is_text": kind == "text",
        "value": "(%s)" % (dbt_freshness._instant(column.expression, kind, reading.timezone)
            if kind == "text" else column.expression),
        "kind": "zoned" if kind == "text" else kind,
        "timezone": reading.timezone,
    }) %}
    {% if kind %} {% do reading.columns.update({role: column}) %}
    {% else %}
        {% do reading.faults.update({role: "%s is of type %s, not a time. %s" % (
            column.typed, type_name | lower, dbt_freshness._type_advice(reading, role, column)
        )}) %}
    {% endif %}
{% endmacro %}


{# `{expression, has_failed}`: a user's SQL that gives null for an error, unless it `is_bare`, and
   a condition for a row on which it did. That is none for a plain column, which cannot fail. #}
{% macro _guarded(typed, is_bare=false) %}
    {% set expression, try = dbt_freshness._users_sql(typed), dbt_freshness._sql().try %}
    {% if is_bare or try == "{0}" or modules.re.match('\\((\\w+|"[^"]+")\\)$', expression) %}
        {{ return({"expression": expression, "has_failed": none}) }}
    {% endif %}
    {{ return({
        "expression": try.format(expression),
        "has_failed": try.format(expression ~ " is null") ~ " is null",
    }) }}
{% endmacro %}


{# What follows `from` for the rows that a reading is about. It ends in a `where` clause. #}
{% macro _filtered(reading) %}
    {{ return("%s where %s" % (
        reading.relation, dbt_freshness._users_sql(reading.filter) if reading.filter else "true"
    )) }}
{% endmacro %}
