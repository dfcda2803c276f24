{# Store what has changed of the clock, the project and these tables.
   Returns whether anything had. Only with a `new_outline` can a table have moved. #}
{% macro _register(tables, is_whole_project, new_outline, spared) %}
    {% set context = dbt_freshness._run().context %}
    {% set error = new_outline and dbt_freshness._follow_moves(tables) %}
    {% if error %}
        {% do context.update(can_write_state=false, state_error=error) %} {{ return(true) }}
    {% endif %}

    {% set environment = dbt_freshness._store_environment(context.stored) %}
    {% if environment.is_restarted %}
        {% do context.update(was_reset=environment.is_outdated) %}
        {% do context.stored.update(settled_id="0") %}
    {% endif %}
    {% set statements = (
        environment.statements ~ dbt_freshness._registration(tables, is_whole_project, spared)
        ~ (dbt_freshness._store_outline(new_outline) if new_outline else "")
    ) | trim %}
    {% set error = statements and dbt_freshness._change_state(statements) %}
    {% if error %} {% do context.update(can_write_state=false, state_error=error) %} {% endif %}
    {{ return(statements != "") }}
{% endmacro %}


{# Statements that tell the views of the declarations that have changed. With `is_whole_project`,
   tables that are no longer declared are retired, but for the unique ids in `spared`. #}
{% macro _registration(tables, is_whole_project, spared=[]) %}
    {% do dbt_freshness._look_at_views(tables) %}
    {% set stored = dbt_freshness._run().context.stored %}
    {% set declared = dbt_freshness._declarations(tables) %}
    {% set registered = set((stored.tables or "").split(",") | select | list) %}
    {% set changed = declared.values() | rejectattr("row.fingerprint", "in", registered) | list %}

    {# A view that was not selected follows a change of what it reads. #}
    {% set ids = tables | map(attribute="node.unique_id") | list %}
    {% set followers = changed and not is_whole_project
        and dbt_freshness._views_on(changed | map(attribute="row.unique_id") | list)
        | reject("in", ids) | list %}
    {% if followers %}
        {{ return(dbt_freshness._registration(dbt_freshness._plan(ids + followers), false)) }}
    {% endif %}

    {{ dbt_freshness._store_project(
        stored, dbt_freshness._declared_exposures() if is_whole_project else none
    ) }}
    {{ dbt_freshness._store_declarations(changed, is_whole_project) if changed }}
    {% set has_lost_some = is_whole_project
        and registered | length > declared | length - changed | length %}
    {% if has_lost_some %}
        {% set kept = declared | list %}
        {% for table in tables if table.is_deferred %}
            {% do kept.append(dbt_freshness._names(table.node).fqn) %}
        {% endfor %}
        {{ dbt_freshness._retire_all_but(kept, spared) }}
    {% endif %}
    {% if (changed or has_lost_some) and stored.has_checks == "true" %}
        {{ dbt_freshness._renew_checks("select fqn from " ~ dbt_freshness._state("checks")) }}
    {% endif %}
{% endmacro %}
