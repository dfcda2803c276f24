{% macro is_late(event_time=none, ingestion_time=none) %}
    {% if not execute %} {{ return("true") }} {% endif %}
    {% set settings = dbt_freshness._row_settings(
        "is_late() or is_on_time()",
        {"event_time": event_time, "ingestion_time": ingestion_time, "late_after": none},
    ) %}
    {% set times = [] %}
    {% for name in ["event_time", "ingestion_time"] %}
        {% do times.append(
            dbt_freshness._any_instant(settings[name], settings.zones[name], end_of_day=true)
        ) %}
    {% endfor %}
    {# Never null, so that a row with a missing time still goes to exactly one side. #}
    {{ return("coalesce(%s > %d, false)" % (
        dbt_freshness._sql().seconds_between.format(*times), settings.late_after
    )) }}
{% endmacro %}
