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
    {% elif model.config.incremental_strategy != "insert_overwrite_window" %}
        {% do dbt_freshness._node_error(
            model,
            "calls in_window() with another incremental strategy, which would double or lose rows. "
            ~ "Set incremental_strategy='insert_overwrite_window'.",
        ) %}
    {% endif %}

    {# A wrong setting fails the first build, and not only the second. #}
    {% set settings = dbt_freshness._window_settings(model) %}
    {% set inputs = dbt_freshness._touching_inputs(touched_by, settings) %}
    {% if dbt_freshness._is_full_build() %} {{ return("true") }} {% endif %}

    {# Every call in the model, and then the overwrite, uses the one window. #}
    {% set build = dbt_freshness._window_build() %}
    {% set input_names = inputs | map(attribute="relation") | sort %}
    {% if "window" not in build %}
        {% do build.update(window=dbt_freshness._open_window(inputs), input_names=input_names) %}
    {% elif inputs and input_names != build.input_names %}
        {% do dbt_freshness._node_error(
            model,
            "calls in_window() with different touched_by inputs, but has only one window. Give "
            ~ "every call the same list, such as touched_by=[ref('a'), ref('b')].",
        ) %}
    {% endif %}

    {% set window = build.window %}
    {% do build.setdefault("input_columns", []).append(column or window.column) %}
    {% set value = "(%s)" % (column or window.column) %}
    {% if window.time.is_text %}
        {% set value = "(%s)" % dbt_freshness._instant(value, "text", window.timezone) %}
    {% endif %}
    {# Text would compare letter by letter and drop rows. The comparison with a date is never
       evaluated, but makes the engine refuse such a column. #}
    {{ return("(/* dbt_freshness window */ (true or %s > date '2000-01-01') and %s)" % (
        value, dbt_freshness._in_partitions(value, window.partitions)
    )) }}
{% endmacro %}
