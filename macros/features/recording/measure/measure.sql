{# Read tables' newest times, in a few statements however many tables there are. For each node, what
   `_readings` gives, and:

     fresh values    is_empty, has_future_rows, newest_event_at, newest_ingested_at,
                     oldest and highwater_end (of the ingestion time, else the event time)
     previous        the same from its last ledger row, and that row's fresh_at and effective_at
     problem         why a time that matters is missing or in doubt
     is_readable     the values are there, though perhaps not all of them

   Values are text or none. Unless `full`, only the rows since the previous ones are read. #}
{% macro _measure(nodes, full=false, with_previous=true) %}
    {% set run, now, tables = dbt_freshness._run(), dbt_freshness._now(), [] %}
    {% for node in nodes %}
        {% do tables.append(run.cache.tables.get(node.unique_id) or dbt_freshness._table(node)) %}
    {% endfor %}
    {% set previous_names = [
        "fresh_at", "effective_at", "highwater_end", "newest_event_at", "newest_ingested_at",
        "has_future_rows", "basis",
    ] %}
    {% set measures, answers = dbt_freshness._readings(
        tables,
        now,
        [dbt_freshness._previous_rows(tables, previous_names, now)] if with_previous else []
    ) %}
    {% set previous_rows = dict(
        modules.re.findall("(\\d+)=([^;]*)", with_previous and answers[0].value or "")
    ) %}
    {% for measure in measures %}
        {% do measure.update(
            previous=dbt_freshness._unpacked(previous_rows.get(loop.index | string), previous_names)
                if with_previous else {},
        ) %}
        {% do dbt_freshness._forgive_absent_column(measure) %}
    {% endfor %}

    {% set readable = measures | rejectattr("fault") | list %}
    {% do dbt_freshness._read_times(readable, "extremes" if full else "recent") %}
    {% for measure in measures %}
        {% if measure.filter and not measure.highwater_end %}
            {% do dbt_freshness._look_past_filter(measure) %}
        {% endif %}
        {% if measure.has_future_rows == "true" or measure.seen_ahead %}
            {% do dbt_freshness._note_future_times(measure, now) %}
        {% endif %}
        {% if run.cache.future_times and not measure.fault %}
            {% do dbt_freshness._doubt_zones(measure) %}
        {% endif %}
        {% do dbt_freshness._conclude(measure) %}
    {% endfor %}
    {{ return(measures) }}
{% endmacro %}


{# A query for the tables' last ledger rows, as one text: `<position>=<packed columns>;...`. #}
{% macro _previous_rows(tables, columns, now) %}
    {% set own_stream, wanted = dbt_freshness._literal(dbt_freshness._run().context.environment), [] %}
    {% for table in tables %}
        {% set stream = own_stream if table.is_source or table.is_view else "'job'" %}
        {% do wanted.append("('%d=', %s, %s)" % (loop.index, table.fqn_literal, stream)) %}
    {% endfor %}
    {{ return(
        "select %s from (values %s) as wanted (label, wanted_fqn, wanted_stream)
        cross join lateral (%s) as previous" % (
            dbt_freshness._sql().joined.format("label || " ~ dbt_freshness._packed(columns), "';'"),
            wanted | join(", "),
            dbt_freshness._newest_row(
                dbt_freshness._recent_ledger(), "wanted_fqn", "wanted_stream",
                "effective_at <= " ~ now,
            ),
        )
    ) }}
{% endmacro %}


{# Give each measure its values, or a `fault`. #}
{% macro _read_times(measures, extent) %}
    {% set names = [
        "is_empty", "has_future_rows", "newest_ingested_at", "newest_event_at", "oldest",
        "highwater_end", "is_complete", "unparsable_ingestion", "unparsable_event",
    ] %}
    {% set packed, queries, doubtful, again = dbt_freshness._packed(names), [], [], [] %}
    {% for measure in measures %}
        {% do queries.append(
            "select %s from (%s) as times" % (packed, dbt_freshness._newest_times(measure, extent))
        ) %}
        {% do doubtful.extend(measure.columns.values() | selectattr("has_failed")) %}
    {% endfor %}
    {% for answer in dbt_freshness._attempt(queries, are_sound=not doubtful) %}
        {% set measure = measures[loop.index0] %}
        {% do measure.update(dbt_freshness._unpacked(answer.value, names)) %}
        {% if measure.is_complete == "false"
            or (answer.error and dbt_freshness._drop_failing_columns(measure, answer.error)) %}
            {% do again.append(measure) %}
        {% endif %}
    {% endfor %}
    {% if again %} {% do dbt_freshness._read_times(again, "all") %} {% endif %}
{% endmacro %}
