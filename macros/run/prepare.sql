{# Ready the storage and register the given tables, or with none the whole project.

   A run that `may_widen` also registers the whole project if that has other tables or exposures
   than when it last was: jobs may never select the package again. It retires no node that is only
   disabled, since another job's vars may enable that.

   A run pays for compiling each macro that it calls. So one that finds all as an earlier run found
   it, which had nothing to do, ends here. #}
{% macro _prepare(tables=none, may_widen=false) %}
    {% set run, seen = dbt_freshness._run(), dbt_freshness._look_at_storage() %}
    {% set is_watched = tables is none or (may_widen and seen.stored.exposures) %}
    {% set outline = dbt_freshness._project_outline() if is_watched else none %}
    {% set new_outline = outline if outline != seen.stored.outline else none %}
    {% set is_whole_project = true if tables is none or new_outline else false %}
    {# A widened run neither measures what it has not selected, nor is warned of its settings. #}
    {% set own = {"tables": dict(run.cache.tables), "warnings": run.outbox.warnings | list}
        if new_outline and tables is not none else none %}
    {% set tables = dbt_freshness._plan(graph.sources | list + graph.nodes | list)
        if is_whole_project else tables %}
    {% do run.outbox.update(warnings=own.warnings) if own %}
    {% set fingerprint = dbt_freshness._project_fingerprint(tables, is_whole_project, seen) %}
    {% if fingerprint and not new_outline and fingerprint in (seen.stored.unchanged or "") %}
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
    {% set has_registered = context.can_write_state and dbt_freshness._register(
        tables, is_whole_project, new_outline, dbt_freshness._disabled_nodes() if own else []
    ) %}
    {% do run.cache.update(tables=own.tables) if own %}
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
