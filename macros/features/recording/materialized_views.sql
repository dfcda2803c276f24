{# In a materialized view's hook: whether dbt has left its definition as it was, and whether it
   `was_only_altered`, as after a change of its config, and so not refreshed. One that has just
   been created reads what its code says. #}
{% macro _note_definition(table) %}
    {% set existing, main = load_cached_relation(this), load_result("main") %}
    {% set is_kept = existing and existing.is_materialized_view and not should_full_refresh() %}
    {% if not is_kept %}
        {% do dbt_freshness._run().cache.found[table.fqn].update(refreshes_from=none) %}
    {% elif dbt_freshness._refreshes_from(table) not in (none, table.reads) %}
        {% do log(
            "dbt_freshness: " ~ table.fqn ~ " still reads what it was created to read."
            ~ " To apply its new code, build it with --full-refresh.",
            info=true,
        ) %}
    {% endif %}
    {{ return({
        "is_kept": is_kept,
        "was_only_altered": is_kept
            and "REFRESH" not in (main.response if main else "") | string | upper,
    }) }}
{% endmacro %}
