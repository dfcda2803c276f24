{# For `dbt-freshness run`: write rows that `_hold_row` saved, each with its node's status. #}
{% macro _write_held(saved) %}
    {% do dbt_freshness._begin_operation("run") %}
    {% set run, succeeded = dbt_freshness._run(), [] %}
    {% for unique_id, text in saved.items() %}
        {% set held = fromjson(text) %}
        {% do run.outbox.pending.update({held.row.fqn: held}) %}
        {% if held.status == "success" %} {% do succeeded.append(unique_id) %} {% endif %}
    {% endfor %}
    {% do dbt_freshness._write_pending(succeeded) %}
    {% do dbt_freshness._show_warnings() %}
{% endmacro %}
