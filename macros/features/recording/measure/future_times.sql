{# A time that was in the future when it was first seen is no sign of a load, also once the clock
   has passed it. So the state table `future_times` keeps such times, until a later one counts. They
   are kept as ranges: one for those that have passed, one for each of the next 49 minutes that have
   any, and one for the rest. Each has its `first` and `last` time, and:

     most_rows   the most rows that shared a time. More than that, later, are a load: a date may be
                 held by one early row, and then by that day's real rows
     is_near     one had no zone and was at most 14 hours ahead, as the wall time of some zone is #}
{% macro _note_future_times(measure, now) %}
    {% if measure.fault or measure.is_unmatched or measure.is_empty == "true" %}
        {{ return(none) }}
    {% endif %}
    {% set run, queries, loaded = dbt_freshness._run(), [], [] %}
    {% for role in measure.clock if measure.has_future_rows == "true" %}
        {% do queries.append(dbt_freshness._future_ranges(measure, role, now)) %}
    {% endfor %}
    {% set answers = dbt_freshness._attempt(queries) or [{}] * measure.clock | length %}

    {% for role, answer in zip(measure.clock, answers) if not answer.error %}
        {% set key, ranges = dbt_freshness._future_key(measure, role), [] %}
        {% for range in (answer.value or "").split(";") if range %}
            {% do (loaded if range.startswith("loaded|") else ranges).append(range) %}
        {% endfor %}
        {% set text = ranges | sort | join(";") %}
        {% do dbt_freshness._remember_future(measure, key, text) %}
        {% if "|true" in text and not measure.table.settings.declares_timezone %}
            {% do dbt_freshness._remember_future(measure, key ~ "_zone", "doubted") %}
        {% endif %}
    {% endfor %}
    {% do measure.update(seen_ahead=dbt_freshness._seen_ahead(measure)) %}
    {% if loaded %} {% do dbt_freshness._read_times([measure], "recent") %} {% endif %}
{% endmacro %}


{% macro _remember_future(measure, key, text) %}
    {% set run = dbt_freshness._run() %}
    {% if text != run.cache.future_times.get(key, "") %}
        {% do run.cache.future_times.update({key: text}) %}
        {% do run.outbox.new_future_times.update(
            {key: {"reading": key, "fqn": measure.fqn, "ranges": text}}
        ) %}
    {% endif %}
{% endmacro %}


{# A column that was once near is doubted until its zone is named. A later load shows nothing: if
   nobody looks for some hours, wall times are behind UTC too. #}
{% macro _doubt_zones(measure) %}
    {% for role, column in measure.clock.items()
        if column.kind in ("zoneless", "text") and not measure.table.settings.declares_timezone
        and dbt_freshness._future_key(measure, role) ~ "_zone"
        in (dbt_freshness._run().cache.future_times or {})
        and dbt_freshness._time_matters(measure, role) %}
        {% do measure.update(is_upper_bound=measure.is_upper_bound or role == "ingestion"
            or "ingestion" not in measure.clock) %}
        {% do measure.faults.update({role:
            "%s has no time zone, and has held times that were hours ahead of UTC."
            % measure.columns[role].typed
            ~ " Set freshness_timezone to the zone that it is written in, even if that is UTC."
        }) %}
    {% endfor %}
{% endmacro %}


{# The remembered ranges of a reading, by role, with their values as SQL. #}
{% macro _seen_ahead(reading) %}
    {% set run, sql, by_role = dbt_freshness._run(), dbt_freshness._sql(), {} %}
    {% if reading.clock and run.cache.future_times is none %}
        {% set stored = run.context.can_read_state and dbt_freshness._attempt([
            "select %s from %s where ranges <> ''" % (
                sql.joined.format("reading || '=' || ranges", "','"),
                dbt_freshness._state("future_times"),
            )
        ], are_sound=true)[0].value %}
        {% set ranges = dict(modules.re.findall("(\\w+)=([^,]*)", stored or "")) %}
        {# Another thread may have read and changed them meanwhile. #}
        {% if run.cache.future_times is none %}
            {% do run.cache.update(future_times=ranges) %}
        {% endif %}
    {% endif %}
    {% for role in reading.clock if run.cache.future_times %}
        {% for text in run.cache.future_times.get(dbt_freshness._future_key(reading, role), "").split(";")
            if text %}
            {% set _, first, last, most_rows, is_near = text.split("|") %}
            {% do by_role.setdefault(role, []).append({
                "first": "cast('%s' as %s)" % (first, sql.instant_type),
                "last": "cast('%s' as %s)" % (last, sql.instant_type),
                "most_rows": most_rows,
                "is_near": is_near,
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(by_role) }}
{% endmacro %}


{# What was seen holds only while the column is read in the same way. #}
{% macro _future_key(reading, role) %}
    {% set settings = reading.table.settings %}
    {{ return(local_md5([
        reading.fqn, role, settings.timezone,
        settings.loaded_at_query if reading.is_query and role == "ingestion"
        else reading.expressions[role],
    ] | join(" "))) }}
{% endmacro %}


{% macro _store_future_times() %}
    {% set run = dbt_freshness._run() %}
    {% if run.outbox.new_future_times and run.context.can_write_state %}
        {% set error = dbt_freshness._try_statements(
            dbt_freshness._store("future_times", run.outbox.new_future_times.values() | list), commit=true
        ) %}
        {% if error %}
            {% do run.outbox.warnings.append(
                "the times that lie in the future were not noted (%s). The next run tries again."
                % error
            ) %}
        {% endif %}
        {% do run.outbox.new_future_times.clear() %}
    {% endif %}
{% endmacro %}
