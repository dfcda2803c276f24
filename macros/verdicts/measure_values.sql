{# Each measure in seconds at a moment. A time slightly ahead of the clock gives 0. #}
{% macro _measure_values(moment, prefix="") %}
    {% set values = {} %}
    {% for measure, (earlier, later) in {
        "data_age": ("fresh_at", moment),
        "freshness": ("newest_event_at", moment),
        "staleness": ("last_loaded_at", moment),
        "ingestion_delay": ("newest_event_at", prefix ~ "newest_ingested_at"),
    }.items() %}
        {% do values.update(
            {
                measure: "case when %s > %s then 0 else %s end"
                % (
                    prefix ~ earlier,
                    later,
                    dbt_freshness._sql().seconds_between.format(prefix ~ earlier, later),
                )
            }
        ) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}
