{% test no_missed_rows(
    model, input=none, column=none, input_where=none, row_count=none, key=none
) %}
    {{ config(fail_calc="cast(coalesce(sum(missed_rows), 0) as bigint)") }}
    {% if execute %}
        {{ dbt_freshness._missed_rows(
            dbt_freshness._tested_table().node, model, input, column, input_where, row_count, key
        ) }}
    {% endif %}
{% endtest %}
