{% test lateness_within(
    model, within=none, max_late_percent=none, percentile=none, lookback="7d"
) %}
    {% if execute %}
        {{ dbt_freshness._lag_within(
            dbt_freshness._tested_table(), model, "end_to_end",
            within, max_late_percent, percentile, lookback
        ) }}
    {% endif %}
{% endtest %}
