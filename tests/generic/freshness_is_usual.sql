{% test freshness_is_usual(model, history="13w", timezone=none) %}
    {{ config(fail_calc="cast(coalesce(sum(failures), 0) as bigint)") }}
    {% if execute %} {{ dbt_freshness._unusual_ages(history, timezone) }} {% endif %}
{% endtest %}
