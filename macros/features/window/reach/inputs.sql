{# Look at how far back each input reaches, and add that to the build's `next_state`. `relation` and
   `query` are the stored table and the model's, and none on a full build. Returns:

     drops           `{role, until, is_sure, is_new}`: an input lacks rows with that time before
                     `until`. With `is_sure` it once had them. With `is_new` it has dropped them
                     since the last build, and kept later ones
     expired_until   before this, an input is known to lack rows of the window's own time
     is_blind        some input has no time to look at #}
{% macro _watch_inputs(window, build, relation=none, query=none) %}
    {% if window.deletes_missing and not window.has_final %} {{ return({}) }} {% endif %}
    {% set sql, remembered = dbt_freshness._sql(), build.get("oldest", {}) if relation else {} %}
    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {% set columns, is_blind = dbt_freshness._input_times(model, window, build.input_column) %}
    {% do dbt_freshness._find_oldest(columns, window, remembered, relation) %}

    {% set drops, expired = [], [] %}
    {% set may_be_dimensions = columns | selectattr("is_own_time")
        | selectattr("role", "eq", "ingestion") | list | length > 1 %}
    {% for column in columns if not column.is_unread %}
        {% set before = remembered.get(column.mark, {}) %}
        {% set until = instant % column.oldest_at if column.oldest_at else sql.far_future %}
        {% set has_moved = before.oldest_at and not column.is_whole
            and column.oldest_at != before.oldest_at %}
        {% set kept_some = has_moved and column.kept_some == "true" %}
        {# A reload or an update moves an ingestion time too. So beside an event time only a partial
           move counts, and a dimension's counts only where the query lacks stored rows. #}
        {% set has_dropped = (has_moved or column.has_older_rows == "true")
            and (column.is_own_time or kept_some)
            and (not may_be_dimensions or dbt_freshness._lacks_rows(
                relation, query, window, before.oldest_at and instant % before.oldest_at, until
            )) %}
        {% set is_reload = has_moved and not kept_some and column.role == "ingestion"
            and window.column != window.ingestion_time %}
        {% set has_expired = has_dropped and column.is_own_time and not is_reload %}
        {% set dropped_until = has_expired and column.oldest_at
            or before.get("dropped_until") %}

        {% if has_dropped or (column.is_own_time and column.oldest_at and not before) %}
            {% do drops.append({
                "role": column.role,
                "until": until,
                "is_sure": has_dropped,
                "is_new": kept_some and column.is_own_time,
            }) %}
        {% endif %}
        {% if has_expired %} {% do expired.append(until) %}
        {% elif dropped_until %} {% do expired.append(instant % dropped_until) %}
        {% endif %}
        {# After a partial build, or an empty input, the next build must still see the drop. #}
        {% do build.next_state.append(dict(
            build.next_state[0], mark=column.mark, reached_at=none, reached_at_catch_up=none,
            oldest_at=build.is_partial and before.oldest_at or column.oldest_at
                or before.get("oldest_at"),
            dropped_until=dropped_until,
        )) if build.next_state %}
    {% endfor %}
    {{ return({
        "drops": drops,
        "expired_until": expired and sql.greatest.format(expired | join(", ")),
        "is_blind": is_blind or columns | selectattr("is_unread") | list,
    }) }}
{% endmacro %}


{# Whether the table has more rows than the query at some time from the partition of `since` up to
   `until`. Each time counts apart, since another input's late rows may make up the total. #}
{% macro _lacks_rows(relation, query, window, since, until) %}
    {% set time, compare = window.time, dbt_freshness._compare_time %}
    {% set start = dbt_freshness._partition_start(
        dbt_freshness._partition_label(since, "zoned", window), window
    ) if since else dbt_freshness._dawn_of_time() %}
    {% set is_then %}
        {{ compare(time.value, time.kind, window.timezone, ">=", start) }}
        and {{ compare(time.value, time.kind, window.timezone, "<", until) }}
    {% endset %}
    {% set lacking %}
        select 1
        from (
            select {{ time.value }} as moment, 1 as side from {{ relation }} where {{ is_then }}
            union all
            select {{ time.value }}, -1
            from (
                {{ query }}
            ) as model_rows
            where {{ is_then }}
        ) as sides
        group by moment
        having sum(side) > 0
        limit 1
    {% endset %}
    {{ return(dbt_freshness._fetch(lacking) | length > 0) }}
{% endmacro %}


{# Give each column its `oldest_at`. It `is_whole` if it reaches as far back as is `remembered`. If
   not, it `kept_some` where it still has rows from before the table's newest. #}
{% macro _find_oldest(columns, window, remembered, relation) %}
    {% set sql = dbt_freshness._sql() %}
    {% set instant = "cast('%%s' as %s)" % sql.instant_type %}
    {% set newest = window.newest or dbt_freshness._dawn_of_time() %}

    {# Mostly the oldest row is still there, and is soon found. With `final_after` any will do. #}
    {% set known, looks = [], [] %}
    {% for column in columns if remembered.get(column.mark, {}).oldest_at %}
        {% set look %}
            select {{ dbt_freshness._instant("min(moment)", column.kind, column.timezone) }}
            from (
                select {{ column.value }} as moment from {{ column.relation }}
                where {{ dbt_freshness._compare_time(
                    column.value, column.kind, column.timezone, "<=",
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
        ) if relation and column.mark not in remembered else "false" %}
        {% do looks.append("select %s from (select %s as oldest from %s) as reach" % (
            dbt_freshness._packed(["oldest", "oldest <= " ~ newest, has_older_rows]),
            dbt_freshness._instant("min" ~ column.value, column.kind, column.timezone),
            column.relation,
        )) %}
    {% endfor %}
    {% for answer in dbt_freshness._attempt(looks, are_sound=true) %}
        {% do others[loop.index0].update(dict(
            dbt_freshness._unpacked(answer.value, ["oldest_at", "kept_some", "has_older_rows"]),
            is_unread=answer.error,
        )) %}
    {% endfor %}
{% endmacro %}


{# The time columns of the model's inputs: those that they declare, or else those named as the
   model's are. `is_own_time` says that a column is the counterpart of the window's. An input that
   lacks one where others have it, as a dimension does, is left out. Returns them, and whether any
   input but a seed has none. #}
{% macro _input_times(node, window, input_column=none) %}
    {% set own_role = "ingestion" if window.column == window.ingestion_time else "event" %}
    {% set guesses = {"ingestion": window.ingestion_time} %}
    {% do guesses.update({
        own_role: modules.re.sub("^\\w+\\.", "", input_column or window.column)
    }) %}
    {% set tables = dbt_freshness._table(node).parents | map(attribute="table") | list %}
    {% for unique_id in node.depends_on.nodes %}
        {% set parent = dbt_freshness._run().cache.tables.get(unique_id) %}
        {# Reading a view may be costly, so it is read only where it declares a time. #}
        {% do tables.append(parent) if parent and parent.is_view and not parent.is_ephemeral
            and (parent.settings.event_time or parent.settings.ingestion_time) %}
    {% endfor %}

    {% set readings, columns = [], [] %}
    {% for table in tables | unique(case_sensitive=true, attribute="fqn")
        if not table.settings.time_problem %}
        {% for role in ["event", "ingestion"] %}
            {% set given = table.settings[role ~ "_time"] %}
            {% set declared = not adapter.dispatch("_reading_may_undo", "dbt_freshness")([given])
                and given %}
            {% do readings.append({
                "mark": [table.fqn, "oldest", declared or guesses[role]] | join(" "),
                "role": role,
                "relation": table.relation,
                "expressions": {role: declared or guesses[role]},
                "timezone": table.settings.timezone if declared else window.timezone,
            }) if declared or guesses.get(role) %}
        {% endfor %}
    {% endfor %}
    {% do dbt_freshness._describe_times(readings) %}
    {% for reading in readings if reading.columns %}
        {% do columns.append(dict(reading, **reading.columns[reading.role])) %}
    {% endfor %}
    {% set own = columns | selectattr("role", "eq", own_role) | list or columns %}
    {% set watched, others = own | map(attribute="relation") | list, [] %}
    {% for column in columns %}
        {% do column.update(is_own_time=column in own) %}
        {% do others.append(column) if column.relation in watched and not column.is_own_time %}
    {% endfor %}
    {{ return((
        (own + others) | unique(case_sensitive=true, attribute="mark") | list,
        not own or tables | rejectattr("relation", "in", watched)
        | rejectattr("node.resource_type", "eq", "seed") | list,
    )) }}
{% endmacro %}
