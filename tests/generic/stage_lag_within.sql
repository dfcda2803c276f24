{% test stage_lag_within(model, stage=none, within=none, percentile=100, lookback="7d") %}
    {% if execute %}
        {{ dbt_freshness._lag_within(
            dbt_freshness._tested_table(), model, stage, within, none, percentile, lookback
        ) }}
    {% endif %}
{% endtest %}
