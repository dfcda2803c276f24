{# A source whose `filter` matches no row with a time is late, as it is to dbt. The whole table then
   says by how much. That is its age if the filter only asks for recent times. If it asks for more,
   such as one region, the source keeps its last age, or else is only known to be no fresher than
   the table: `is_upper_bound`. #}
{% macro _look_past_filter(measure) %}
    {% if measure.fault or measure.table.settings.basis or "ingestion" not in measure.clock
        or measure.is_empty == "true" or measure.has_future_rows == "true"
        or measure.unparsable_ingestion != "0" or measure.newest_event_at %}
        {{ return(none) }}
    {% endif %}

    {# The engine says whether the filter can do with just the column that holds the time. #}
    {% set probes = [] %}
    {% for name in modules.re.findall(
        '"[^"]+"|[^\\W\\d]\\w*', dbt_freshness._users_sql(measure.expressions.ingestion)
    ) | unique %}
        {% do probes.append(dbt_freshness._time_types(dbt_freshness._filtered({
            "relation": "(select %s from %s) as times" % (name, measure.relation),
            "filter": measure.filter,
        }), ["1"])) %}
    {% endfor %}
    {% set is_by_time = dbt_freshness._attempt(probes) | rejectattr("error") | list %}

    {% do measure.update(is_unmatched=true) %}
    {% if is_by_time or not measure.previous.fresh_at %}
        {% do measure.update(is_upper_bound=not is_by_time) %}
        {% set whole = dict(measure, filter=none) %}
        {% do dbt_freshness._read_times([whole]) %}
        {% for name in ["newest_ingested_at"]
            + (["newest_event_at", "oldest", "highwater_end"] if is_by_time else []) %}
            {% do measure.update({name: whole[name]}) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
