{% macro is_on_time(event_time=none, ingestion_time=none) %}
    {{ return("(not %s)" % dbt_freshness.is_late(event_time, ingestion_time)) }}
{% endmacro %}
