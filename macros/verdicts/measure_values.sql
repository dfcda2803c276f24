{# Each measure in seconds at a moment. A time slightly ahead of the clock gives 0. #}
{% macro _measure_values(moment, prefix="") %}
    {% set values = {} %}
    {% for measure, earlier, later in [
        ("data_age", prefix ~ "fresh_at", moment),
        ("freshness", prefix ~ "newest_event_at", moment),
        ("staleness", prefix ~ "last_loaded_at", moment),
        ("ingestion_delay", prefix ~ "newest_event_at", prefix ~ "newest_ingested_at"),
    ] %}
        {% set seconds %}
            case
                when {{ earlier }} > {{ later }} then 0
                else {{ dbt_freshness._sql().seconds_between.format(earlier, later) }}
            end
        {% endset %}
        {% do values.update({measure: seconds}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}
