{# A summary of rows for each quarter of an hour: two sets of rows differ where their summaries do.
   No zone's partition cuts through such a slice, and a day that only grew is not written again.
   The processing time is left out, since it is new on every run. #}
{% macro _slices(overwrite, rows, condition="true") %}
    {% set sql, window, contents = dbt_freshness._sql(), overwrite.window, [] %}
    {% set volatile = (window.processing_time or "") | lower %}
    {% for column in overwrite.columns
        if volatile not in [column.name | lower, column.quoted | lower] %}
        {% set type, forms = column.type | lower, [] %}
        {% if overwrite.is_audit and type in ["double", "double precision", "float", "real"] %}
            {# Sums of floats differ in their last digits with the order of the rows. #}
            {% do forms.append(sql.nine_digits) %}
        {% endif %}
        {% for pattern, form in sql.hash_inputs.items() if modules.re.search(pattern, type) %}
            {% do forms.append(form) %}
        {% endfor %}
        {# What cannot be hashed is always written, and never reported by the audit. #}
        {% set form = (forms + ["{0}"])[0] or ("1" if overwrite.is_audit else "random()") %}
        {% do contents.append(form.format(column.quoted)) %}
    {% endfor %}
    {% set oldest = "min" ~ window.time.value %}
    select
        {{ sql.quarter_hour.format(window.time.value) }} as slice_start,
        {{ sql.as_instant.format(oldest) if window.time.kind == "zoned" else oldest }} as oldest,
        {# A model that has no ingestion time is treated as if its column were that. #}
        min{{ (window.ingested or window.time).value }} as oldest_ingested,
        count(*) as row_count,
        sum({{ sql.row_hash.format(contents | join(", ") or "1") }}) as checksum
    from {{ rows }}
    where {{ condition }}
    group by 1
{% endmacro %}
