{# A query for the engine's type names of expressions over a relation, as `_packed` joins them.
   It reads no row, so through `_attempt` it also tells whether they are valid. #}
{% macro _time_types(relation, expressions) %}
    {% set type_name, names = dbt_freshness._sql().type_name, [] %}
    {% for _ in expressions %}
        {% do names.append(type_name.format("time_" ~ loop.index)) %}
    {% endfor %}
    select {{ dbt_freshness._packed(names) }}
    from (select 1) as one
    left join
        (
            select
                {% for expression in expressions %}
                    {{ dbt_freshness._users_sql(expression) }} as time_{{ loop.index }}
                    {{- "," if not loop.last }}
                {% endfor %}
            from {{ relation }}
            limit 0
        ) as no_rows
        on true
{% endmacro %}


{# `zoned`, `zoneless`, `date` or `text`; none for a type that cannot hold a time. #}
{% macro _time_kind(type_name) %}
    {{ return({
        "timestamp with time zone": "zoned", "timestamptz_ns": "zoned",
        "timestamp without time zone": "zoneless", "timestamp": "zoneless",
        "timestamp_s": "zoneless", "timestamp_ms": "zoneless", "timestamp_ns": "zoneless",
        "date": "date",
        "text": "text", "varchar": "text", "character varying": "text",
        "char": "text", "character": "text",
    }.get(modules.re.sub("\\(\\d+\\)", "", type_name | lower))) }}
{% endmacro %}


{# What to set instead of a column that is no time. The size of a number says what it stands for:
   20270104 is a day, and 1799020800 is seconds since 1970. #}
{% macro _type_advice(reading, role, column) %}
    {% set sql, typed = dbt_freshness._sql(), column.typed %}
    {% set setting = "freshness_partitions.column" if role == "partition"
        else "freshness_%s_time" % role %}
    {% set forms = [
        (19000101, 29991231, "a day, written YYYYMMDD", sql.day_from_number.format(typed)),
        (5e8, 5e9, "seconds since 1970", "%s(%s)" % (sql.epoch_function, typed)),
        (5e11, 5e12, "milliseconds since 1970", "%s(%s / 1000.0)" % (sql.epoch_function, typed)),
        (5e14, 5e15, "microseconds since 1970", "%s(%s / 1e6)" % (sql.epoch_function, typed)),
        (5e17, 5e18, "nanoseconds since 1970", "%s(%s / 1e9)" % (sql.epoch_function, typed)),
    ] %}
    {% set form %}
        case
            {% for low, high, _, _ in forms %}
                when number between {{ low }} and {{ high }} then {{ loop.index0 }}
            {% endfor %}
        end
    {% endset %}
    {% set query %}
        select min({{ sql.try.format(form) }})
        from (
            select {{ column.expression }} as number from {{ reading.relation }} limit 1000
        ) as first_rows
    {% endset %}
    {% set found = not reading.is_query and dbt_freshness._attempt([query])[0].value %}
    {% if not found %}
        {{ return("Set %s to a column or expression that gives a time." % setting) }}
    {% endif %}
    {% set _, _, meaning, expression = forms[found | int] %}
    {{ return("If it is %s, set %s to %s." % (meaning, setting, expression)) }}
{% endmacro %}
