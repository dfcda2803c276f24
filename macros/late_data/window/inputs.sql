{# Look at how far back each input reaches, and add that to the build's `next_state`. `relation` is
   the stored table, or none on a full build. Returns:

     drops           `{role, until, is_new}`: an input lacks rows with that time before `until`.
                     With `is_new` it has dropped them since the last build, and kept later ones
     expired_until   before this, an input is known to lack rows of the window's own time
     is_blind        no input has a time to look at #}
{% macro _watch_inputs(window, build, relation=none) %}
    {% if window.deletes_missing and not window.has_final %} {{ return({}) }} {% endif %}
    {% set sql, remembered = dbt_freshness._sql(), build.get("oldest", {}) if relation else {} %}
    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {% set columns = dbt_freshness._input_times(model, window, build.input_column) %}
    {% set newest = window.newest or sql.far_past %}

    {# Mostly the oldest row is still there, and is soon found. With `final_after` any will do. #}
    {% set known, looks = [], [] %}
    {% for column in columns if remembered.get(column.mark, {}).oldest_at %}
        {% set look %}
            select {{ dbt_freshness._instant("min(moment)", column.kind, column.zone) }}
            from (
                select {{ column.value }} as moment from {{ column.relation }}
                where {{ dbt_freshness._compare_time(
                    column.value, column.kind, column.zone, "<=",
                    instant % remembered[column.mark].oldest_at,
                ) }}
                {{ "limit 1" if window.has_final }}
            ) as oldest_rows
        {% endset %}
        {% do known.append(column) %} {% do looks.append(look) %}
    {% endfor %}
    {% for answer in dbt_freshness._attempt(looks, are_sound=true) %}
        {% do known[loop.index0].update(oldest_at=answer.value, is_whole=answer.value) %}
    {% endfor %}

    {% set others, looks = columns | rejectattr("is_whole") | list, [] %}
    {% for column in others %}
        {# Of a table that is new to us, only its own older rows show that an input has lost any. #}
        {% set has_older_rows = "(select %s from %s) < %s" % (
            dbt_freshness._instant("min" ~ window.time.value, window.time.kind, window.timezone),
            relation,
            sql.plus_seconds.format("oldest", -86400 * (31 if window.grain == "month" else 1)),
        ) if relation and window.has_final and column.mark not in remembered else "false" %}
        {% do looks.append("select %s from (select %s as oldest from %s) as reach" % (
            dbt_freshness._packed(["oldest", "oldest <= " ~ newest, has_older_rows]),
            dbt_freshness._instant("min" ~ column.value, column.kind, column.zone),
            column.relation,
        )) %}
    {% endfor %}
    {% for answer in dbt_freshness._attempt(looks, are_sound=true) %}
        {% do others[loop.index0].update(
            dbt_freshness._unpacked(answer.value, ["oldest_at", "kept_some", "has_older_rows"]),
            is_unread=answer.error,
        ) %}
    {% endfor %}

    {% set drops, expired, columns = [], [], columns | rejectattr("is_unread") | list %}
    {% for column in columns %}
        {% set before = remembered.get(column.mark, {}) %}
        {% set has_moved = before.oldest_at and not column.is_whole
            and column.oldest_at != before.oldest_at %}
        {% set is_new = has_moved and column.kept_some == "true" %}
        {% set dropped_until = column.oldest_at
            if is_new or (column.is_own_time and column.has_older_rows == "true")
            else before.get("dropped_until") %}
        {# A reload gives every row a new ingestion time, and says nothing of their event times. #}
        {% if is_new or (column.is_own_time and (has_moved or not before)) %}
            {% do drops.append({
                "role": column.role,
                "until": instant % column.oldest_at if column.oldest_at else sql.far_future,
                "is_new": is_new,
            }) if has_moved or column.oldest_at %}
        {% elif dropped_until and window.has_final %}
            {% do drops.append({"role": column.role, "until": instant % dropped_until}) %}
        {% endif %}
        {% do expired.append(instant % dropped_until) if dropped_until and column.is_own_time %}

        {# A partial build deletes nothing, so the next one must still see the drop. #}
        {% do build.next_state.append(dict(
            build.next_state[0], mark=column.mark, reached_at=none, reached_at_catch_up=none,
            oldest_at=before.oldest_at if build.is_partial and before else column.oldest_at,
            dropped_until=dropped_until,
        )) if build.next_state %}
    {% endfor %}
    {{ return({
        "drops": drops,
        "expired_until": expired and sql.greatest.format(expired | join(", ")),
        "is_blind": not columns,
    }) }}
{% endmacro %}


{# The time columns of the model's inputs: those that they declare, or else those named as the
   model's are. `is_own_time` says that a column is the counterpart of the window's. #}
{% macro _input_times(node, window, input_column=none) %}
    {% set own_role = "ingestion" if window.column == window.ingestion_time else "event" %}
    {% set guesses = {"ingestion": window.ingestion_time} %}
    {% do guesses.update({
        own_role: modules.re.sub("^\\w+\\.", "", input_column or window.column)
    }) %}
    {% set tables = dbt_freshness._table(node).parents | map(attribute="table") | list %}
    {% for unique_id in node.depends_on.nodes %}
        {% set parent = dbt_freshness._run().tables.get(unique_id) %}
        {# Reading a view may be costly, so it is read only where it declares a time. #}
        {% do tables.append(parent) if parent and parent.is_view and not parent.is_ephemeral
            and (parent.settings.event_time or parent.settings.ingestion_time) %}
    {% endfor %}

    {% set readings, columns = [], [] %}
    {% for table in tables | unique(true, "fqn") %}
        {% for role in ["event", "ingestion"] %}
            {% set declared = table.settings[role ~ "_time"] %}
            {% do readings.append({
                "mark": [table.fqn, "oldest", declared or guesses[role]] | join(" "),
                "role": role,
                "relation": table.relation,
                "expressions": {role: declared or guesses[role]},
                "zone": table.settings.timezone if declared else window.timezone,
            }) if declared or guesses.get(role) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_freshness._describe_times(readings) %}
    {% for reading in readings if reading.columns %}
        {% set column = reading.columns[reading.role] %}
        {% do columns.append(dict(
            reading, **dbt_freshness._as_time("(%s)" % column.expression, column.kind, reading.zone)
        )) %}
    {% endfor %}
    {% set has_own_role = own_role in columns | map(attribute="role") | list %}
    {% for column in columns %}
        {% do column.update(is_own_time=column.role == own_role or not has_own_role) %}
    {% endfor %}
    {% set own_first = columns | sort(attribute="is_own_time", reverse=true) %}
    {{ return(own_first | unique(true, "mark") | list) }}
{% endmacro %}
