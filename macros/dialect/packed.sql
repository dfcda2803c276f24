{# Several values as the one text that `_attempt` can return. `_unpacked` reads it back, each value
   as text that the engine reads again as a literal, or none. Only the last may hold a `|`. #}
{% macro _packed(expressions) -%}
    {%- set before, after = dbt_freshness._sql().as_piece.split("{0}") -%}
    concat(
        ''
        {%- for expression in expressions -%}
            {{ ", '|'" if not loop.first }}, {{ before }}{{ expression }}{{ after }}
        {%- endfor %}
    )
{%- endmacro %}


{% macro _unpacked(text, names) %}
    {% set row = dict.fromkeys(names) %}
    {% for name, value in zip(names, (text or "").split("|", names | length - 1)) if value %}
        {% do row.update({name: value}) %}
    {% endfor %}
    {{ return(row) }}
{% endmacro %}


{# `_attempt` for a query with any number of rows. The answer has those as `rows`, each a map from
   the `names` of columns to their values as `_unpacked` gives them. #}
{% macro _attempt_rows(query, names, are_sound=false) %}
    {% set text = dbt_freshness._sql().joined.format(dbt_freshness._packed(names), "chr(30)") %}
    {% set answer, rows = dbt_freshness._attempt(
        ["select " ~ text ~ " from (" ~ query ~ ") as packed_rows"], are_sound
    )[0], [] %}
    {% for row in (answer.value or "").split("\u001e") if row %}
        {% do rows.append(dbt_freshness._unpacked(row, names)) %}
    {% endfor %}
    {{ return(dict(answer, rows=rows)) }}
{% endmacro %}
