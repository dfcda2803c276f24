{# Everything that the steps of one overwrite share. They add `returned_slices`, `kept` and
   `changes`. `result` is the relation that holds what the model's query returned. #}
{% macro _new_overwrite(node, target, window, result, column_names) %}
    {% set columns = dbt_freshness._stored_columns(target, column_names) %}
    {% set key = node.config.unique_key or [] %}

    {# Cast as the table would store them, equal rows compare as equal. Trino names the fields of a
       row type without their quotes, so such a name may not parse. #}
    {% set casts = [] %}
    {% for column in columns %}
        {% do casts.append(
            column.quoted if "row(" in column.type
            else "cast({0} as {1}) as {0}".format(column.quoted, column.type)
        ) %}
    {% endfor %}

    {{ return({
        "node": node,
        "target": target,
        "window": window,
        "in_window": dbt_freshness._in_partitions(window.time.value, window.partitions),
        "key_parts": [key] if key is string else key,
        "columns": columns,
        "column_list": columns | map(attribute="quoted") | join(", "),
        "returned": "(select %s from %s) as as_stored" % (casts | join(", "), result),
        "is_partial": false,
        "is_audit": false,
        "scratch": [],
    }) }}
{% endmacro %}


{# Store the rows of a query in a scratch table, and return its name. #}
{% macro _stash(overwrite, name, query) %}
    {% set node = overwrite.node %}
    {% set table = dbt_freshness._scratch(
        "dbt_freshness_%s_%s" % (local_md5(invocation_id ~ node.unique_id)[:12], name),
        [node.database, node.schema],
    ) %}
    {% do overwrite.scratch.append(table.name) %}
    {% do adapter.execute("%s (\n%s\n)" % (table.create, query)) %}
    {{ return(table.name) }}
{% endmacro %}


{# A table's columns, or those among `names`. A type here has no length: a cast to it would cut
   text short where an insert refuses it. #}
{% macro _stored_columns(relation, names=none) %}
    {% set wanted, columns = (names or []) | map("lower") | list, [] %}
    {% set query = dbt_freshness._sql().column_types.format(
        relation, dbt_freshness._literal(relation)
    ) %}
    {% for row in dbt_freshness._fetch(query) if not wanted or row[0] | lower in wanted %}
        {% do columns.append({"name": row[0], "quoted": adapter.quote(row[0]), "type": row[1]}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
