{# An instant that a subquery finds, as SQL by which to filter a large table. Where only a constant
   lets the engine skip files, it is looked up now. `ctes` is the WITH clause that it needs. #}
{% macro _bound(subquery, ctes) %}
    {% set sql = dbt_freshness._sql() %}
    {% if sql.prunes_by_subquery %} {{ return(subquery) }} {% endif %}
    {% set found = dbt_freshness._fetch("%s select cast(%s as varchar)" % (ctes, subquery))[0][0] %}
    {{ return("cast(%s as %s)" % (dbt_freshness._literal(found), sql.instant_type)) }}
{% endmacro %}
