{# Everything that the steps of one overwrite share, with the names of their temporary tables.
   `result` is the relation that holds what the model's query returned. #}
{% macro _new_overwrite(node, target, window, result, column_names) %}
    {% set columns = dbt_freshness._stored_columns(target, column_names) %}
    {% set key = node.config.unique_key or [] %}
    {% set scratch = "dbt_freshness_" ~ local_md5(invocation_id ~ node.unique_id)[:12] %}

    {# Cast as the table would store them, equal rows compare as equal. #}
    {% set casts = [] %}
    {% for column in columns %}
        {% do casts.append("cast(%s as %s) as %s" % (column.quoted, column.type, column.quoted)) %}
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
        "rounds_floats": false,
        "returned_slices": scratch ~ "_returned",
        "kept": scratch ~ "_kept",
        "changes": scratch ~ "_changes",
    }) }}
{% endmacro %}


{# A table's columns, or those among `names`. A type here has no length: a cast to it would cut
   text short where an insert refuses it. #}
{% macro _stored_columns(relation, names=none) %}
    {% set wanted, columns = (names or []) | map("lower") | list, [] %}
    {% set query = dbt_freshness._sql().column_types.format(
        relation, dbt_freshness._literal(relation)
    ) %}
    {% for name, type in dbt_freshness._fetch(query) if not wanted or name | lower in wanted %}
        {% do columns.append({"name": name, "quoted": adapter.quote(name), "type": type}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
