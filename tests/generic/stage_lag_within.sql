{% test stage_lag_within(model, stage=none, within=none, percentile=100, lookback="7d") %}
    {% if execute %}
        {{ dbt_freshness._lag_within(model, stage, within, none, percentile, lookback) }}
    {% endif %}
{% endtest %}
