{# A query for rows that all have the same keys, with values as `_literals` takes them.
   `types` maps the keys to their types. With no rows, it has all of those columns. #}
{% macro _values(rows, types) %}
    {% set names, columns, lines = (rows[0] if rows else types) | list, [], [] %}
    {% for name in names %}
        {% do columns.append("cast({0} as {1}) as {0}".format(name, types[name])) %}
    {% endfor %}
    {% for row in rows or [dict.fromkeys(names)] %}
        {% do lines.append(dbt_freshness._literals(row.values())) %}
    {% endfor %}
    {{ return("select %s from (values (%s)) as given (%s) where %s" % (
        columns | join(", "), lines | join("),\n("), names | join(", "), rows | length > 0
    )) }}
{% endmacro %}
