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
    {# dbt takes the columns to add and drop from that table, and a PIVOT of no rows has none. #}
    {% set needs_rows = dbt_freshness._sql().has_pivot
        and model.config.on_schema_change not in [none, "ignore"] %}
    {% set is_building = flags.WHICH in ["run", "build", "retry"] and is_incremental() %}
    {{ return(dbt_freshness._window_marker() if is_building and not needs_rows else "true") }}
{% endmacro %}


{% macro _window_marker() %}
    {{ return("(/* dbt_freshness makes this true */ false)") }}
{% endmacro %}
