{% macro _quoted(parts) %}
    {{ return('"%s"' % parts | map("replace", '"', '""') | join('"."')) }}
{% endmacro %}
