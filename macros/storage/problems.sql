{# The `problem` of a source that is late whatever its age. The verdicts know it by this text. #}
{% macro _unmatched_filter() %}
    {{ return("its filter matches no row that has a time, so it is late.") }}
{% endmacro %}
