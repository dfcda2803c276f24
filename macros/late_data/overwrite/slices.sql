{# A summary of rows for each quarter of an hour: two sets of rows differ where their summaries do.
   No zone's partition cuts through such a slice, and a day that only grew is not written again.
   The processing time is left out, since it is new on every run. #}
{% macro _slices(overwrite, rows, condition="true") %}
    {% set sql, window, contents = dbt_freshness._sql(), overwrite.window, [] %}
    {% set volatile = (window.processing_time or "") | lower %}
    {% for column in overwrite.columns
        if volatile not in [column.name | lower, column.quoted | lower] %}
        {% set type = column.type | lower %}
        {% do contents.append(
            sql.nine_digits.format(column.quoted)
                if overwrite.rounds_floats and type in ["double", "double precision", "float", "real"]
            else "cast(%s as text)" % column.quoted if modules.re.search(sql.hashed_as_text, type)
            else column.quoted
        ) %}
        {# As 128-bit numbers, 0 and -1 have the same hash. #}
        {% if modules.re.fullmatch("hugeint|decimal\\((19|[23]\\d),.*\\)", type) %}
            {% do contents.append(column.quoted ~ " < 0") %}
        {% endif %}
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
