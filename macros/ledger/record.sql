{% macro record() %}{% endmacro %}
