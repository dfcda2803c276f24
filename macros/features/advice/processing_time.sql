{% macro processing_time() %}
    {{ return(dbt_freshness._fixed_now() or dbt_freshness._sql().transaction_start) }}
{% endmacro %}
