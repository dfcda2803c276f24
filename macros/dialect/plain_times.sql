{# A query for a relation's `values`, a map from role to SQL, as `<role>_time`. Nobody has looked at
   their types: unless each is a timestamp or a date, no row is read. With `since`, a `wall` time
   and its `offset`, only the rows whose first value is no earlier. #}
{% macro default___plain_times(relation, values, since) %}
    {% set first = values.values() | first %}
    select
        {% for role, value in values.items() %}
            {{ value }} as {{ role }}_time{{ "," if not loop.last }}
        {% endfor %}
    from {{ relation }}
    where
        {# With no row in it, the planner works this out. #}
        {% for value in values.values() %}
            {{ "and" if not loop.first }}
            {{ dbt_freshness._sql().is_time.format("case when false then %s end" % value) }}
        {% endfor %}
        {% if since %}
            and {{ dbt_freshness._sql().is_since.format(first, since.wall, since.offset) }}
        {% endif %}
{% endmacro %}


{# An error would end a model's transaction. The values here are columns' names, so each is quoted,
   and one that is missing is supplied as a null. #}
{% macro duckdb___plain_times(relation, values, since) %}
    {% set names = {} %}
    {% for role, value in values.items() %}
        {% do names.update({role: '"%s"' % value[1:-1].strip('"')}) %}
    {% endfor %}
    {% set supplied %}
        (
            select * from {{ relation }}
            {% for name in names.values() %}
                union all by name select null as {{ name }} where false
            {% endfor %}
        )
    {% endset %}
    {{ dbt_freshness.default___plain_times(supplied, names, since) }}
{% endmacro %}
