{# The package's on-run-start: ready the storage, register what is selected, observe sources. #}
{% macro _start_run() %}
    {% if not execute or flags.WHICH not in ("run", "build", "seed", "snapshot", "retry")
        or not dbt_freshness._is_enabled() or not dbt_freshness._has_clock() %}
        {{ return("") }}
    {% endif %}
    {% set run = dbt_freshness._run() %}
    {% set context = run.context %}
    {% if not dbt_freshness._is_supported() %}
        {% do run.outbox.warnings.append(
            "this target's adapter is not supported, so this run is not recorded."
            ~ " Set the var dbt_freshness_enabled to false for this target."
        ) %}
        {{ return("") }}
    {% endif %}

    {% set is_whole_project = "model.dbt_freshness.freshness_current" in selected_resources %}
    {% set upstream = dbt_freshness._plan(selected_resources | list + (
        dbt_freshness._further_sources() if is_whole_project or not selected_resources else []
    )) %}
    {% do context.building.update(selected_resources) %}
    {% if flags.EMPTY or context.is_sample %}
        {# Users' models may read the views, so those that do not exist yet are made. #}
        {% do dbt_freshness._open_storage(install=is_whole_project) %}
        {% do dbt_freshness._doubt_early_builds() if context.was_migrated %}
        {% do context.update(
            is_trial=true,
            is_recording=context.can_write_ledger,
            can_add_views=context.can_write_state,
            can_write_state=false,
        ) %}
        {{ return("") }}
    {% endif %}

    {# dbt 2 has `defer` on even where there is no state to defer to. #}
    {% set defers = invocation_args_dict.get("defer")
        and graph.nodes.values() | selectattr("defer_relation") | list | length > 0 %}
    {% do context.update(wants_state=not defers or dbt_freshness._selects_package()) %}
    {% do dbt_freshness._prepare(none if is_whole_project else upstream, may_widen=not defers) %}
    {% do context.update(is_recording=context.can_write_ledger) %}
    {% if not context.is_recording %} {{ return("") }} {% endif %}

    {% set sources = upstream | selectattr("is_source") | list %}
    {% do dbt_freshness._observe(sources) %}
    {% set grouped = sources | selectattr("settings.group_by") | list %}
    {% do dbt_freshness._record_checks(grouped) if grouped %}
    {% do dbt_freshness._look_at(sources | map(attribute="fqn"), again=true) %}
    {% if not selected_resources %}
        {% do dbt_freshness._look_at(dbt_freshness._every_fqn()) %}
    {% endif %}
    {% do dbt_freshness._look_before_building(upstream) %}
    {% set states = run.cache.found.values() | list %}
    {% if context.was_migrated or states | selectattr("holds_rows") | selectattr("unknown_parents")
        | rejectattr("basis", "eq", "unknown") | list %}
        {% do dbt_freshness._doubt_early_builds() %}
    {% endif %}
    {% if states | selectattr("reported_fresh_at") | list %}
        {% do dbt_freshness._weigh_reports(upstream) %}
    {% endif %}
    {# Last, so that no job seems to have begun before what it inherits was observed. #}
    {% do context.update(same_moment=dbt_freshness._compare_clocks()) %}
    {{ return("") }}
{% endmacro %}


{# Sources to observe that the selection does not lead to. `dbt retry` tells hooks no selection, so
   it observes all that are in use. A full run also covers the unused ones that have a limit. #}
{% macro _further_sources() %}
    {% set used = set([]) %}
    {% for node in graph.nodes.values() if node.resource_type != "test" %}
        {% do used.update(node.get("depends_on", {}).get("nodes", [])) %}
    {% endfor %}
    {% if not selected_resources %}
        {{ return(graph.sources | select("in", used) | list) }}
    {% endif %}

    {% set ids = [] %}
    {% set builds_more = selected_resources | map("replace", "model.dbt_freshness.", "")
        | select("in", graph.nodes) | list %}
    {% for id, node in graph.sources.items()
        if builds_more and id not in used and dbt_freshness._settings(node).has_limit %}
        {% do ids.append(id) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{# Whether the run builds one of the package's views, or a table that has one of its tests. #}
{% macro _selects_package() %}
    {% set selected = set(selected_resources) %}
    {% for id, node in graph.nodes.items() if node.package_name == "dbt_freshness"
        or (node.get("test_metadata") or {}).get("namespace") == "dbt_freshness" %}
        {% if id in selected or node.depends_on.nodes | select("in", selected) | list %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# Every table's fqn, here and where it may be deferred to, without reading any node's settings. #}
{% macro _every_fqn() %}
    {% set fqns = [] %}
    {% for node in graph.nodes.values() | list + graph.sources.values() | list
        if node.resource_type in ("source", "model", "snapshot") %}
        {% for place in [node, node.get("defer_relation")] | select %}
            {% do fqns.append(dbt_freshness._names(place).fqn) %}
        {% endfor %}
    {% endfor %}
    {{ return(fqns) }}
{% endmacro %}


{% macro _is_enabled() %}
    {{ return(
        var("dbt_freshness_enabled", true) | string | trim | lower
        not in ("false", "no", "off", "0")
    ) }}
{% endmacro %}
