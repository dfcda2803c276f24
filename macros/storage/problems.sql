{# The `problem` of a source that is late whatever its age. The verdicts know it by this text. #}
{% macro _unmatched_filter() %}
    {{ return("its filter matches no row that has a time, so it is late.") }}
{% endmacro %}


{# The `problem` of a model that has moved, until it is built. The verdicts know it by this text. #}
{% macro _unbuilt_since_move() %}
    {{ return("it has moved, and has not been built under its new name. Build it.") }}
{% endmacro %}
