{# A list of fqns is one text, with commas between. So a name's own comma is written %2C. #}
{% macro _list_item(fqn) -%} replace(replace({{ fqn }}, '%', '%25'), ',', '%2C') {%- endmacro %}


{% macro _first_listed(fqns) -%}
    replace(replace(split_part({{ fqns }}, ',', 1), '%2C', ','), '%25', '%')
{%- endmacro %}
