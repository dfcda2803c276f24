{# The package's on-run-end: write the rows that had to wait, keep the history rolled up, and warn.
   Warnings come last, so that under `--warn-error` they fail a run whose models have been built. #}
{% macro _finish_run(results) %}
    {% if not execute %} {{ return("") }} {% endif %}
    {% set run = dbt_freshness._run() %}
    {% set context, outbox = run.context, run.outbox %}
    {% if outbox.new_views %}
        {# If this fails, the next run replaces them again. #}
        {% do dbt_freshness._try_statements(
            dbt_freshness._store("views", outbox.new_views), commit=true
        ) %}
    {% endif %}
    {# On dbt 2, a build that logged a warning has the status `warn`. #}
    {% set succeeded = set(
        results | selectattr("status", "in", ("success", "warn"))
        | map(attribute="node.unique_id") | list
    ) %}
    {% if context.is_recording and not context.is_trial %}
        {% do dbt_freshness._finish_builds(run, succeeded) %}
    {% endif %}
    {% if outbox.window_builds %} {% do dbt_freshness._end_windowed_run(results) %} {% endif %}
    {% if context.is_recording and context.can_write_state %}
        {% if context.stored.has_failures
            or results | selectattr("status", "in", ("error", "fail", "partial success")) | list %}
            {% do dbt_freshness._record_failures(results) %}
        {% endif %}
        {% do dbt_freshness._check_tables_of_run(succeeded) %} {% do dbt_freshness._keep_up() %}
        {% if run.cache.built.values() | selectattr("basis", "eq", "unknown") | list %}
            {% do dbt_freshness._tell_of_undated_sources() %}
        {% endif %}
    {% endif %}
    {% if context.is_recording and (context.can_write_state or context.can_add_views)
        and (run.cache.repointed or context.is_trial) %}
        {% do dbt_freshness._register_views_as_built() %}
    {% endif %}
    {% if outbox.warnings or outbox.unrecorded %}
        {% do dbt_freshness._show_warnings() %}
    {% endif %}
    {{ return("") }}
{% endmacro %}


{# What the hooks have left to do: future times, groups, held rows, and the rows of views. #}
{% macro _finish_builds(run, succeeded) %}
    {% set grouped = [] %}
    {% for id in run.cache.recorded if id in succeeded %}
        {% set table = run.cache.tables[id] %}
        {% if run.cache.is_committed.get(id) is false %}
            {% do run.outbox.warnings.append(
                "the build of " ~ table.fqn ~ " was not recorded, because its materialization"
                ~ " does not end with run_hooks(post_hooks, inside_transaction=false). Add that."
            ) %}
        {% elif table.settings.group_by and not table.is_view %} {% do grouped.append(table) %}
        {% endif %}
    {% endfor %}
    {% do dbt_freshness._store_future_times() %}
    {% for reading in dbt_freshness._readings(grouped, dbt_freshness._now()) if reading.clock %}
        {% do dbt_freshness._measure_groups(reading) %}
    {% endfor %}
    {% if run.outbox.pending %} {% do dbt_freshness._write_pending(succeeded) %} {% endif %}
    {% do dbt_freshness._observe(dbt_freshness._observed_views(run.cache.tables.values())) %}
{% endmacro %}


{# The run's start took it that the views with new code would be built, and dated as before.
   A trial registers nothing at its start, but other views may read one that it has cut down. #}
{% macro _register_views_as_built() %}
    {% set run = dbt_freshness._run() %}
    {% set building = run.context.building %}
    {% set views = run.cache.tables.values() | selectattr("is_view")
        | map(attribute="node.unique_id") | select("in", run.cache.recorded) | list
        if run.context.is_trial else run.cache.repointed.values() | select("in", building) | list %}
    {% set ids = views and dbt_freshness._views_on(views)
        | reject("in", building if run.context.is_trial else []) | list %}
    {% if ids %}
        {% do run.context.update(building=set([])) %}
        {% do run.cache.update(found={}, repointed={}) %}
        {% do dbt_freshness._prepare(dbt_freshness._plan(ids)) %}
    {% endif %}
{% endmacro %}


{# Said once, by the run that first finds a table held up. It is no warning: `--warn-error` would
   fail a project for lacking what dbt does not ask for. #}
{% macro _tell_of_undated_sources() %}
    {% set cache, news = dbt_freshness._run().cache, [] %}
    {% for fqn, state in cache.built.items()
        if state.basis == "unknown" and cache.found.get(fqn, {}).get("basis") != "unknown" %}
        {% do news.append(fqn) %}
    {% endfor %}
    {% if not news %} {{ return(none) }} {% endif %}

    {% set query %}
        {{ dbt_freshness._sql().tune_heavy_queries }}
        select fqn, {{ dbt_freshness._list_item("fqn") }} as item, unknown_parents, problem
        from ({{ dbt_freshness._current() }}) as verdicts
        where fresh_at is null
    {% endset %}
    {% set rows = dbt_freshness._rows_or_none(query) or [] %}
    {% set held_up = (rows | map(attribute="unknown_parents") | select | join(",")).split(",") %}
    {% for row in rows | sort(attribute="fqn") if row.problem and row.item in held_up %}
        {% set count = held_up | select("eq", row.item) | list | length %}
        {% do log(
            "dbt_freshness: " ~ row.fqn ~ " holds up " ~ count
            ~ (" tables: " if count > 1 else " table: ") ~ row.problem,
            info=true,
        ) %}
    {% endfor %}
{% endmacro %}


{% macro _show_warnings() %}
    {% set run = dbt_freshness._run() %}
    {% set remedy = "" if run.context.ledger_catalog
        else " Drop any key or check on the ledger that refuses them." %}
    {% for error, fqns in run.outbox.unrecorded.items() %}
        {% do run.outbox.warnings.append((
            "the build of {1} was not recorded ({2}). It ages until its next build."
            if fqns | length == 1
            else "{0} builds, from {1} on, were not recorded ({2}). They age until their next."
        ).format(fqns | length, fqns[0], error) ~ remedy) %}
    {% endfor %}
    {% for warning in run.outbox.warnings | unique(case_sensitive=true) %}
        {% do exceptions.warn("dbt_freshness: " ~ warning) %}
    {% endfor %}
{% endmacro %}
