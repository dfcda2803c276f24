{# `dbt clone` runs post-hooks, and no run-level ones. So each does their work. #}
{% macro _start_cloning() %}
    {% set context = dbt_freshness._run().context %}
    {% if context.is_recording is none and dbt_freshness._is_enabled()
        and dbt_freshness._is_supported() and dbt_freshness._has_clock() %}
        {% do dbt_freshness._open_storage(install=false) %}
        {% do context.update(is_recording=context.can_write_ledger) %}
    {% endif %}
{% endmacro %}


{# After a clone's commit. The views on what was a view no longer read that view's parents.
   Another thread may meanwhile clone a second of their inputs, so this repeats until none has. #}
{% macro _register_views_on_clone() %}
    {% set run, id = dbt_freshness._run(), model.unique_id %}
    {% do run.cache.is_committed.update({id: true}) %}
    {% do run.context.building.discard(id) %}
    {% set table = run.cache.tables[id] %}
    {% set ids = dbt_freshness._views_on([id])
        if table.is_view or run.cache.found[table.fqn].reads is not none else [] %}
    {% for _ in range(5 if ids | length > 1 else 0) %}
        {% set cloned = run.cache.is_committed | length %}
        {% set tables = dbt_freshness._plan(ids) %}
        {% do dbt_freshness._look_at(tables | map(attribute="fqn"), again=true) %}
        {% do dbt_freshness._prepare(tables) %}
        {% if run.context.can_write_state and cloned == run.cache.is_committed | length %}
            {% break %}
        {% elif loop.last and not run.context.can_write_state %}
            {% do exceptions.warn("dbt_freshness: " ~ run.outbox.warnings | last) %}
        {% endif %}
    {% endfor %}
    {{ return("") }}
{% endmacro %}
