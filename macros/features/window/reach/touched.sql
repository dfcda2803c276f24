{# The settings of each `touched_by` input, by its relation. #}
{% macro _touching_inputs(touched_by, settings) %}
    {% if touched_by is none %} {{ return({}) }} {% endif %}
    {% if not settings.ingestion_time or settings.ingestion_time == settings.column %}
        {% do dbt_freshness._node_error(
            model,
            "uses touched_by, so it needs two time columns. Set freshness_window.column to its "
            ~ "event time, and freshness_ingestion_time to the newest ingestion time of each "
            ~ "row's inputs.",
        ) %}
    {% endif %}

    {% set inputs = {} %}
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
        {% set input = dbt_freshness._settings(
            dbt_freshness._with_passed_times(node), ["timezone", "event_time", "ingestion_time"]
        ) %}
        {% if not (input.event_time and input.ingestion_time) %}
            {% do dbt_freshness._node_error(
                model,
                "is touched_by %s, whose time columns are unknown. " % node.unique_id
                ~ "Set freshness_event_time and freshness_ingestion_time in that input's meta.",
            ) %}
        {% endif %}
        {% do inputs.update({relation.render(): input}) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{# The ranges of partitions, from `floor` on, that the inputs' newly ingested rows belong to.
   A row with no ingestion time may be new, so it counts. #}
{% macro _touched_ranges(relation, window, build, floor) %}
    {% if not build.touched_by %} {{ return([]) }} {% endif %}
    {% set newest = dbt_freshness._complete_until(
        relation, window.ingested, build.seen_until
    ) %}
    {% set since = dbt_freshness._sql().plus_seconds.format(
        "least(%s, %s)" % (newest, build.lagged_at or newest), -window.lookback
    ) %}
    {% set labels = [] %}
    {% for input, settings in build.touched_by.items() %}
        {% set zone = settings.timezone %}
        {% set columns = dbt_freshness._time_columns(
            model, input, {"event": settings.event_time, "ingestion": settings.ingestion_time}, zone
        ) %}
        {% set event, ingested = columns.time, columns.ingested %}
        {% if event.kind != "zoned" and zone != window.timezone %}
            {% do dbt_freshness._node_error(
                model,
                "cuts its partitions in %s, but the zone-less event time of %s is in %s. "
                % (window.timezone, input, zone)
                ~ "Give both the same freshness_timezone, or give the input a zoned column.",
            ) %}
        {% endif %}
        {% set query %}
            select {{ dbt_freshness._partition_label(event.value, event.kind, window) }}
            from {{ input }}
            where
                {{ dbt_freshness._compare_time(ingested.value, ingested.kind, zone, ">=", since) }}
                or {{ ingested.value }} is null
        {% endset %}
        {% do labels.append(query) %}
    {% endfor %}

    {% set ranges = [] %}
    {% for opens, closes in dbt_freshness._partitions_of(window, labels).ranges %}
        {% set is_cut = floor and opens.wall < floor.wall %}
        {% do dbt_freshness._warn_of_expiry("late rows", floor) if is_cut %}
        {% if not (is_cut and closes and closes.wall <= floor.wall) %}
            {% do ranges.append([floor if is_cut else opens, closes]) %}
        {% endif %}
    {% endfor %}
    {{ return(ranges) }}
{% endmacro %}
