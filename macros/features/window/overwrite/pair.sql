{# A stored table and a query, ready to be compared in the columns `names`. Beside `_hashes`:

     returned   the query's rows, cast as the table would store them, so that equal rows are equal
     named      the columns by their names in lower case, quoted or not
     key        the parts of the `unique_key`, each with its `value` and `hashed` #}
{% macro _pair(node, target, window, query, names, scratch, is_audit=false) %}
    {% set columns, named, key = dbt_freshness._stored_columns(target, names), {}, [] %}
    {% for column in columns %}
        {% do named.update({column.name | lower: column, column.quoted | lower: column}) %}
    {% endfor %}
    {% set returned %}
        (
            select
                {% for column in columns %}
                    {{ "," if not loop.first }}
                    {# Trino names a row type's fields without their quotes, so it may not parse. #}
                    {% if "row(" in column.type %} {{ column.quoted }}
                    {% else %} cast({{ column.quoted }} as {{ column.type }}) as {{ column.quoted }}
                    {% endif %}
                {% endfor %}
            from (
                {{ query }}
            ) as model_rows
        ) as returned
    {% endset %}

    {# As in dbt's own strategies, a part may be a list of columns or an expression. #}
    {% set given = node.config.unique_key or [] %}
    {% for part in ([given] if given is string else given) %}
        {% set names = part.split(",") | map("trim") | map("lower") | list %}
        {% if names | reject("in", named) | list %}
            {% set value = dbt_freshness._users_sql(part) %}
            {% do key.append({"value": value, "hashed": "cast(%s as varchar)" % value}) %}
        {% else %}
            {% for name in names %} {% do key.append(dict(named[name], value=named[name].quoted)) %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% set pair = {
        "node": node,
        "target": target,
        "window": window,
        "columns": columns,
        "named": named,
        "quoted": columns | map(attribute="quoted") | list,
        "returned": returned | trim,
        "key": key,
        "scratch": scratch,
    } %}
    {{ return(dict(pair, **dbt_freshness._hashes(pair, [], is_audit))) }}
{% endmacro %}


{# How rows are compared, without the columns in `stamps`, which are new on every run.

     numbers    the columns that hold amounts
     row_key    the hash of a row's key, or none
     narrow     the hash that older partitions are compared by
     wide       the hash of every column #}
{% macro _hashes(pair, stamps, is_audit=false) %}
    {% set sql, window = dbt_freshness._sql(), pair.window %}
    {% set left_out = stamps + [pair.named.get(window.processing_time | lower, {}).name] %}
    {% set key = pair.key | map(attribute="hashed") | select | list %}
    {% set numbers, rounded, exact = [], {}, [] %}
    {% for column in pair.columns if column.name not in left_out %}
        {# Sums of floats differ in their last digits with the order of the rows. What cannot be
           hashed is always written, and never reported by the audit. #}
        {% do rounded.update({
            column.name: sql.nine_digits.format(column.quoted) if column.is_float
            else column.hashed or "1"
        }) %}
        {% do exact.append(rounded[column.name] if is_audit else column.hashed or "random()") %}
        {% do numbers.append(column) if column.is_number and column.hashed not in key %}
    {% endfor %}

    {% set narrow = key | list %}
    {% for expression, time in [
        (window.column, window.time),
        (window.ingestion_time, window.ingested),
        (window.event_time, none),
    ] if expression %}
        {% set column = pair.named.get(expression | lower) %}
        {% do narrow.append(rounded.get(column.name) if column
            else time and "cast(%s as varchar)" % sql.epoch.format(time.value)) %}
    {% endfor %}
    {# Totals by event time have at most their newest ingestion time, which a late row may leave. #}
    {% for column in numbers if window.column != window.ingestion_time %}
        {% do narrow.append(rounded[column.name]) %}
    {% endfor %}

    {% set narrow = narrow | select | unique(case_sensitive=true) %}
    {{ return({
        "numbers": numbers,
        "row_key": key and sql.row_hash.format(key | join(", ")),
        "narrow": sql.row_hash.format(narrow | join(", ") or "1"),
        "wide": sql.row_hash.format(exact | join(", ") or "1"),
    }) }}
{% endmacro %}


{# Store the rows of a query in a scratch table, and return its name. #}
{% macro _stash(pair, query) %}
    {% set node, number = pair.node, pair.scratch | length %}
    {% set table = dbt_freshness._scratch(
        "dbt_freshness_%s_%d" % (local_md5(invocation_id ~ node.unique_id)[:12], number),
        [node.database, node.schema],
    ) %}
    {% do pair.scratch.append(table.name) %}
    {% do adapter.execute("%s (\n%s\n)" % (table.create, query)) %}
    {{ return(table.name) }}
{% endmacro %}


{# Whether a row lies in one of the window's sets of partitions. #}
{% macro _is_in(pair, name) %}
    {{ return(dbt_freshness._in_partitions(pair.window.time.value, pair.window[name])) }}
{% endmacro %}
