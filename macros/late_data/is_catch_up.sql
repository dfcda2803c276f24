{% macro is_catch_up() %}
    {# True while dbt parses, so that it finds the refs inside `if is_catch_up()`. #}
    {% if not execute or model.resource_type != "model" or dbt_freshness._is_full_build() %}
        {{ return(true) }}
    {% endif %}
    {% if not dbt_freshness._window_settings(model).catch_up %}
        {% do dbt_freshness._node_error(
            model,
            "calls is_catch_up(), but would never catch up. Set freshness_window.catch_up, "
            ~ "such as {every: 7d, lookback: 30d}.",
        ) %}
    {% endif %}
    {% set build = dbt_freshness._window_build() %}
    {% set is_partial = not (build.is_catch_up or var("dbt_freshness_backfill_from", none)) %}
    {% do build.update(is_partial=is_partial) %}
    {{ return(not is_partial) }}
{% endmacro %}
