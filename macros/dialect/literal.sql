{# Text as a SQL literal, whatever it holds. #}
{% macro _literal(text) %}
    {{ return("null" if text is none else "'" ~ text | string | replace("'", "''") ~ "'") }}
{% endmacro %}


{# A list of texts, numbers, booleans and nones as SQL values, separated by commas. #}
{% macro _literals(values) %}
    {% set literals %}
        {%- for value in values -%}
            , {{ "null" if value is none
                else value | string | lower if value is number or value is boolean
                else "'" ~ value | string | replace("'", "''") ~ "'" }}
        {%- endfor -%}
    {% endset %}
    {{ return(literals[2:]) }}
{% endmacro %}
