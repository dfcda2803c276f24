{# For `dbt-freshness run`: write rows that `_save_held` saved, each given with its node's status. #}
{% macro _write_held(saved) %}
    {% do dbt_freshness._begin_operation("run") %}
    {% set run, results = dbt_freshness._run(), [] %}
    {% for unique_id, text in saved.items() %}
        {% set held = fromjson(text) %}
        {% do run.outbox.pending.update({held.row.fqn: held}) %}
        {% do results.append({"node": {"unique_id": unique_id}, "status": held.status}) %}
    {% endfor %}
    {% do dbt_freshness._write_pending(results) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
