{# dbt runs an incremental model into a temporary table before it calls the strategy, which has no
   use for those rows. So this is false there, and the strategy makes it true again. #}
{% macro in_window(column=none, touched_by=none) %}
    {% if not execute or model.resource_type != "model" %} {{ return("true") }} {% endif %}
    {% set materialized = model.config.materialized %}
    {% if materialized == "ephemeral" %}
        {% do dbt_freshness._node_error(
            model,
            "is ephemeral, so it has no window. Call in_window() in the incremental model that "
            ~ "reads it.",
        ) %}
    {% elif materialized != "incremental" %} {{ return("true") }}
    {% elif not dbt_freshness._is_windowed(model) %}
        {% do dbt_freshness._node_error(
            model,
            "calls in_window() with another incremental strategy, which would double or lose rows. "
            ~ "Set incremental_strategy='insert_overwrite_window'.",
        ) %}
    {% endif %}

    {# A wrong setting fails the first build, and not only the second. #}
    {% set settings = dbt_freshness._window_settings(model) %}
    {% set build = dbt_freshness._window_build() %}
    {% do build.touched_by.update(dbt_freshness._touching_inputs(touched_by, settings)) %}
    {% if column %} {% do build.update(input_column=column) %} {% endif %}
    {% set is_run = flags.WHICH in ["run", "build", "retry"] %}
    {{ return(dbt_freshness._no_rows() if is_run and dbt_freshness._is_incremental() else "true") }}
{% endmacro %}


{# As dbt's `is_incremental()`, which we leave uncalled so that a model's own call can be seen. #}
{% macro _is_incremental() %}
    {{ return(
        model.config.materialized == "incremental"
        and (load_cached_relation(this) or {}).is_table and not should_full_refresh()
    ) }}
{% endmacro %}
