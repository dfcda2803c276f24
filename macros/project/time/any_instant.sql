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
