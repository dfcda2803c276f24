{% macro measure_partitions(select=none, start=none, end=none) %}
    {% if end and not start %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: measure_partitions has an end but no start. Give the first day too."
        ) %}
    {% endif %}
    {% set first_day, last_day = start | string, end | string %}
    {% for day in [start, end] if day is not none %}
        {% if not modules.re.fullmatch("[12]\\d{3}-\\d\\d-\\d\\d", day | string)
            or (end and last_day < first_day) %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: measure_partitions has start: %s and end: %s." % (start, end)
                ~ " Give dates such as 2026-03-10, the earlier one first."
            ) %}
        {% endif %}
    {% endfor %}

    {% do dbt_freshness._begin_operation("measure_partitions") %}
    {% set run = dbt_freshness._run() %}
    {% set chosen = dbt_freshness._select_tables(
        run.cache.tables.values() | selectattr("settings.partitions") | rejectattr("is_ephemeral"), select
    ) %}
    {% set problems = dbt_freshness._fill_partitions(chosen, start, end) %}
    {% if problems %}
        {% do exceptions.raise_compiler_error("dbt_freshness: " ~ problems | join("\n")) %}
    {% endif %}
    {% do log("dbt_freshness: measured partitions of %d tables." % chosen | length, info=true) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
