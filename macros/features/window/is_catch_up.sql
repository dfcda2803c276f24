{% macro is_catch_up() %}
    {# True while dbt parses, so that it finds the refs inside `if is_catch_up()`. #}
    {% if not execute or model.resource_type != "model" %} {{ return(true) }} {% endif %}
    {% set build = dbt_freshness._window_build() %}
    {% if "is_partial" in build %} {{ return(not build.is_partial) }}
    {% elif var("dbt_freshness_all_history", false) or not dbt_freshness._is_incremental() %}
        {{ return(true) }}
    {% elif not dbt_freshness._window_settings(model).catch_up %}
        {% do dbt_freshness._node_error(
            model,
            "calls is_catch_up(), but would never catch up. Set freshness_window.catch_up, "
            ~ "such as {every: 7d, lookback: 30d}.",
        ) %}
    {% endif %}
    {% do build.update(dbt_freshness._window_history()) %}
    {% do build.update(
        is_partial=not (build.is_catch_up or var("dbt_freshness_backfill_from", none))
    ) %}
    {{ return(not build.is_partial) }}
{% endmacro %}
