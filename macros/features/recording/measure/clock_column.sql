{# By role, the `_clock_column` of a reading's columns. Tables that are alike share that SQL. #}
{% macro _clock_columns(reading, now) %}
    {% set shared, clock = dbt_freshness._run().cache.clocks, {} %}
    {% for role, column in reading.columns.items() %}
        {% set kind = "text" if column.is_text else column.kind %}
        {% set alike = [role, kind, column.timezone] | join(" ") %}
        {% if alike not in shared %}
            {% do shared.update(
                {alike: tojson(dbt_freshness._clock_column(role, kind, column.timezone, "<now>"))}
            ) %}
        {% endif %}
        {% do clock.update({role: fromjson(shared[alike].replace("<now>", now))}) %}
    {% endfor %}
    {{ return(clock) }}
{% endmacro %}


{# The SQL for reading one time column of `_dated_rows`:

     expression, instant       its value, and that as an instant
     is_due                    it is not in the future
     is_future                 it is, or was when it was first seen
     is_valid                  it counts: it is neither of those, nor minus infinity
     is_unparsable             the expression failed, or gave text that is no time
     is_zoneless               it is a time of day that does not say its zone
     min, max                  aggregates of the valid instants
     newest                    `max` for ages: a date is its last instant, and today is now #}
{% macro _clock_column(role, kind, timezone, now) %}
    {% set sql, zone = dbt_freshness._sql(), "'%s'" % timezone %}
    {% set compare, expression = dbt_freshness._compare_time, role ~ "_time" %}
    {% set instant = dbt_freshness._instant(expression, kind, timezone) %}

    {% set horizon = now if kind == "date" else "(%s + interval '5' minute)" % now %}
    {% set is_due = compare(expression, kind, timezone, "<=", horizon) %}
    {% set is_valid = "%s and %s and not %s_was_ahead"
        % (is_due, compare(expression, kind, timezone, ">=", sql.far_past), role) %}
    {% set is_garbled = "trim(%s) <> '' and %s is null" % (expression, instant)
        if kind == "text" else "false" %}

    {# Aggregate first where possible: it saves a conversion for each row. #}
    {% set value, value_kind = (instant, "zoned") if kind == "text" else (expression, kind) %}
    {% set valid = "case when %s then %s end" % (is_valid, value) %}
    {% set highest = dbt_freshness._instant("max(%s)" % valid, value_kind, timezone) %}
    {% set last_day = (
        "max(%s)" % valid if kind == "date"
        else "max(case when length(trim(%s)) = 10 and %s then %s end)"
        % (expression, is_valid, sql.local_date.format(instant, zone))
    ) %}
    {% set day_end = "case when %s is not null then least(%s, %s) end" % (
        last_day,
        now,
        sql.just_before.format(sql.from_local.format(sql.plus_days.format(last_day, 1), zone)),
    ) %}
    {{ return({
        "kind": kind,
        "expression": expression,
        "instant": instant,
        "is_due": is_due,
        "is_valid": is_valid,
        "is_future": "(not (%s) or %s_was_ahead)" % (is_due, role),
        "is_unparsable": "(%s_has_failed or (%s))" % (role, is_garbled),
        "is_zoneless": sql.matches.format("trim(%s)" % expression, "'^[0-9-]+[Tt ][0-9:.]+$'")
            if kind == "text" else "true" if kind == "zoneless" else "false",
        "min": dbt_freshness._instant("min(%s)" % valid, value_kind, timezone),
        "max": highest,
        "newest": sql.greatest.format(highest ~ ", " ~ day_end) if kind in ("date", "text")
            else highest,
    }) }}
{% endmacro %}
