{# Make the table equal to what a full build would give, or fail before anything is written. #}
{% macro insert_overwrite_window(arg_dict) %}
    {% set build, target, nothing = (
        dbt_freshness._window_build(), arg_dict.target_relation, "select 1 where false"
    ) %}
    {% do build.update(is_incremental=true) %}
    {% if flags.EMPTY or dbt_freshness._run().context.is_sample %} {{ return(nothing) }} {% endif %}
    {% if model.language != "sql" or not dbt_freshness._is_supported() %}
        {% do dbt_freshness._node_error(
            model,
            "uses insert_overwrite_window, which takes SQL models on DuckDB, Postgres and Trino. "
            ~ "Nothing was changed. Choose another strategy.",
        ) %}
    {% endif %}
    {% set query = dbt_freshness._full_query() %}

    {# A second run waits here, so it cannot put an older reading of the inputs over a newer one. #}
    {% set hold = adapter.dispatch("_hold_table", "dbt_freshness")(target) %}
    {% if hold.error %}
        {% do dbt_freshness._node_error(
            model, "uses insert_overwrite_window, but %s. Nothing was changed." % hold.error
        ) %}
    {% endif %}
    {% if "is_catch_up" not in build %}
        {% do build.update(dbt_freshness._window_history()) %}
    {% endif %}
    {% set window = dbt_freshness._open_window(target, query, build) %}
    {% set names = arg_dict.dest_columns | map(attribute="name") | list %}
    {% set pair = dbt_freshness._pair(model, target, window, query, names, build.scratch) %}

    {% set changes = dbt_freshness._find_changes(pair, build, hold) %}
    {% set write = nothing %}
    {% if changes.days %}
        {% if build.is_partial %}
            {% do changes.update(rows=dbt_freshness._additions(pair, changes), by_slice=none) %}
        {% endif %}
        {% set by_key = dbt_freshness._old_copies(pair, changes, arg_dict.incremental_predicates) %}
        {% do dbt_freshness._refuse_missing_rows(pair, changes) if not build.is_partial %}
        {% do build.update(
            restatements=build.next_state and dbt_freshness._restatements(pair, changes, by_key)
        ) %}
        {% set write = adapter.dispatch("_replace_rows", "dbt_freshness")(
            target, pair.quoted, changes.rows, changes.by_slice, by_key, hold
        ) %}
    {% endif %}

    {% set state = dbt_freshness._with_the_build(dbt_freshness._remember_windows([build])) %}
    {% do build.update(is_held=state is none) %}
    {{ return(
        hold.get("opening", "")
        ~ (state or "")
        ~ write
        ~ dbt_freshness._keep_fingerprints(pair, changes, hold)
        ~ hold.ending
    ) }}
{% endmacro %}
