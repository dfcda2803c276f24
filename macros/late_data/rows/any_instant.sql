{# `_instant` for an expression inside a user's query, whose type only the engine knows. #}
{% macro _any_instant(expression, timezone, end_of_day=false) %}
    {% set sql = dbt_freshness._sql() %}
    {% set value = "(%s)" % expression %}
    {% set day = "cast(%s as timestamp) + interval '1 day' - interval '1 microsecond'" % value
        if end_of_day else value %}
    {{ return("(case when %s then cast(%s as %s) when %s then %s when %s then %s else %s end)" % (
        sql.is_zoned.format(value), value, sql.instant_type,
        sql.is_date.format(value), dbt_freshness._instant(day, "date", timezone),
        sql.is_zoneless.format(value), dbt_freshness._instant(value, "zoneless", timezone),
        dbt_freshness._instant(value, "text", timezone),
    )) }}
{% endmacro %}
