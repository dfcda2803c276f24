{% macro _window_history() %}
    {% set sql = dbt_freshness._sql() %}
    {{ return({
        "seen_until": dbt_freshness._now(),
        "lagged_at": "cast(null as %s)" % sql.instant_type,
        "is_catch_up": dbt_freshness._window_settings(model).catch_up is not none,
    }) }}
{% endmacro %}
