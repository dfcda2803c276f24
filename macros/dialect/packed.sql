{# Several values as the one text that `_attempt` can return. `_unpacked` reads it back, each value
   as text that the engine reads again as a literal, or none. Only the last may hold a `|`. #}
{% macro _packed(expressions) %}
    {{ return(
        "coalesce(cast(%s as varchar), '')" % expressions
        | join(" as varchar), '') || '|' || coalesce(cast(")
    ) }}
{% endmacro %}


{% macro _unpacked(text, names) %}
    {% set values, row = (text or "").split("|", names | length - 1), {} %}
    {% for name in names %} {% do row.update({name: values[loop.index0] or none}) %} {% endfor %}
    {{ return(row) }}
{% endmacro %}
