{% test freshness_is_usual(model, history="13w", timezone=none) %}
    {{ config(fail_calc="cast(coalesce(sum(failures), 0) as bigint)") }}
    {% if execute %}
        {{ dbt_freshness._findings(
            dbt_freshness._unusual_ages(dbt_freshness._tested_table(), history, timezone)
            if dbt_freshness._is_enabled() else [],
            dict.fromkeys(
                ["data_age_seconds", "usual_age_seconds", "tolerance_seconds"], "double precision"
            ),
        ) }}
    {% endif %}
{% endtest %}
