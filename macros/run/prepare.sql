{# Ready the storage and register the given tables, or with none the whole project.

   A run pays for compiling each macro that it calls. So one that finds all as an earlier run found
   it, which had nothing to do, ends here. #}
{% macro _prepare(tables=none) %}
    {% set run, is_whole_project = dbt_freshness._run(), tables is none %}
    {% set tables = dbt_freshness._plan(graph.sources | list + graph.nodes | list)
        if is_whole_project else tables %}
    {% set seen = dbt_freshness._look_at_storage() %}
    {% set fingerprint = dbt_freshness._project_fingerprint(tables, is_whole_project, seen) %}
    {% if fingerprint and fingerprint in (seen.stored.unchanged or "") %}
        {% do run.context.update(
            stored=seen.stored,
            can_write_ledger=true,
            can_read_state=true,
            can_write_state=true,
            ledger_catalog=none if seen.survey.can_refuse else dbt_freshness._ledger_names()[0],
        ) %}
        {# A view that was built from other code is registered as the ledger tells. #}
        {% do dbt_freshness._look_at_views(tables) %}
        {% if not run.cache.repointed %} {{ return("") }} {% endif %}
    {% endif %}

    {% set context, warnings = run.context, run.outbox.warnings | length %}
    {% set has_installed = dbt_freshness._open_storage(install=true, seen=seen) %}
    {% set has_registered = context.can_write_state
        and dbt_freshness._register(tables, is_whole_project) %}
    {% if not context.can_write_ledger
        or (dbt_freshness._state_schema() and not context.can_write_state
            and (context.wants_state or context.stored.format)) %}
        {% do run.outbox.warnings.append(dbt_freshness._storage_warning(context)) %}
    {% endif %}
    {% if fingerprint and context.can_write_state and run.outbox.warnings | length == warnings
        and not (has_installed or has_registered or run.cache.repointed) %}
        {% do dbt_freshness._note_unchanged(fingerprint, seen.stored) %}
    {% endif %}
{% endmacro %}
