{# The rows of a query. Cheaper than `run_query`, which matters once per model. #}
{% macro _fetch(query) %} {{ return(adapter.execute(query, fetch=true)[1].rows) }} {% endmacro %}
