{# The package's on-run-end: write the rows that had to wait, keep the history rolled up, and warn.
   Warnings come last, so that under `--warn-error` they fail a run whose models have been built. #}
{% macro _finish_run(results) %}
    {% if not execute %} {{ return("") }} {% endif %}
    {% set run = dbt_freshness._run() %}
    {% if run.outbox.new_views %}
        {# If this fails, the next run replaces them again. #}
        {% do dbt_freshness._try_statements(
            dbt_freshness._store("views", run.outbox.new_views), commit=true
        ) %}
    {% endif %}
    {% if run.context.is_recording and not run.context.is_trial %}
        {% do dbt_freshness._measure_after_run(results) %}
        {% if run.outbox.pending %} {% do dbt_freshness._write_pending(results) %} {% endif %}
        {% do dbt_freshness._observe(dbt_freshness._observed_views(run.cache.tables.values())) %}
    {% endif %}
    {% if run.outbox.window_builds %} {% do dbt_freshness._end_windowed_run(results) %} {% endif %}
    {% if run.context.is_recording and run.context.can_write_state %}
        {% do dbt_freshness._fill_partitions_of_run(results) %} {% do dbt_freshness._keep_up() %}
        {% do dbt_freshness._tell_of_undated_sources() %}
    {% endif %}
    {% if run.context.is_recording and (run.context.can_write_state or run.context.can_add_views) %}
        {% do dbt_freshness._register_views_as_built() %}
    {% endif %}
    {% do dbt_freshness._show_warnings() %}
    {{ return("") }}
{% endmacro %}


{# The run's start took it that the views with new code would be built, and some may have failed.
   A trial registers nothing at its start, but other views may read one that it has cut down. #}
{% macro _register_views_as_built() %}
    {% set run = dbt_freshness._run() %}
    {% set ids = run.cache.repointed.values() | select("in", run.context.building) | list %}
    {% if run.context.is_trial %}
        {% set views = run.cache.tables.values() | selectattr("is_view") | map(attribute="node.unique_id")
            | select("in", run.cache.recorded) | list %}
        {% set ids = views and dbt_freshness._views_on(views) | reject("in", run.context.building) | list %}
    {% endif %}
    {% if ids %}
        {% do run.context.update(building=set([])) %}
        {% do run.cache.update(found={}, repointed={}) %}
        {% do dbt_freshness._prepare(dbt_freshness._plan(ids)) %}
    {% endif %}
{% endmacro %}


{# Said once, by the run that first finds a table held up. It is no warning: `--warn-error` would
   fail a project for lacking what dbt does not ask for. #}
{% macro _tell_of_undated_sources() %}
    {% set run, news = dbt_freshness._run(), [] %}
    {% for fqn, state in run.cache.built.items()
        if state.basis == "unknown" and run.cache.found.get(fqn, {}).get("basis") != "unknown" %}
        {% do news.append(fqn) %}
    {% endfor %}
    {% if not news %} {{ return(none) }} {% endif %}

    {% set rows = dbt_freshness._rows_or_none(
        dbt_freshness._sql().tune_heavy_queries
        ~ "select fqn, %s, unknown_parents, problem from (%s) as verdicts where fresh_at is null"
        % (dbt_freshness._list_item("fqn"), dbt_freshness._current())
    ) or [] %}
    {% set held_up = (rows | map(attribute="unknown_parents") | select | join(",")).split(",") %}
    {% for fqn, item, _, problem in rows | sort(attribute="fqn") if problem and item in held_up %}
        {% set count = held_up.count(item) %}
        {% do log("dbt_freshness: %s holds up %d table%s: %s" % (
            fqn, count, "s" if count > 1 else "", problem
        ), info=true) %}
    {% endfor %}
{% endmacro %}


{% macro _show_warnings() %}
    {% set run = dbt_freshness._run() %}
    {% for error, fqns in run.outbox.unrecorded.items() %}
        {% do run.outbox.warnings.append((
            "the build of {1} was not recorded ({2}). It ages until its next build."
            if fqns | length == 1
            else "{0} builds, from {1} on, were not recorded ({2}). They age until their next."
        ).format(fqns | length, fqns[0], error) ~ (
            "" if run.context.ledger_catalog else " Drop any key or check on the ledger that refuses them."
        )) %}
    {% endfor %}
    {% for warning in run.outbox.warnings | unique(case_sensitive=true) %}
        {% do exceptions.warn("dbt_freshness: " ~ warning) %}
    {% endfor %}
{% endmacro %}
