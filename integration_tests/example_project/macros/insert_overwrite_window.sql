{% macro get_incremental_insert_overwrite_window_sql(arg_dict) %}
    {{ return(dbt_freshness.insert_overwrite_window(arg_dict)) }}
{% endmacro %}
