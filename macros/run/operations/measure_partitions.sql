{% macro measure_partitions(select=none, start=none, end=none) %}
    {% if end and not start %}
        {% do exceptions.raise_compiler_error(
            "dbt_freshness: measure_partitions has an end but no start. Give the first day too."
        ) %}
    {% endif %}
    {% for day in [start, end] if day is not none %}
        {% if day | string | length != 10 or not dbt_freshness._calendar_day(day | string)
            or (end and end | string < start | string) %}
            {% do exceptions.raise_compiler_error(
                "dbt_freshness: measure_partitions has start: %s and end: %s." % (start, end)
                ~ " Give dates such as 2026-03-10, the earlier one first."
            ) %}
        {% endif %}
    {% endfor %}

    {% do dbt_freshness._begin_operation("measure_partitions") %}
    {% set tables = dbt_freshness._run().cache.tables.values() | rejectattr("is_ephemeral") %}
    {% set chosen = dbt_freshness._select_tables(
        tables | selectattr("settings.partitions"), select
    ) %}
    {% set problems = dbt_freshness._fill_partitions(chosen, start, end) %}
    {% do dbt_freshness._record_checks(chosen) %}
    {% if problems %}
        {% do exceptions.raise_compiler_error("dbt_freshness: " ~ problems | join("\n")) %}
    {% endif %}
    {% do log("dbt_freshness: measured partitions of %d tables." % chosen | length, info=true) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
