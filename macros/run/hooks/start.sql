{# The package's on-run-start: ready the storage, register what is selected, observe sources. #}
{% macro _start_run() %}
    {% if not execute or flags.WHICH not in ("run", "build", "seed", "snapshot", "retry")
        or not dbt_freshness._is_enabled() or not dbt_freshness._has_clock() %}
        {{ return("") }}
    {% endif %}
    {% set run = dbt_freshness._run() %}
    {% if not dbt_freshness._sql().supported %}
        {% do run.outbox.warnings.append(
            "the %s adapter is not supported, so this run is not recorded." % adapter.type()
            ~ " Set the var dbt_freshness_enabled to false for this target."
        ) %}
        {{ return("") }}
    {% endif %}

    {% set is_whole_project = "model.dbt_freshness.freshness_current" in selected_resources %}
    {% set upstream = dbt_freshness._plan(
        selected_resources | list + dbt_freshness._further_sources(is_whole_project)
    ) %}
    {% do run.context.building.update(selected_resources) %}
    {% if flags.EMPTY or invocation_args_dict.get("sample") %}
        {# Users' models may read the views, so those that do not exist yet are made. #}
        {% do dbt_freshness._open_storage(install=is_whole_project) %}
        {% do run.context.update(
            is_trial=true,
            is_recording=run.context.can_write_ledger,
            can_add_views=run.context.can_write_state,
            can_write_state=false,
        ) %}
        {{ return("") }}
    {% endif %}

    {% do dbt_freshness._prepare(none if is_whole_project else upstream) %}
    {% do run.context.update(is_recording=run.context.can_write_ledger) %}
    {% if run.context.is_recording %}
        {% do dbt_freshness._observe(upstream | selectattr("is_source") | list) %}
        {# Registering has looked at the models, and may have looked at sources too early. #}
        {% for table in upstream if table.is_source %}
            {% do run.cache.found.pop(table.fqn, none) %}
        {% endfor %}
        {% if not selected_resources %}
            {% do dbt_freshness._look_at(dbt_freshness._every_fqn()) %}
        {% endif %}
        {% do dbt_freshness._look_before_building(upstream) %}
        {% do dbt_freshness._weigh_reports(upstream) %}
    {% endif %}
    {% if run.context.is_recording and not run.cache.sql.has_transactions %}
        {# Only dbt's clock dates a job's start there. Read second, it never makes that too late,
           and read after the observations, never earlier than those. #}
        {% set theirs = dbt_freshness._attempt(["select " ~ run.cache.sql.view_clock])[0].value %}
        {% do run.context.update(same_moment=theirs and (
            "cast('%s' as %s)" % (theirs, run.cache.sql.instant_type),
            modules.datetime.datetime.now(modules.pytz.utc),
        )) %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# `dbt clone` runs post-hooks, and no run-level ones. #}
{% macro _start_cloning() %}
    {% set run = dbt_freshness._run() %}
    {% if run.context.is_recording is none and dbt_freshness._is_enabled()
        and dbt_freshness._sql().supported and dbt_freshness._has_clock() %}
        {% do dbt_freshness._open_storage(install=false) %}
        {% do run.context.update(is_recording=run.context.can_write_ledger) %}
    {% endif %}
{% endmacro %}


{# Sources to observe that the selection does not lead to. `dbt retry` tells hooks no selection, so
   it observes all that are in use. A full run also covers the unused ones that have a limit. #}
{% macro _further_sources(is_whole_project) %}
    {% if selected_resources and not is_whole_project %} {{ return([]) }} {% endif %}
    {% set used = set([]) %}
    {% for node in graph.nodes.values() if node.resource_type != "test" %}
        {% do used.update(node.get("depends_on", {}).get("nodes", [])) %}
    {% endfor %}
    {% if not selected_resources %}
        {{ return(graph.sources | select("in", used) | list) }}
    {% endif %}

    {% set ids = [] %}
    {% set builds_more = selected_resources | map("replace", "model.dbt_freshness.", "", 1)
        | select("in", graph.nodes) | first %}
    {% for id, node in graph.sources.items()
        if builds_more and id not in used and dbt_freshness._settings(node).has_limit %}
        {% do ids.append(id) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{% macro _is_enabled() %}
    {{ return(
        var("dbt_freshness_enabled", true) | string | trim | lower
        not in ("false", "no", "off", "0")
    ) }}
{% endmacro %}
