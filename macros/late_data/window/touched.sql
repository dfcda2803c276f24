{# The `touched_by` inputs, each as its settings with its `relation`. #}
{% macro _touching_inputs(touched_by, settings) %}
    {% if touched_by is none %} {{ return([]) }} {% endif %}
    {% if not settings.ingestion_time or settings.ingestion_time == settings.column %}
        {% do dbt_freshness._node_error(
            model,
            "uses touched_by, so it needs two time columns. Set freshness_window.column to its "
            ~ "event time, and freshness_ingestion_time to the newest ingestion time of each "
            ~ "row's inputs.",
        ) %}
    {% endif %}

    {% set inputs = [] %}
    {% set is_single = touched_by is string or touched_by.identifier %}
    {% for relation in ([touched_by] if is_single else touched_by) %}
        {% set node = dbt_freshness._parent_behind(model, relation) %}
        {% if not node %}
            {% do dbt_freshness._node_error(
                model,
                "has touched_by=%s. It takes a ref() or source(), or a list of them, " % relation
                ~ "and none may be ephemeral: make such a model a view.",
            ) %}
        {% endif %}
        {% set input = dbt_freshness._settings(node) %}
        {% if not (input.event_time and input.ingestion_time) %}
            {% do dbt_freshness._node_error(
                model,
                "is touched_by %s, whose time columns are unknown. " % node.unique_id
                ~ "Set freshness_event_time and freshness_ingestion_time in that input's meta.",
            ) %}
        {% endif %}
        {% do inputs.append(dict(input, relation=relation.render())) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{# Queries for the partitions of the rows that the inputs ingested `since`. A row with no
   ingestion time may be new, so it counts. Notes in `window` how far back the inputs reach. #}
{% macro _touched_labels(inputs, window, since) %}
    {% set queries, oldest = [], {"time": [], "ingested": []} %}
    {% for input in inputs %}
        {% set columns = dbt_freshness._time_columns(
            model, input.relation,
            {"time": input.event_time, "ingested": input.ingestion_time}, input.timezone,
        ) %}
        {% set event, ingested = columns.time, columns.ingested %}
        {% if event.kind != "zoned" and input.timezone != window.timezone %}
            {% do dbt_freshness._node_error(
                model,
                "cuts its partitions in %s, but the zone-less event time of %s is in %s. "
                % (window.timezone, input.relation, input.timezone)
                ~ "Give both the same freshness_timezone, or give the input a zoned column.",
            ) %}
        {% elif event.kind == "date" and window.grain == "hour" %}
            {% do window.update(grain="day") %}
        {% endif %}
        {% do queries.append("select %s from %s where %s or %s is null" % (
            dbt_freshness._partition_label(event.value, event.kind, window),
            input.relation,
            dbt_freshness._compare_time(ingested.value, ingested.kind, input.timezone, ">=", since),
            ingested.value,
        )) %}
        {% for name, column in columns.items() %}
            {% do oldest[name].append("(select %s from %s)" % (
                dbt_freshness._instant("min%s" % column.value, column.kind, input.timezone),
                input.relation,
            )) %}
        {% endfor %}
    {% endfor %}
    {% set least = dbt_freshness._sql().least %}
    {% do window.update(inputs_oldest={
        "time": least.format(oldest.time | join(", ")),
        "ingested": least.format(oldest.ingested | join(", ")),
    }) %}
    {{ return(queries) }}
{% endmacro %}
