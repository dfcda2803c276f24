{# Read tables' newest times, in a few statements however many tables there are. For each node, its
   `_reading`, for a source or a view all that `_readings` gives, and:

     fresh values    is_empty, has_future_rows, newest_event_at, newest_ingested_at,
                     oldest and highwater_end (of the ingestion time, else the event time)
     previous        the same from its last ledger row, and that row's fresh_at and effective_at
     problem         why a time that matters is missing or in doubt
     is_readable     the values are there, though perhaps not all of them

   Values are text or none. Unless `full`, only the rows since the previous ones are read. #}
{% macro _measure(nodes, full=false, with_previous=true) %}
    {% set cache, now = dbt_freshness._run().cache, dbt_freshness._now() %}
    {% set measures, named, unnamed = [], [], [] %}
    {% for node in nodes %}
        {% set table = cache.tables.get(node.unique_id) or dbt_freshness._table(node) %}
        {% do measures.append(dict(dbt_freshness._reading(table), previous={})) %}
    {% endfor %}
    {% if with_previous and measures %}
        {% do dbt_freshness._add_previous(measures, now) %}
    {% endif %}

    {% for measure in measures %}
        {% set is_unnamed = measure.table.is_source and measure.table.settings.names_no_time %}
        {% do (unnamed if is_unnamed else named).append(measure) %}
    {% endfor %}
    {% do dbt_freshness._read_named(named, now, full) if named %}
    {% do dbt_freshness._read_unnamed(unnamed, now, full) if unnamed %}
    {{ return(measures) }}
{% endmacro %}


{# `_measure` by the times that the tables' settings name. #}
{% macro _read_named(measures, now, full) %}
    {% set cache, plain = dbt_freshness._run().cache, [] %}
    {% set remembered = cache.future_times if cache.future_times is not none
        else dbt_freshness._future_times() %}
    {% for measure in measures if measure.fqn not in remembered
        and measure.previous.has_future_rows != "true" and not measure.filter
        and not (measure.table.settings.loaded_at_query or measure.table.settings.time_problem) %}
        {% do plain.append(measure) %}
    {% endfor %}
    {% do dbt_freshness._read_extremes(plain, now, full) %}
    {% set others = measures | rejectattr("is_readable") | list %}
    {% if others %} {% do dbt_freshness._read_rows(others, now, full) %} {% endif %}
{% endmacro %}


{# `_measure` for the tables that need more than their extremes: text, expressions, filters, times
   in the future, and all that can be wrong. #}
{% macro _read_rows(measures, now, is_whole) %}
    {% set readings = dbt_freshness._readings(measures | map(attribute="table") | list, now) %}
    {% for measure, reading in zip(measures, readings) %}
        {% do measure.update(reading) %}
        {# dbt lets a table inherit a `loaded_at_field` that it lacks, if it checks no freshness. #}
        {% if "(no such column" in (measure.fault or measure.faults.get("ingestion") or "")
            and measure.table.is_source and measure.table.settings.may_lack_times
            and (measure.previous.reads or not measure.previous.fresh_at) %}
            {% do measure.update(expressions={}, faults={}, fault=none, filter=none) %}
        {% endif %}
        {# What took too long once is not tried again. #}
        {% if "statement timeout" in (measure.error or "") and not measure.fault %}
            {% do dbt_freshness._drop_failing_columns(measure, measure.error) %}
        {% endif %}
    {% endfor %}
    {% do dbt_freshness._read_times(measures | rejectattr("fault") | list, is_whole) %}
    {% for measure in measures %}
        {% if measure.filter and not measure.highwater_end %}
            {% do dbt_freshness._look_past_filter(measure) %}
        {% endif %}
        {% if measure.has_future_rows == "true" or measure.seen_ahead %}
            {% do dbt_freshness._note_future_times(measure, now) %}
        {% endif %}
        {% if not (measure.fault or measure.table.settings.declares_timezone) %}
            {% do dbt_freshness._doubt_zones(measure) %}
        {% endif %}
        {% do dbt_freshness._conclude(measure) %}
    {% endfor %}
{% endmacro %}


{# Give each measure its last ledger row as `previous`. The rows that held that row's values are no
   older than `read_from`, which is also there as `_read_bound` takes it. `day_after_look` is a day
   after a source's rows were last compared, if that has passed. #}
{% macro _add_previous(measures, now) %}
    {% set sql = dbt_freshness._sql() %}
    {% set own_stream = dbt_freshness._literal(dbt_freshness._run().context.environment) %}
    {% set from_wall = sql.local_time.format("read_from", "zone") %}
    {% set compared_at = "cast(nullif(split_part(reads, ';', 2), '') as %s)" % sql.instant_type %}
    {% set day_after = sql.plus_seconds.format(compared_at, 86400) %}
    {% set query %}
        select
            *,
            case
                when stream <> 'job'
                then case when {{ day_after }} < {{ now }} then {{ day_after }} end
            end as day_after_look,
            {{ from_wall }} as from_text,
            round(
                {{ sql.wall_epoch.format(from_wall) }} - {{ sql.epoch.format("read_from") }}
            ) as from_offset
        from (
            select
                place, zone, previous.*,
                greatest(
                    {{ sql.least.format("highwater_end, newest_event_at, " ~ now) }},
                    {{ sql.from_epoch.format(0) }}
                ) - interval '5' minute as read_from
            from (
                values
                {% for measure in measures %}
                    {% set table = measure.table %}
                    ({{ loop.index0 }}, '{{ measure.timezone }}', {{ table.fqn_literal }},
                    {{ own_stream if table.is_source or table.is_view else "'job'" }})
                    {{- "," if not loop.last }}
                {% endfor %}
            ) as wanted (place, zone, wanted_fqn, wanted_stream)
            cross join lateral (
                {{ dbt_freshness._newest_row(
                    dbt_freshness._recent_ledger(), "wanted_fqn", "wanted_stream",
                    "effective_at <= " ~ now,
                ) }}
            ) as previous
        ) as found
    {% endset %}
    {% set names = [
        "place", "fresh_at", "effective_at", "highwater_end", "newest_event_at",
        "newest_ingested_at", "has_future_rows", "read_from", "from_text", "from_offset", "basis",
        "is_empty", "day_after_look", "reads",
    ] %}
    {% for measure in measures %}
        {% do measure.previous.update(dict.fromkeys(names)) %}
    {% endfor %}
    {% for row in dbt_freshness._attempt_rows(query, names, are_sound=true).rows %}
        {% do measures[row.place | int].previous.update(row) %}
    {% endfor %}
{% endmacro %}
