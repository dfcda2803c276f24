{# Install what is missing and register the given tables, or with none the whole project. #}
{% macro _prepare(tables=none) %}
    {% set run, is_whole_project = dbt_freshness._run(), tables is none %}
    {% set context = run.context %}
    {% set tables = dbt_freshness._plan(graph.sources | list + graph.nodes | list)
        if is_whole_project else tables %}
    {% do dbt_freshness._open_storage(install=true) %}

    {% if context.can_write_state %}
        {% set stored = context.stored %}
        {% set environment = dbt_freshness._store_environment(stored) %}
        {% if environment.is_restarted %}
            {% do context.update(was_reset=environment.is_outdated) %}
            {% do stored.update(settled_id="0") %}
        {% endif %}

        {# A view that was built from other code is registered as the ledger tells. #}
        {% do dbt_freshness._look_at_views(tables) %}
        {% set fingerprint = not run.cache.repointed
            and dbt_freshness._project_fingerprint(tables, is_whole_project, stored) %}
        {% set is_known = fingerprint and fingerprint in (stored.unchanged or "") %}
        {% set changes = "" if is_known
            else dbt_freshness._registration(tables, is_whole_project) | trim %}

        {% set statements = environment.statements | trim ~ changes %}
        {% set error = statements and dbt_freshness._change_state(statements) %}
        {% if error %} {% do context.update(can_write_state=false, state_error=error) %}
        {% elif fingerprint and not is_known and not changes %}
            {% do dbt_freshness._note_unchanged(fingerprint, stored) %}
        {% endif %}
    {% endif %}

    {% if not context.can_write_ledger
        or (dbt_freshness._state_schema() and not context.can_write_state) %}
        {% do run.outbox.warnings.append(dbt_freshness._storage_warning(context)) %}
    {% endif %}
{% endmacro %}


{# Note in the run's context what it may read and write. With `install`, first create or migrate
   what is missing. Of two processes that do so at once, one fails and finds the other's work. #}
{% macro _open_storage(install) %}
    {% set context, before = dbt_freshness._run().context, dbt_freshness._look_at_storage() %}
    {% do context.update(before.context) %}
    {% if not install or not before.survey %} {{ return("") }} {% endif %}

    {% set ledger_error = before.lacks_ledger and dbt_freshness._install_ledger(before) %}
    {% set state_error = before.lacks_state and dbt_freshness._install_state(before) %}
    {% set found = dbt_freshness._look_at_storage()
        if before.lacks_ledger or before.lacks_state else before %}
    {% do context.update(found.context) %}
    {% do context.update(
        ledger_error=ledger_error or context.ledger_error,
        state_error=state_error or context.state_error,
    ) %}
    {% for repair in found.get("survey", {}).get("repairs", []) %}
        {# If this fails, so does the write that needs it, and that is warned of. #}
        {% do dbt_freshness._try_statements(repair, commit=true) %}
    {% endfor %}
{% endmacro %}


{# Statements that tell the views of the declarations that have changed. With `is_whole_project`,
   tables that are no longer declared are retired. #}
{% macro _registration(tables, is_whole_project) %}
    {% set stored, declared = dbt_freshness._run().context.stored, dbt_freshness._declarations(tables) %}
    {% set registered = set((stored.tables or "").split(",") | select | list) %}
    {% set changed = declared.values() | rejectattr("row.fingerprint", "in", registered) | list %}

    {# A view that was not selected follows a change of what it reads. #}
    {% set ids = tables | map(attribute="node.unique_id") | list %}
    {% set followers = changed and not is_whole_project
        and dbt_freshness._views_on(changed | map(attribute="row.unique_id") | list)
        | reject("in", ids) | list %}
    {% if followers %}
        {% set wider = dbt_freshness._plan(ids + followers) %}
        {% do dbt_freshness._look_at_views(wider) %}
        {{ return(dbt_freshness._registration(wider, false)) }}
    {% endif %}

    {{ dbt_freshness._store_project(
        stored, dbt_freshness._declared_exposures() if is_whole_project else none
    ) }}
    {{ dbt_freshness._store_declarations(changed, is_whole_project) if changed }}
    {% if is_whole_project and registered | length > declared | length - changed | length %}
        {% set kept = declared | list %}
        {% for table in tables if table.is_deferred %}
            {% do kept.append(dbt_freshness._names(table.node).fqn) %}
        {% endfor %}
        {{ dbt_freshness._retire_all_but(kept) }}
    {% endif %}
{% endmacro %}


{# A remedy is named only for the cause that it cures. #}
{% macro _storage_warning(context) %}
    {% set error = context.state_error if context.can_write_ledger else context.ledger_error %}
    {% set lacks_rights = modules.re.search("permission|may not|owner|belongs|DENIED", error) %}
    {% if not context.can_write_ledger %}
        {{ return(
            "this run is not recorded, because %s cannot be written (%s). %s, or set the var"
            " dbt_freshness_enabled to false." % (
                dbt_freshness._ledger(),
                error,
                context.ledger_remedy or (
                    "Give this role the grants that `dbt-freshness init` prints" if lacks_rights
                    else "Mend that"
                ),
            )
        ) }}
    {% endif %}
    {{ return("builds are recorded, but the views in %s were not updated (%s). %s." % (
        dbt_freshness._quoted(dbt_freshness._state_schema()),
        error,
        "Upgrade dbt_freshness in this project" if not context.is_known_format
        else "Each target needs a schema of its own for the package's models, and must own it"
        if lacks_rights else "The next run tries again",
    )) }}
{% endmacro %}
