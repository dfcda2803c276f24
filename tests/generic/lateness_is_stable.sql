{% test lateness_is_stable(model, period="1d", history="4w", direction="both") %}
    {{ config(fail_calc="cast(coalesce(sum(failures), 0) as bigint)") }}
    {% if execute %}
        {{ dbt_freshness._findings(
            [dbt_freshness._lateness_shifts(
                dbt_freshness._tested_table(), model, period, history, direction
            )],
            {
                "measure": "varchar", "value": "double precision",
                "usual": "double precision", "tolerance": "double precision",
            },
        ) }}
    {% endif %}
{% endtest %}
