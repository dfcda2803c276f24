{# A value of the kind `zoned`, `zoneless`, `date` or `text`, as the instant that it names. A date
   gives its start. Text that is not an ISO time gives null. #}
{% macro _instant(expression, kind, timezone) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(timezone) %}
    {% if kind == "zoned" %} {{ return(sql.as_instant.format(expression)) }} {% endif %}
    {% if kind != "text" %} {{ return(sql.from_local.format(expression, zone)) }} {% endif %}

    {# The patterns keep out `now` and `infinity`, which the engines would accept. #}
    {% set text = "upper(trim(cast(%s as varchar)))" % expression %}
    {% set day = "^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])" %}
    {% set time = "[T ]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?" %}
    {% set offset = " ?(Z|UTC|[+-](0\\d|1[0-5])(:?[0-5]\\d)?)" %}
    {% set castable = sql.castable_time.format(text) %}
    {% set instant %}
        case
            when {{ sql.matches.format(text, "'" ~ day ~ time ~ offset ~ "$'") }}
            then {{ sql.as_instant.format("cast(%s as %s)" % (castable, sql.instant_type)) }}
            when {{ sql.matches.format(text, "'" ~ day ~ "(" ~ time ~ ")?$'") }}
            then {{ sql.from_local.format(castable, zone) }}
        end
    {% endset %}
    {# In a branch of a `case`, the `try` of DuckDB 1.5 gives other rows' values. #}
    {{ return(sql.try.format(instant | trim)) }}
{% endmacro %}


{# `<expression> <operator> <instant>`, with the instant turned into the column's own type where
   possible, so that indexes and zone maps apply. #}
{% macro _compare_time(expression, kind, timezone, operator, instant) %}
    {% set sql = dbt_freshness._sql() %}
    {% set value = dbt_freshness._instant(expression, kind, timezone) if kind == "text"
        else sql.comparable.get(kind, "{0}").format(expression) %}
    {% set bound = sql.local_time.format(instant, dbt_freshness._literal(timezone))
        if kind in ("zoneless", "date") else instant %}
    {{ return("(%s) %s %s" % (value, operator, bound)) }}
{% endmacro %}


{# `_instant` for an expression inside a user's query, whose type only the engine knows. #}
{% macro _any_instant(expression, timezone, end_of_day=false) %}
    {% set sql = dbt_freshness._sql() %}
    {% set value = "(%s)" % expression %}
    {% set day = dbt_freshness._instant(value, "date", timezone) %}
    {% if end_of_day %}
        {% set next_day = "cast(%s as %s) + interval '1' day" % (value, sql.wall_type) %}
        {% set day = sql.just_before.format(dbt_freshness._instant(next_day, "date", timezone)) %}
    {% endif %}
    {{ return("(case when %s then %s when %s then %s when %s then %s else %s end)" % (
        sql.is_zoned.format(value),
        sql.as_instant.format("cast(%s as %s)" % (value, sql.instant_type)),
        sql.is_date.format(value), day,
        sql.is_zoneless.format(value), dbt_freshness._instant(value, "zoneless", timezone),
        dbt_freshness._instant(value, "text", timezone),
    )) }}
{% endmacro %}
