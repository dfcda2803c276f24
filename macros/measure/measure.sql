{# Read tables' newest times, in a few statements however many tables there are. For each node:

     fresh values    is_empty, has_future_rows, newest_event_at, newest_ingested_at,
                     oldest and highwater_end (of the ingestion time, else the event time)
     previous        the same from its last ledger row, and that row's fresh_at and effective_at
     clock           what `_clock_columns` gives
     problem         why the values are missing or incomplete; `is_readable` if only incomplete

   Values are text or none. Unless `full`, only the rows since the previous ones are read. #}
{% macro _measure(nodes, full=false, with_previous=true) %}
    {% set run, now, measures, queries = dbt_freshness._run(), dbt_freshness._now(), [], [] %}
    {% for node in nodes %}
        {% set table = run.tables.get(node.unique_id) or dbt_freshness._table(node) %}
        {% set expressions = dbt_freshness._time_expressions(table) %}
        {% do measures.append({"table": table, "fqn": table.fqn, "expressions": expressions}) %}
        {% do queries.append(
            dbt_freshness._time_types(table.relation, expressions.values() or ["1"])
        ) %}
    {% endfor %}
    {% set previous_names = [
        "fresh_at", "effective_at", "highwater_end", "newest_event_at", "newest_ingested_at",
        "has_future_rows", "basis",
    ] %}
    {% set answers = dbt_freshness._attempt(queries + (
        [dbt_freshness._previous_rows(measures, previous_names, now)] if with_previous else []
    )) %}
    {% set previous_rows = dict(
        modules.re.findall("(\\d+)=([^;]*)", with_previous and answers.pop().value or "")
    ) %}

    {# Most tables are set up alike, and share the SQL for their columns. #}
    {% set clocks = run.setdefault("clocks", {}) %}
    {% for measure in measures %}
        {% set table, types = measure.table, answers[loop.index0] %}
        {% set alike = (
            measure.expressions, types, table.settings.timezone, not table.settings.loaded_at_query
        ) | string %}
        {% if alike not in clocks %}
            {% set clock = dbt_freshness._clock_columns(
                table, measure.expressions, types, "<now>"
            ) %}
            {% do clocks.update({alike: tojson(clock)}) %}
        {% endif %}
        {% set previous = dbt_freshness._unpacked(
            previous_rows.get(loop.index | string), previous_names
        ) if with_previous else {} %}
        {% do measure.update(fromjson(clocks[alike].replace("<now>", now)), previous=previous) %}
        {# dbt lets a table inherit a `loaded_at_field` that it lacks, if it checks no freshness. #}
        {% if measure.problem and table.is_source and table.settings.may_lack_times
            and not previous.fresh_at %}
            {% do measure.update(expressions={}, problem=none, may_be_absent=true) %}
        {% elif table.settings.loaded_at_query and "ingestion" not in measure.expressions %}
            {% do measure.update(problem=
                "its loaded_at_query uses a ref, or a var that a package's hook cannot see."
                ~ " Move the var to the top level of vars, or set freshness_ingestion_time."
            ) %}
        {% endif %}
    {% endfor %}

    {% do dbt_freshness._read_times(
        measures | rejectattr("problem") | list, "extremes" if full else "recent"
    ) %}
    {% set incomplete = measures | selectattr("is_complete", "eq", "false") | list %}
    {% if incomplete %} {% do dbt_freshness._read_times(incomplete, "all") %} {% endif %}
    {% for measure in measures if measure.problem %}
        {% do run.warnings.append("%s is unchecked: %s" % (measure.fqn, measure.problem)) %}
    {% endfor %}
    {{ return(measures) }}
{% endmacro %}


{# A query for the tables' last ledger rows, as one text: `<position>=<packed columns>;...`. #}
{% macro _previous_rows(measures, columns, now) %}
    {% set own_stream, wanted = dbt_freshness._literal(dbt_freshness._run().environment), [] %}
    {% for table in measures | map(attribute="table") %}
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


{% macro _read_times(measures, extent) %}
    {% if not measures %} {{ return(none) }} {% endif %}
    {% set names = [
        "is_empty", "has_future_rows", "newest_ingested_at", "newest_event_at", "oldest",
        "highwater_end", "is_complete", "unparsable",
    ] %}
    {% set packed, queries, doubtful = dbt_freshness._packed(names), [], [] %}
    {% for measure in measures %}
        {% do queries.append(
            "select %s from (%s) as times" % (packed, dbt_freshness._newest_times(measure, extent))
        ) %}
        {% if (
            measure.may_be_absent or measure.table.settings.filter
            or measure.clock.values() | selectattr("is_unparsable") | list
        ) %}
            {% do doubtful.append(measure) %}
        {% endif %}
    {% endfor %}
    {% for answer in dbt_freshness._attempt(queries, are_sound=not doubtful) %}
        {% set measure = measures[loop.index0] %}
        {% do measure.update(
            dbt_freshness._unpacked(answer.value, names), is_readable=not answer.error
        ) %}
        {% if answer.error %}
            {% do measure.update(problem="reading %s failed (%s). Mend the data or the setting." % (
                measure.expressions.values() | join(" and ") or "it", answer.error
            )) %}
        {% elif measure.unparsable %}
            {% do measure.update(problem=(
                "%s has values that are not ISO times. Mend those rows, or set an expression "
                ~ "that leaves them out, such as nullif(column, 'n/a')."
            ) % measure.unparsable) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
