{% macro as_of(timestamp, ingestion_time=none) %}
    {% if not execute or not timestamp %} {{ return("true") }} {% endif %}
    {% set settings = dbt_freshness._row_settings("as_of()", {"ingestion_time": ingestion_time}) %}
    {% set zone = settings.zones.ingestion_time %}
    {% set is_sql = modules.re.match("\\s*[^\\d\\s]", timestamp | string) %}
    {{ return("(%s <= %s)" % (
        dbt_freshness._any_instant(settings.ingestion_time, zone),
        dbt_freshness._any_instant(timestamp, zone) if is_sql
        else dbt_freshness._local_moment(timestamp, "the argument of as_of()", zone),
    )) }}
{% endmacro %}
