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
    {% set loaded = [] %}
    {% for role in measure.clock %}
        {% set answer = dbt_freshness._attempt_rows(
            dbt_freshness._future_ranges(measure, role, now),
            ["name", "first_at", "last_at", "most_rows", "is_near"],
        ) if measure.has_future_rows == "true" else {"rows": []} %}
        {% do loaded.extend(answer.rows | selectattr("name", "eq", "loaded")) %}
        {% set ranges = answer.rows | rejectattr("name", "eq", "loaded") | sort(attribute="name") %}
        {% set is_near = "true" in ranges | map(attribute="is_near") | list %}
        {% if answer.error %}
            {% do measure.faults.update({role:
                "%s has times in the future, which could not be noted (%s). Mend those rows."
                % (measure.columns[role].typed, answer.error)
            }) %}
        {% else %}
            {% do dbt_freshness._remember_future(measure, role, tojson(ranges) if ranges else "") %}
        {% endif %}
        {% if is_near and not measure.table.settings.declares_timezone %}
            {% do dbt_freshness._remember_future(measure, role, "doubted", "_zone") %}
        {% endif %}
    {% endfor %}
    {% do measure.update({"seen_ahead": dbt_freshness._seen_ahead(measure)}) %}
    {% if loaded %} {% do dbt_freshness._read_times([measure]) %} {% endif %}
{% endmacro %}


{% macro _remember_future(measure, role, text, suffix="") %}
    {% set run, key = dbt_freshness._run(), dbt_freshness._future_key(measure, role) ~ suffix %}
    {% if text != run.cache.future_times.get(measure.fqn, {}).get(key, "") %}
        {% do run.cache.future_times.setdefault(measure.fqn, {}).update({key: text}) %}
        {% do run.outbox.new_future_times.update(
            {key: {"reading": key, "fqn": measure.fqn, "ranges": text}}
        ) %}
    {% endif %}
{% endmacro %}


{# A column that was once near is doubted until its zone is named. A later load shows nothing: if
   nobody looks for some hours, wall times are behind UTC too. Even then, zone-less events that
   seem to have happened after they were loaded give their zone away. #}
{% macro _doubt_zones(measure) %}
    {% set remembered = dbt_freshness._future_times().get(measure.fqn, {}) %}
    {% for role, column in measure.clock.items() if column.kind in ("zoneless", "text") %}
        {% set ahead_of = "UTC" if dbt_freshness._future_key(measure, role) ~ "_zone" in remembered
            else "their ingestion" if role == "event" and measure.has_events_ahead == "true" %}
        {% if ahead_of and dbt_freshness._time_matters(measure, role) %}
            {% do measure.update({"is_upper_bound":
                measure.is_upper_bound or role == "ingestion" or "ingestion" not in measure.clock
            }) %}
            {% do measure.faults.update({role:
                "%s has no time zone, and has held times that were ahead of %s."
                % (measure.columns[role].typed, ahead_of)
                ~ " Set freshness_timezone to the zone that it is written in, even if that is UTC."
            }) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# What the state table holds, by fqn and `_future_key`. It is read once in a run. #}
{% macro _future_times() %}
    {% set run, stored = dbt_freshness._run(), {} %}
    {% if run.cache.future_times is none and run.context.can_read_state %}
        {% for row in dbt_freshness._attempt_rows(
            "select * from %s where ranges <> ''" % dbt_freshness._state("future_times"),
            ["reading", "ranges", "fqn"],
            are_sound=true,
        ).rows %}
            {% do stored.setdefault(row.fqn, {}).update({row.reading: row.ranges}) %}
        {% endfor %}
    {% endif %}
    {# Another thread may have read and changed them meanwhile. #}
    {% if run.cache.future_times is none %}
        {% do run.cache.update({"future_times": stored}) %}
    {% endif %}
    {{ return(run.cache.future_times) }}
{% endmacro %}


{# The remembered ranges of a reading, by role, with `first` and `last` as SQL. #}
{% macro _seen_ahead(reading) %}
    {% set remembered, by_role = dbt_freshness._future_times().get(reading.fqn), {} %}
    {% set instant = "cast('%%s' as %s)" % dbt_freshness._sql().instant_type %}
    {% for role in reading.clock if remembered %}
        {% set text = remembered.get(dbt_freshness._future_key(reading, role)) %}
        {% for range in fromjson(text or "[]") or [] %}
            {% do by_role.setdefault(role, []).append(
                dict(range, first=instant % range.first_at, last=instant % range.last_at)
            ) %}
        {% endfor %}
    {% endfor %}
    {{ return(by_role) }}
{% endmacro %}


{# What was seen holds only while the column is read in the same way. #}
{% macro _future_key(reading, role) %}
    {{ return(local_md5([
        reading.fqn, role, reading.timezone,
        reading.table.settings.loaded_at_query if reading.is_query and role == "ingestion"
        else reading.expressions[role],
    ] | join(" "))) }}
{% endmacro %}


{% macro _store_future_times() %}
    {% set run = dbt_freshness._run() %}
    {% if run.outbox.new_future_times and run.context.can_write_state %}
        {% set error = dbt_freshness._try_statements(
            dbt_freshness._store("future_times", run.outbox.new_future_times.values() | list),
            commit=true,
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
