{# An instant that subqueries find, as SQL by which to filter a large table. Where only a constant
   lets the engine skip files, it is looked up now. `shortcut` is cheaper, and gives the same
   instant or null. `ctes` is a WITH clause that they need. #}
{% macro _bound(instant, shortcut=none, ctes="") %}
    {% set sql = dbt_freshness._sql() %}
    {% if sql.prunes_by_subquery %} {{ return(instant) }} {% endif %}
    {% for expression in [shortcut, instant] | select %}
        {% set found = dbt_freshness._attempt(["%s select %s" % (ctes, expression)])[0] %}
        {% if found.value or (loop.last and not found.error) %}
            {{ return("cast(%s as %s)" % (dbt_freshness._literal(found.value), sql.instant_type)) }}
        {% endif %}
    {% endfor %}
    {{ return(instant) }}
{% endmacro %}
