{# The package's on-run-end: write the rows that had to wait, keep the history rolled up, and warn.
   Warnings come last, so that under `--warn-error` they fail a run whose models have been built. #}
{% macro _finish_run(results) %}
    {% if not execute %} {{ return("") }} {% endif %}
    {% set run = dbt_freshness._run() %}
    {% if run.new_views %}
        {# If this fails, the next run replaces them again. #}
        {% do dbt_freshness._try_statements(
            dbt_freshness._store("views", run.new_views), commit=true
        ) %}
    {% endif %}
    {% if run.is_recording and not run.is_trial %}
        {% do dbt_freshness._measure_after_run(results) %}
        {% if run.pending %} {% do dbt_freshness._write_pending(results) %} {% endif %}
        {% do dbt_freshness._observe(dbt_freshness._observed_views(run.tables.values())) %}
    {% endif %}
    {% if run.window_builds and not dbt_freshness._sql().has_transactions %}
        {% do dbt_freshness._end_windowed_run(results) %}
    {% endif %}
    {% if run.is_recording and run.can_write_state %}
        {% do dbt_freshness._fill_partitions_of_run(results) %} {% do dbt_freshness._keep_up() %}
    {% endif %}
    {% do dbt_freshness._show_warnings() %}
    {{ return("") }}
{% endmacro %}


{% macro _show_warnings() %}
    {% for warning in dbt_freshness._run().warnings | unique(case_sensitive=true) %}
        {% do exceptions.warn("dbt_freshness: " ~ warning) %}
    {% endfor %}
{% endmacro %}
