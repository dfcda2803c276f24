{# What the model's macros, its strategy and the hooks share about one build. `_window_history`
   adds to it, and so do:

     is_partial       the query leaves out what only a catch-up reads
     input_column     the column that `in_window()` names
     is_incremental   dbt has called the strategy
     is_held          its state waits for the end of the run, for want of a transaction. Only then
                      is it known which overwrites have committed
     restatements     rows for the log of changed partitions
     history_seconds  what comparing the older partitions cost #}
{% macro _window_build() %}
    {{ return(dbt_freshness._run().outbox.window_builds.setdefault(
        model.unique_id, {"touched_by": {}, "scratch": []}
    )) }}
{% endmacro %}


{# For the hook `record()`, since dbt calls no strategy on a full build. Returns statements. #}
{% macro _end_windowed_build(began) %}
    {% set build, statements = dbt_freshness._window_build(), "" %}
    {% if not build.is_incremental %}
        {% do build.update(dbt_freshness._window_history(began)) %}
        {% if build.next_state %}
            {% do dbt_freshness._watch_inputs(dbt_freshness._window_settings(model), build) %}
        {% endif %}
        {% set state = dbt_freshness._remember_windows([build]) %}
        {% set statements = dbt_freshness._with_the_build(state) %}
        {% do build.update(is_held=statements is none) %}
    {% endif %}
    {% do dbt_freshness._drop_scratch(build.scratch) %}

    {# An input's first position cannot be held: with none to fall back on, a crash would hide
       that it lags. Inserts collide less than merges, so one is tried first. #}
    {% set marks = [{"next_state": build.next_state}] %}
    {% if build.is_held and build.has_new_mark and (
        not build.is_first
        or dbt_freshness._try_statements(dbt_freshness._remember_windows(marks, are_new=true))
    ) %}
        {% do dbt_freshness._try_statements(dbt_freshness._remember_windows(marks)) %}
    {% endif %}
    {{ return(statements or "") }}
{% endmacro %}


{# For on-run-end: store what was held, note which builds failed, and advise on the slow ones. #}
{% macro _end_windowed_run(results) %}
    {% set run, held, failed, slow, schemas = dbt_freshness._run(), [], [], [], [] %}
    {% set too_slow = dbt_freshness._project_var(
        "dbt_freshness_slow_comparison", dbt_freshness._duration_seconds, "30s"
    ) %}
    {% for result in results if result.node.unique_id in run.outbox.window_builds %}
        {% set node = graph.nodes[result.node.unique_id] %}
        {% set build = run.outbox.window_builds[node.unique_id] %}
        {% set fqn = dbt_freshness._names(node).fqn %}
        {% do dbt_freshness._drop_scratch(build.scratch) %}
        {% do schemas.append((node.database, node.schema)) %}
        {% if result.status == "error" %} {% do failed.append(fqn) %}
        {% elif build.is_held %} {% do held.append(build) %}
        {% endif %}

        {% set seconds = build.get("history_seconds", 0) %}
        {% if seconds > [too_slow, result.execution_time / 2] | max and not build.was_advised %}
            {% do slow.append(fqn) %}
            {% do log(
                "dbt_freshness: %s spent %d of its %d s comparing older partitions. Set "
                % (node.unique_id, seconds | round, result.execution_time | round)
                ~ "freshness_window.final_after to bound that; `dbt-freshness suggest` sizes it.",
                info=true,
            ) %}
        {% endif %}
    {% endfor %}

    {% set statements %}
        {{ dbt_freshness._remember_windows(held) }}
        {{ dbt_freshness._flag_windows("has_failed", failed) }}
        {{ dbt_freshness._flag_windows("was_advised", slow) }}
    {% endset %}
    {% set error = run.context.can_write_state and statements | trim
        and dbt_freshness._try_statements(statements, commit=true) %}
    {% if error %}
        {% do run.outbox.warnings.append(
            "the windows and restatements of this run were not stored (%s)." % error
            ~ " The next windows are wider for it."
        ) %}
    {% endif %}
    {% for schema in schemas | unique %} {% do dbt_freshness._clear_scratch(schema) %} {% endfor %}
{% endmacro %}
