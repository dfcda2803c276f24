{# Which partitions of a table to measure: those from `start` to `end`, or else the recent ones and
   any that rows have touched since the last time. `missed` is a query for the `label` and
   `missed_rows` of those that lack rows of their input, or none.

     labels       a query for their wall-clock starts, as `label`
     condition    for the table's rows in them
     first_day    since when the table is known to have rows, if before all of them
     last_day     the newest stored partition that has rows: those before it are over
     missed       as given
     mark         how far the table will then have been measured
     is_recut     the stored partitions may have been cut by another column, grain or zone
     has_old_cut  and the stored mark says so
     problem      why none of this could be found out #}
{% macro _partition_scope(table, times, missed, start, end) %}
    {% set sql, now, state = dbt_freshness._sql(), dbt_freshness._now(), dbt_freshness._state %}
    {% set window, fqn = table.settings.partitions, dbt_freshness._literal(table.fqn) %}
    {% set partition, ingestion = times.columns.partition, times.columns.get("ingestion") %}
    {% set label = dbt_freshness._partition_label %}
    {% set cut_by = [window.grain, window.timezone, window.column] | join(" ") %}
    {% set instant = "cast(%%s as %s)" % sql.instant_type %}

    {% set names = ["filled_at", "seen_until", "cut_by"] %}
    {% set answers = dbt_freshness._attempt([
        "select %s from %s where fqn = %s"
        % (dbt_freshness._packed(names), state("partition_marks"), fqn),
        "select cast(min(partition_date) as varchar) from %s where fqn = %s"
        % (state("partitions"), fqn),
        "select cast(max(partition_date) as varchar) from %s where fqn = %s and row_count > 0"
        % (state("partitions"), fqn),
    ]) %}
    {% set problem = answers | map(attribute="error") | select | first %}
    {% if problem %} {{ return({"problem": problem}) }} {% endif %}
    {% set stored = dbt_freshness._unpacked(answers[0].value, names) %}
    {% set is_recut = stored.cut_by != cut_by %}
    {% set mark = dict(dict.fromkeys(names) if is_recut else stored, cut_by=cut_by) %}

    {% set last = label(now, "zoned", window) %}
    {% if start %}
        {% set first = label("date '%s'" % start, "date", window) %}
        {% set last = "least(%s, %s)" % (last, label("date '%s'" % end, "date", window))
            if end else last %}
    {% else %}
        {% set first = label(sql.plus_seconds.format(now, -window.lookback), "zoned", window)
            if window.lookback else "%s - interval %s"
            % (last, "'7' day" if window.grain == "day" else "'1' month") %}
        {# After a pause, go back to the partitions that had no final verdict when it began. #}
        {% set unfinished = sql.plus_seconds.format(
            instant % dbt_freshness._literal(mark.filled_at), -window.patience
        ) %}
        {% set first = "least(%s, %s)" % (first, label(unfinished, "zoned", window))
            if mark.filled_at else first %}
    {% endif %}
    {% set opening = dbt_freshness._partition_start("(%s)" % first, window) %}
    {% set learned_days = dbt_freshness._days_to_learn_from() if window.learns else 0 %}
    {% set earliest = dbt_freshness._partition_start(
        "(%s - interval '%d' day)" % (first, learned_days), window
    ) %}
    {% set seen_until = instant % dbt_freshness._literal(mark.seen_until) if mark.seen_until
        else opening %}

    {% set query %}
        with
            span as (
                select cast({{ first }} as date) as first_day, cast({{ last }} as date) as last_day
            ),

            days as (
                {{ sql.with_numbers.format(
                    "span", 0, "greatest(0, %s)" % sql.days_between.format("first_day", "last_day"),
                    "number",
                ) }}
            ),

            candidates(label, ingested_at) as (
                select
                    {{ label(sql.plus_days.format("first_day", "number"), "date", window) }},
                    {{ instant % "null" }}
                from days
                {% if ingestion and not start %}
                    {# The hour is for rows that were committed after later ones. #}
                    {% set since = sql.plus_seconds.format(seen_until, -3600) %}
                    union all
                    select
                        {{ label(partition.value, partition.kind, window) }},
                        {{ dbt_freshness._instant(
                            "max" ~ ingestion.value, ingestion.kind, window.timezone
                        ) }}
                    from {{ table.relation }}
                    where {{ dbt_freshness._between(ingestion, since, now) }}
                    group by 1
                {% endif %}
                {% if window.learns %}
                    {# The weeks to learn from, as far as they have not been measured. #}
                    {% set earlier = sql.plus_days.format("first_day", "-number") %}
                    union all
                    select {{ label(earlier, "date", window) }}, null
                    from ({{ sql.with_numbers.format("span", 1, learned_days, "number") }}) as weeks
                    where {{ earlier }} not in (
                        select partition_date from {{ state("partitions") }}
                        where fqn = {{ fqn }} and {{ not is_recut }}
                    )
                {% endif %}
                {% if missed and not start %}
                    union all
                    select label, null
                    from ({{ missed }}) as missed
                    union all
                    select cast(partition_date as {{ sql.wall_type }}), null
                    from {{ state("partitions") }}
                    where fqn = {{ fqn }} and missed_rows > 0 and {{ not is_recut }}
                {% endif %}
            ),

            chosen as (
                select
                    case
                        when label between timestamp '1000-01-01' and {{ last }}
                        then {{ sql.iso_date.format("cast(label as date)") }}
                    end as day,
                    max(ingested_at) as ingested_at
                from candidates
                group by label
            )

        select
            {{ dbt_freshness._packed([
                now,
                sql.greatest.format("%s, max(ingested_at)" % seen_until),
                "exists (select 1 from %s where %s)" % (
                    table.relation,
                    dbt_freshness._compare_time(
                        partition.value, partition.kind, window.timezone, "<",
                        "(select %s)" % earliest,
                    ),
                ),
                sql.joined.format("day", "','"),
            ]) }}
        from chosen
    {% endset %}
    {% set outcome = dbt_freshness._attempt([query])[0] %}
    {% if outcome.error %} {{ return({"problem": outcome.error}) }} {% endif %}

    {% set found = dbt_freshness._unpacked(
        outcome.value, ["now", "seen", "has_earlier", "days"]
    ) %}
    {% set days = "cast(%s as varchar)" % dbt_freshness._literal(found.days) %}
    {% set labels %}
        select cast(day as {{ sql.wall_type }}) as label
        from (select 1) as one cross join {{ sql.split_rows.format(days) }} as days (day)
    {% endset %}
    {{ return({
        "labels": labels,
        "condition": dbt_freshness._in_partitions(
            partition.value, dbt_freshness._partitions_of(window, [labels])
        ),
        "first_day": "1000-01-01" if found.has_earlier == "true"
            else none if is_recut else answers[1].value,
        "last_day": none if is_recut else answers[2].value,
        "missed": missed,
        "mark": mark if start else dict(mark, filled_at=found.now, seen_until=found.seen),
        "is_recut": is_recut,
        "has_old_cut": is_recut and stored.cut_by,
        "problem": none,
    }) }}
{% endmacro %}
