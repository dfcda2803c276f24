{% macro insert_overwrite_window(arg_dict) %}
    {% if "/* dbt_freshness window */" not in model.compiled_code %}
        {% do dbt_freshness._node_error(
            model,
            "uses insert_overwrite_window, but its SQL has no window. Nothing was changed. "
            ~ "Filter the query with dbt_freshness.in_window().",
        ) %}
    {% endif %}
    {% set nothing = "select 1 where false" %}
    {% if flags.EMPTY or invocation_args_dict.get("sample") %} {{ return(nothing) }} {% endif %}

    {# A pre-hook outside the transaction commits, which releases the lock of `in_window()`. #}
    {% do dbt_freshness._lock_against_other_runs() %}
    {% set build = dbt_freshness._window_build() %}
    {% do dbt_freshness._refuse_days_of_another_zone(build.window, build.input_columns) %}
    {# dbt-trino keeps the result under a name that another run of the model may have taken over. #}
    {% set has_transactions = dbt_freshness._sql().has_transactions %}
    {% set overwrite = dbt_freshness._new_overwrite(
        model, arg_dict.target_relation, build.window,
        arg_dict.temp_relation if has_transactions else "(\n%s\n)" % model.compiled_code,
        arg_dict.dest_columns | map(attribute="name") | list,
    ) %}
    {% do overwrite.update(is_partial=build.get("is_partial", false), scratch=build.scratch) %}
    {% if not has_transactions %}
        {% do overwrite.update(is_undisturbed=dbt_freshness._is_undisturbed(overwrite)) %}
        {% set query = "select * from " ~ overwrite.returned %}
        {% do overwrite.update(returned=dbt_freshness._stash(overwrite, "result", query)) %}
    {% endif %}

    {% set result = dbt_freshness._inspect_result(overwrite) %}
    {% if not result %} {{ return(nothing) }} {% endif %}
    {% set changes = dbt_freshness._find_changes(overwrite, result) %}
    {% if changes.has_first %}
        {% do dbt_freshness._refuse_cut_period(overwrite, result.oldest, build.input_columns) %}
    {% endif %}
    {% if changes.kept_rows and not overwrite.is_partial %}
        {% do exceptions.warn(
            "dbt_freshness: %s keeps %d stored row(s) in its window that its inputs no longer "
            % (model.unique_id, changes.kept_rows)
            ~ "reach back to. If an input keeps only recent rows, shorten "
            ~ "freshness_window.lookback. If they were deleted on purpose, run with --full-refresh."
        ) %}
    {% endif %}

    {% set old_copies = changes.condition and dbt_freshness._find_old_copies(
        overwrite, changes.condition, arg_dict.incremental_predicates
    ) %}
    {% if changes.condition and build.next_state %}
        {% set reason = "backfill" if var("dbt_freshness_backfill_from", none)
            else "catch_up" if build.is_catch_up else "window" %}
        {% set restatements = dbt_freshness._restatements(overwrite, old_copies, reason) %}
        {% do build.update(restatements=restatements) %}
    {% endif %}
    {% do build.update(is_loaded=true) %}
    {{ return(
        (dbt_freshness._remember_windows([build]) if has_transactions else "")
        ~ (dbt_freshness._replace_rows(overwrite, changes, old_copies) if changes.condition
            else nothing)
    ) }}
{% endmacro %}
