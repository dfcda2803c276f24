{# The moment at which a statement runs. `now()` is not that: it is when the transaction began. #}
{% macro default___wall_clock() %} {{ return(dbt_freshness._sql().view_clock) }} {% endmacro %}


{# DuckDB has no such function, but it runs inside dbt's process and so shares its clock. #}
{% macro duckdb___wall_clock() %}
    {{ return("cast('%s' as timestamptz)" % modules.datetime.datetime.now(modules.pytz.utc)) }}
{% endmacro %}
