{# Most tables need no look at each row, nor at their types first: their times are of a time's type,
   and the least and the greatest are plausible. One statement finds those two for all `measures`,
   and gives each such table its values. The others are left as they are. #}
{% macro _read_extremes(measures, now, is_whole) %}
    {% set shared, tried = dbt_freshness._run().cache.clocks, [] %}
    {% for measure in measures %}
        {% set previous, settings = measure.previous, measure.table.settings %}
        {% set is_partial = not is_whole and measure.expressions and previous.highwater_end
            and (previous.newest_event_at or "event" not in measure.expressions) %}
        {# Tables that are set alike share their queries. #}
        {% set alike = [
            measure.expressions, measure.timezone, settings.declares_timezone, not is_partial,
        ] | string %}
        {% if alike not in shared %}
            {% do shared.update({alike: dbt_freshness._extremes(measure, is_partial)}) %}
        {% endif %}
        {% set query = shared[alike].query %}
        {% if query and is_partial %}
            {% set bound = dbt_freshness._read_bound(previous, "from") %}
            {% set query = query.replace("<wall>", bound.wall | string)
                .replace("<offset>", bound.offset)
                .replace("<newest event>", previous.newest_event_at or "") %}
        {% endif %}
        {% do tried.append({
            "measure": measure,
            "query": query.replace("<now>", now).replace("<relation>", measure.relation),
            "probe": shared[alike].probe.replace("<relation>", measure.relation),
        }) if query %}
    {% endfor %}

    {# A model is there, but a source may not be. #}
    {% set sources = tried | selectattr("measure.table.is_source") | list %}
    {% for source, answer in zip(
        sources, dbt_freshness._attempt(sources | map(attribute="probe") | list) if sources else []
    ) %}
        {% do source.update(answer) %}
    {% endfor %}
    {% set tried = tried | rejectattr("error") | list %}
    {% for measure, answer in zip(
        tried | map(attribute="measure") | list,
        dbt_freshness._attempt(tried | map(attribute="query") | list, are_sound=true),
    ) %}
        {% do measure.update({"error": answer.error}) %}
        {% if answer.value %}
            {% do measure.update(dbt_freshness._unpacked(answer.value, [
                "is_empty", "oldest", "highwater_end", "newest_ingested_at", "newest_event_at",
                "types",
            ])) %}
            {% do measure.update({
                "columns": {}, "faults": {}, "fault": none, "problem": none, "is_readable": true,
                "has_future_rows": "false", "unparsable_ingestion": "0", "unparsable_event": "0",
            }) %}
        {% endif %}
    {% endfor %}

    {# An observation goes on to read loads and groups, and must know the columns for that. #}
    {% set described = {} %}
    {% for measure in measures
        if measure.is_readable and (measure.table.is_source or measure.table.is_view) %}
        {% set alike = [measure.expressions, measure.timezone, measure.types] | string %}
        {% if alike not in described %}
            {% for role, name in zip(measure.expressions, (measure.types or "").split("|")) %}
                {% do dbt_freshness._time_column(measure, role, name, is_bare=true) %}
            {% endfor %}
            {% do described.update({alike: {
                "columns": measure.columns,
                "clock": dbt_freshness._clock_columns(measure, now),
                "read_like": alike,
            }}) %}
        {% endif %}
        {% do measure.update(described[alike]) %}
    {% endfor %}
{% endmacro %}


{# For a table that is read as this one is, the `query` for its extremes, and a `probe` that fails
   if it lacks their columns. Neither, if a row could make them fail. What differs from one table
   to the next is left in angle brackets. #}
{% macro _extremes(measure, is_partial) %}
    {% set values = {} %}
    {% for role, typed in measure.expressions.items() %}
        {% set column = dbt_freshness._guarded(typed) %}
        {% if column.has_failed %} {{ return({}) }} {% endif %}
        {% do values.update({role: column.expression}) %}
    {% endfor %}
    {% set probe %}
        select 1 from <relation>
        where false {% for value in values.values() %} and {{ value }} is null {% endfor %}
    {% endset %}
    {{ return({
        "probe": probe,
        "query": dbt_freshness._plausible_extremes(measure, values, is_partial) if values
            else "select cast(not exists (select 1 from <relation>) as varchar)",
    }) }}
{% endmacro %}


{# That query. It gives no row where the extremes are not enough. If it `is_partial`, it reads only
   the rows from the previous values on, and those values must still be there. #}
{% macro _plausible_extremes(measure, values, is_partial) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(measure.timezone) %}
    {% set roles, types = values | list, [] %}
    {% set mark, ends = roles[0], ["least_" ~ roles[0]] %}
    {% for role in roles %}
        {% do ends.append("greatest_" ~ role) %}
        {% do types.append(sql.type_name.format("greatest_" ~ role)) %}
    {% endfor %}
    {% set times = dbt_freshness._plain_times(
        "<relation>", values, {"wall": "<wall>", "offset": "<offset>"} if is_partial else none
    ) %}
    {% set instants %}
        select
            *
            {%- for end in ends %}
        {%- set instant %}
                    case
                        when {{ sql.is_zoned.format(end) }}
                        then cast({{ end }} as {{ sql.instant_type }})
                        else {{ sql.from_local.format(end, zone) }}
                    end
        {%- endset %}
                , {{ sql.try.format(sql.as_instant.format(instant)) }} as {{ end }}_at
            {%- endfor %}
            {#- A date stands for its last instant, and today for now. #}
            {%- for role in roles %}
                {%- set midnight = sql.from_local.format(
                    "cast(greatest_%s as %s) + interval '1' day" % (role, sql.wall_type), zone
                ) %}
                , case
                    when {{ sql.is_date.format("greatest_" ~ role) }}
                    then least(now, {{ sql.try.format(sql.just_before.format(midnight)) }})
                end as {{ role }}_day_end
            {%- endfor %}
        from (
            select
                <now> as now, min({{ mark }}_time) as least_{{ mark }}
                {%- for role in roles %}, max({{ role }}_time) as greatest_{{ role }}{% endfor %}
            from ({{ times }}) as times
        ) as ends
    {% endset %}
    {% set newest = {"ingestion": "null", "event": "null"} %}
    {% for role in roles %}
        {% do newest.update({role: "coalesce(%s_day_end, greatest_%s_at)" % (role, role)}) %}
    {% endfor %}
    select
        {{ dbt_freshness._packed([
            "false", ends[0] ~ "_at", ends[1] ~ "_at", newest.ingestion, newest.event,
        ] + types) }}
    from ({{ instants }}) as instants
    where
        least_{{ mark }}_at >= {{ sql.far_past }}
        {%- for role in roles %}
            and (
                greatest_{{ role }}_at between {{ sql.far_past }} and coalesce(
                    {{ role }}_day_end, now + interval '5' minute
                )
                {%- if not loop.first and not is_partial %}
                    or greatest_{{ role }} is null
                {%- endif %}
            )
        {%- endfor %}
        {%- if roles | length > 1 and is_partial %}
            and {{ newest.event }} >= cast('<newest event>' as {{ sql.instant_type }})
        {%- endif %}
        {#- Events that follow their own ingestion may be in another zone. #}
        {%- if roles | length > 1 and not measure.table.settings.declares_timezone %}
            and coalesce(greatest_event_at <= greatest_ingestion_at + interval '5' minute, true)
        {%- endif %}
{% endmacro %}
