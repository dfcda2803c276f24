{# The SQL of a table's ingestion and event time, in that order, as far as it has them. #}
{% macro _time_expressions(table) %}
    {% set settings, expressions = table.settings, {} %}
    {% if settings.loaded_at_query %}
        {# Rendering must not fail, since that would abort the run. #}
        {% set unknown = modules.re.findall("\\bref\\s*\\(", settings.loaded_at_query) %}
        {% for name in modules.re.findall("\\bvar\\s*\\(\\s*.(\\w+).\\s*\\)",
            settings.loaded_at_query)
            if var(name, none) is none %}
            {% do unknown.append(name) %}
        {% endfor %}
        {% if not unknown %}
            {% set this_source = "{%% set this = api.Relation.create(*%s) %%}" % tojson(
                [table.table_catalog, table.table_schema, table.table_name]
            ) %}
            {% set query = render(this_source ~ settings.loaded_at_query) | trim | trim(";") %}
            {% do expressions.update(ingestion="(%s\n)" % query) %}
        {% endif %}
    {% elif settings.ingestion_time %}
        {% do expressions.update(ingestion=settings.ingestion_time) %}
    {% endif %}
    {% if settings.event_time %} {% do expressions.update(event=settings.event_time) %} {% endif %}
    {{ return(expressions) }}
{% endmacro %}


{# `{clock, problem}` from the answer to `_time_types`. `clock` maps each role in `expressions` to
   what `_clock_column` gives. #}
{% macro _clock_columns(table, expressions, types, now=none) %}
    {% if types.error %}
        {% set columns = " and has " ~ expressions.values() | join(" and ")
            if expressions else "" %}
        {% set problem = "it cannot be read (%s). Check that it exists%s," % (types.error, columns)
            ~ " and that this role may select from it." %}
        {{ return({"clock": {}, "problem": problem}) }}
    {% endif %}

    {% set clock = {} %}
    {% for role, typed in expressions.items() %}
        {% set type_name = types.value.split("|")[loop.index0] %}
        {% set kind = dbt_freshness._time_kind(type_name) %}
        {% if not kind %}
            {% set problem = (
                "{0} is of type {1}, not a time. For an epoch number, set freshness_{2}_time to "
                "{3}({0}) for seconds, or {3}({0} / 1000.0) for milliseconds."
            ).format(typed, type_name | lower, role, dbt_freshness._sql().epoch_function) %}
            {{ return({"clock": {}, "problem": problem}) }}
        {% endif %}
        {% set is_query = role == "ingestion" and table.settings.loaded_at_query %}
        {% do clock.update({role: dbt_freshness._clock_column(
            typed, kind, table.settings.timezone, now or dbt_freshness._now(), is_query
        )}) %}
    {% endfor %}
    {{ return({"clock": clock, "problem": none}) }}
{% endmacro %}


{# The SQL for reading one time column:

     expression, instant       its value, and that as an instant
     is_valid, is_future       valid is neither in the future nor minus infinity
     is_unparsable             empty where that cannot happen
     min, max                  aggregates of the valid instants
     newest                    `max` for ages: a date is its last instant, and today is now #}
{% macro _clock_column(typed, kind, timezone, now, is_query) %}
    {% set sql, zone = dbt_freshness._sql(), "'%s'" % timezone %}
    {% set compare = dbt_freshness._compare_time %}
    {# An expression can fail on one row's value, which must not fail the run. #}
    {% set is_plain = is_query or modules.re.fullmatch('\\w+|"[^"]+"', typed) %}
    {% set expression = typed if is_plain else sql.try.format(typed) %}
    {% set instant = dbt_freshness._instant(expression, kind, timezone) %}

    {% set horizon = now if kind == "date" else "(%s + interval '5' minute)" % now %}
    {% set is_due = compare(expression, kind, timezone, "<=", horizon) %}
    {% set is_valid = is_due ~ " and " ~ compare(expression, kind, timezone, ">=", sql.far_past) %}
    {% set failures = [] if is_plain else [sql.try.format("((%s) is null)" % typed) ~ " is null"] %}
    {% if kind == "text" %}
        {% do failures.append("(trim(%s) <> '' and %s is null)" % (expression, instant)) %}
    {% endif %}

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
        "typed": typed,
        "kind": kind,
        "expression": expression,
        "instant": instant,
        "is_valid": is_valid,
        "is_future": "not (%s)" % is_due,
        "is_unparsable": failures | join(" or "),
        "min": dbt_freshness._instant("min(%s)" % valid, value_kind, timezone),
        "max": highest,
        "newest": sql.greatest.format(highest ~ ", " ~ day_end) if kind in ("date", "text")
            else highest,
    }) }}
{% endmacro %}
