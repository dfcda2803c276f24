{# A query for a relation's `values`, a map from role to SQL, as `<role>_time`. Nobody has looked at
   their types: unless each is a timestamp or a date, no row is read. With `since`, a `wall` time
   and its `offset`, only the rows whose first value is no earlier.

   On DuckDB an error would end a model's transaction. There the values are names of columns, so
   each is quoted, and one that is missing is supplied as a null. #}
{% macro _plain_times(relation, values, since) %}
    {% set sql, is_duckdb, terms = dbt_freshness._sql(), adapter.type() == "duckdb", [] %}
    {% for value in values.values() %}
        {% do terms.append('"%s"' % value[1:-1].strip('"') if is_duckdb else value) %}
    {% endfor %}
    select
        {%- for role, term in zip(values, terms) %}
            {{ term }} as {{ role }}_time{{ "," if not loop.last }}
        {%- endfor %}
    from
        {%- if is_duckdb %}
            (
                select *
                from {{ relation }}
                {%- for term in terms %}
                    union all by name
                    select null as {{ term }}
                    where false
                {%- endfor %}
            )
        {%- else %} {{ relation }}
        {%- endif %}
    where
        {#- With no row in it, the planner works this out. #}
        {%- for term in terms %}
            {{ "and" if not loop.first }}
            {{ sql.is_time.format("case when false then %s end" % term) }}
        {%- endfor %}
        {%- if since %}
            and {{ sql.is_since.format(terms[0], since.wall, since.offset) }}
        {% endif %}
{% endmacro %}
