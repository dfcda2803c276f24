{# `cast(event_at as date)` makes days in the connection's zone. If the window cuts them in another,
   its first day comes back incomplete, looks like any other, and would replace the complete one. #}
{% macro _refuse_days_of_the_connection(window, input_columns) %}
    {% if window.time.kind == "zoned" or modules.re.search("(?i)time ?zone", model.compiled_code) %}
        {{ return(none) }}
    {% endif %}
    {% set sql, seasons = dbt_freshness._sql(), [] %}
    {% for days in [0, 182] %}
        {% set instant = sql.plus_seconds.format(dbt_freshness._now(), -days * 86400) %}
        {% do seasons.append("cast(%s as timestamp) <> %s" % (
            instant, dbt_freshness._wall_time(instant, "zoned", window)
        )) %}
    {% endfor %}
    {% if not dbt_freshness._fetch("select 1 where " ~ seasons | join(" or ")) %}
        {{ return(none) }}
    {% endif %}

    {% set probes = [] %}
    {% for unique_id in model.depends_on.nodes %}
        {% set parent = dbt_freshness._table({"unique_id": unique_id}) %}
        {% for table in (parent.parents | map(attribute="table") if parent.is_ephemeral else [parent]) %}
            {% for column in input_columns %}
                {% set unqualified = modules.re.sub("^\\w+\\.", "", column) %}
                {% do probes.append(dbt_freshness._time_types(table.relation, [unqualified])) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% for probe in dbt_freshness._attempt(probes)
        if dbt_freshness._time_kind(probe.value or "") == "zoned" %}
        {% do dbt_freshness._late_data_error(
            model,
            "makes %s from a zoned time in the connection's time zone, but its window is cut in %s. "
            % (window.column, window.timezone)
            ~ "Nothing was changed. Convert with `at time zone '%s'` and run with " % window.timezone
            ~ "--full-refresh, or set freshness_timezone to the connection's zone.",
        ) %}
    {% endfor %}
{% endmacro %}
