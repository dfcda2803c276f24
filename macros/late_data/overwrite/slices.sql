{# The stored table's columns, as `{name, type}`, that are also among `names`. A type here has no
   length: a cast to it would cut text short where an insert refuses it. #}
{% macro _stored_columns(relation, names) %}
    {% set wanted, columns = names | map("lower") | list, [] %}
    {% set query = dbt_freshness._sql().column_types.format(
        relation, dbt_freshness._literal(relation)
    ) %}
    {% for name, type in dbt_freshness._fetch(query) if name | lower in wanted %}
        {% do columns.append({"name": name, "quoted": adapter.quote(name), "type": type}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# A query's rows as the table would store them, so that equal rows compare as equal. #}
{% macro _as_stored(rows, columns) %}
    {% set casts = [] %}
    {% for column in columns %}
        {% do casts.append("cast(%s as %s) as %s" % (column.quoted, column.type, column.quoted)) %}
    {% endfor %}
    {{ return("(select %s from %s) as as_stored" % (casts | join(", "), rows)) }}
{% endmacro %}


{# A summary of rows for each quarter of an hour: two sets of rows differ where their summaries do.
   No zone's partition cuts through such a slice, and a day that only grew is not written again.
   The processing time is left out, since it is new on every run. #}
{% macro _slices(rows, condition, window, columns, round_floats=false) %}
    {% set sql, contents = dbt_freshness._sql(), [] %}
    {% set volatile = (window.processing_time or "") | lower %}
    {% for column in columns if volatile not in [column.name | lower, column.quoted | lower] %}
        {% set type = column.type | lower %}
        {% do contents.append(
            sql.nine_digits.format(column.quoted)
                if round_floats and type in ["double", "double precision", "float", "real"]
            else "cast(%s as text)" % column.quoted if modules.re.search(sql.hashed_as_text, type)
            else column.quoted
        ) %}
    {% endfor %}
    select
        {{ sql.quarter_hour.format(window.time.value) }} as slice_start,
        min{{ window.time.value }} as oldest,
        {# A model that has no ingestion time is treated as if its column were that. #}
        min{{ (window.ingested or window.time).value }} as oldest_ingested,
        count(*) as row_count,
        sum({{ sql.row_hash.format(contents | join(", ") or "1") }}) as checksum
    from {{ rows }}
    where {{ condition }}
    group by 1
{% endmacro %}
