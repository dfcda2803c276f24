{# The SQL of a table's ingestion and event time, in that order, as far as it has them. #}
{% macro _time_expressions(table) %}
    {% set settings, expressions = table.settings, {} %}
    {% if settings.loaded_at_query %}
        {% set this_source = "{%% set this = api.Relation.create(*%s) %%}" % tojson(
            [table.table_catalog, table.table_schema, table.table_name]
        ) %}
        {% set query = render(this_source ~ settings.loaded_at_query) | trim | trim(";") %}
        {% do expressions.update(ingestion="(%s\n)" % query) %}
    {% elif settings.ingestion_time %}
        {% do expressions.update(ingestion=settings.ingestion_time) %}
    {% endif %}
    {% if settings.event_time %} {% do expressions.update(event=settings.event_time) %} {% endif %}
    {{ return(expressions) }}
{% endmacro %}


{# `{clock, problem}` from the answer to `_time_types`. `clock` maps `ingestion` and `event` to SQL:

     instant     the value as an instant
     is_valid    it is neither in the future nor minus infinity
     newest      the aggregate for ages, in which a date is its last instant and today is now #}
{% macro _clock_columns(table, expressions, types, now=none) %}
    {% if types.error %}
        {{ return({"clock": {}, "problem":
            "it cannot be read (%s). Check that it exists%s, and that this role may select from it."
            % (types.error, " and has " ~ expressions.values() | join(" and ") if expressions else "")
        }) }}
    {% endif %}

    {% set sql, now, timezone = dbt_freshness._sql(), now or dbt_freshness._now(), table.settings.timezone %}
    {% set clock = {} %}
    {% for role, expression in expressions.items() %}
        {% set type_name = types.value.split("|")[loop.index0] %}
        {% set kind = dbt_freshness._time_kind(type_name) %}
        {% if not kind %}
            {{ return({"clock": {}, "problem": (
                "%s is of type %s, not a time. For an epoch number, set freshness_%s_time to "
                ~ "to_timestamp(%s) if it counts seconds, or to_timestamp(%s / 1000.0) if milliseconds."
            ) % (expression, type_name | lower, role, expression, expression)}) }}
        {% endif %}

        {# An expression can fail on one row's value, which must not fail the run. #}
        {% set typed = expression %}
        {% set is_plain = modules.re.fullmatch('\\w+|"[^"]+"', typed)
            or (role == "ingestion" and table.settings.loaded_at_query) %}
        {% set expression = typed if is_plain else sql.try.format(typed) %}
        {% set horizon = now if kind == "date" else "%s + interval '5' minute" % now %}
        {% set is_due = dbt_freshness._compare_time(expression, kind, timezone, "<=", "(%s)" % horizon) %}
        {% set is_valid = "%s and %s" % (
            is_due, dbt_freshness._compare_time(expression, kind, timezone, ">=", sql.far_past)
        ) %}
        {% set instant = dbt_freshness._instant(expression, kind, timezone) %}
        {# Aggregate first where possible: it saves a conversion for each row. #}
        {% set valid = "case when %s then %s end" % (is_valid, instant if kind == "text" else expression) %}
        {% set bounds = {} %}
        {% for function in ("min", "max") %}
            {% do bounds.update({function: dbt_freshness._instant(
                "%s(%s)" % (function, valid), "zoned" if kind == "text" else kind, timezone
            )}) %}
        {% endfor %}
        {% set day = "max(%s)" % valid if kind == "date" else "max(case when %s then %s end)" % (
            "length(trim(%s)) = 10 and %s" % (expression, is_valid),
            sql.local_date.format(instant, "'%s'" % timezone),
        ) %}
        {% set day_end = "case when {0} is not null then least({1}, {2}) end".format(
            day, now, sql.plus_seconds.format(sql.from_local.format(day ~ " + 1", "'%s'" % timezone), -0.000001)
        ) %}
        {% do clock.update({role: dict(
            bounds,
            typed=typed,
            expression=expression,
            is_unparsable=(
                ([] if is_plain else ["%s is null" % sql.try.format("((%s) is null)" % typed)])
                + (["(trim(%s) <> '' and %s is null)" % (expression, instant)] if kind == "text" else [])
            ) | join(" or "),
            kind=kind,
            instant=instant,
            is_valid=is_valid,
            is_future="not (%s)" % is_due,
            newest="greatest(%s, %s)" % (bounds.max, day_end) if kind in ("date", "text") else bounds.max,
        )}) %}
    {% endfor %}
    {{ return({"clock": clock, "problem": none}) }}
{% endmacro %}
