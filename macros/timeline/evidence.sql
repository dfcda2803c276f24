{# A query with a row for each weekday on which a table has had loads. After `weekday`, `days` and
   `days_with_loads`, the columns are of all days. Usual values are medians, which outages do not
   move, and times of day are seconds after midnight. #}
{% macro _loads_by_weekday(table, history, timezone) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(timezone) %}
    {% set median = "percentile_cont(0.5) within group (order by {0})".format %}
    {% set wall_second = sql.epoch.format(sql.local_time.format(sql.from_epoch, zone)).format %}
    with
        loads as (
            select
                gap,
                landed - fresh_before as peak_age,
                floor({{ wall_second("landed") }} / 86400) as day,
                {{ wall_second("landed") }} as landed,
                {{ wall_second("least(landed, fresh)") }} as fresh,
                row_number() over (
                    partition by floor({{ wall_second("landed") }} / 86400) order by landed
                ) as position
            from ({{ dbt_freshness._loads(table, history) }}) as loads
            where fresh_before is not null
        ),

        days as (
            select
                day,
                {# Day 0, the first of 1970, was a Thursday. #}
                (cast(day as bigint) + 3) % 7 + 1 as weekday,
                count(gap) as loads,
                min(landed) - day * 86400 as first_load,
                max(landed) - day * 86400 as last_load,
                min(landed) - min(fresh) as age_on_landing,
                max(peak_age) as peak_age,
                max(case when position > 1 then peak_age end) as peak_age_within_day
            from loads
            group by day
        ),

        weekdays as (
            select weekday, count(*) as days_with_loads, {{ median("peak_age") }} as peak_age
            from days
            group by weekday
        ),

        usual as (
            select
                min(day) as first_day,
                max(day) as last_day,
                sum(loads) as loads,
                max(peak_age) as highest_age,
                {% for name in (
                    "first_load", "last_load", "age_on_landing", "peak_age_within_day"
                ) %}
                    {{ median(name) }} as usual_{{ name }},
                {% endfor %}
                {{ median("loads") }} as usual_loads_a_day
            from days
        )

    select
        weekday,
        floor((last_day + 4 - weekday) / 7) - floor((first_day + 3 - weekday) / 7) as days,
        days_with_loads,
        usual.*,
        (select {{ median("gap") }} from loads) as usual_gap,
        {% for name in ("first_load", "last_load") %}
            (
                select {{ median("abs(%s - usual_%s)" % (name, name)) }} from days cross join usual
            ) as {{ name }}_spread,
        {% endfor %}
        {# A weekday that seldom has a load has one only after an outage. #}
        (
            select max(peak_age)
            from weekdays
            where 3 * days_with_loads >= (select max(days_with_loads) from weekdays)
        ) as usual_peak_age
    from weekdays
    cross join usual
    order by weekday
{% endmacro %}


{# A query for the lookback that an event-time window needs, and what the present one misses, or
   nothing. A windowed model lacks the rows that it missed, so its input is read. #}
{% macro _lookback_needed(table, history) %}
    {% set sql, node = dbt_freshness._sql(), table.node %}
    {% set by_event = dbt_freshness._declared_window(node, table.settings).lookback_basis
        == "event_time" %}
    {% set window = by_event and dbt_freshness._window_settings(node) %}
    {% set input = node if table.is_source else by_event and dbt_freshness._only_parent(node) %}
    {% if not input or not input.relation_name %} {{ return("") }} {% endif %}
    {% set theirs = dbt_freshness._settings(input) %}
    {% set times = dbt_freshness._row_times(input.relation_name, {
        "event_time": theirs.event_time or (window and window.column),
        "ingestion_time": theirs.ingestion_time or table.settings.ingestion_time,
        "timezone": (theirs if theirs.ingestion_time else table.settings).timezone,
    }) %}
    {% if times.columns | length < 2 %} {{ return("") }} {% endif %}

    {% set ingestion, now = times.columns.ingestion, dbt_freshness._now() %}
    {% set since = sql.plus_seconds.format(ingestion.newest, -history) %}
    {% set first_ingestion = dbt_freshness._instant(
        "min" ~ ingestion.value, ingestion.kind, ingestion.timezone
    ) %}
    select
        count(*) as row_count,
        {% if window %}
            {{ window.lookback }} as present_lookback,
            {% set event = sql.from_epoch.format("event_second") %}
            {% set reach = sql.from_epoch.format("ingestion_second - %d" % window.lookback) %}
            count(*) filter (
                where
                    {{ dbt_freshness._wall_time(event, "zoned", window) }}
                    < {{ dbt_freshness._partition_label(reach, "zoned", window) }}
            ) as missed_rows,
        {% endif %}
        percentile_disc(0.999) within group (order by end_to_end) as needed_lookback,
        max(end_to_end) as reload_lag
    from
        (
            {{ dbt_freshness._timed_rows(times, dbt_freshness._between(ingestion, since, now)) }}
        ) as timed
    {# Events from before the first load came with a backfill, and were not late. #}
    where
        end_to_end is not null
        and event_second
        >= (select {{ sql.epoch.format(first_ingestion) }} from {{ times.relation }})
    having count(*) > 0
{% endmacro %}


{# A query with one row if a source's loads regularly land just after a model's builds start:
   within a sixth of the time between builds and between loads. Regularly is at least a third of
   the time, which is twice what chance would give. #}
{% macro _near_misses(table, source, history) %}
    {% set sql, ledger = dbt_freshness._sql(), dbt_freshness._ledger() %}
    {% if not dbt_freshness._can_read_ledger() %} {{ return("") }} {% endif %}
    {% set median = "percentile_cont(0.5) within group (order by {0})".format %}
    with
        loads as (
            select landed, gap
            from ({{ dbt_freshness._loads(source, history) }}) as loads
            where gap is not null
        ),

        moments as (
            select landed as moment, landed
            from loads
            union all
            select {{ sql.epoch.format("job_started_at") }}, null
            from {{ ledger }}
            where fqn = {{ dbt_freshness._literal(table.fqn) }} and kind = 'build'
        ),

        builds as (
            select
                moment,
                next_load - moment as wait,
                moment - lag(moment) over (order by moment) as gap
            from
                (
                    select
                        *,
                        min(landed) over (
                            order by moment desc, landed nulls first
                            rows between unbounded preceding and current row
                        ) as next_load
                    from moments
                ) as followed
            where
                landed is null
                and next_load is not null
                and moment >= (select min(landed - gap) from loads)
        ),

        pace as (
            select
                least({{ median("gap") }}, (select {{ median("gap") }} from loads))
                / 6 as just_after,
                least(
                    count(*),
                    (select count(*) from loads where landed >= (select min(moment) from builds))
                ) as chances
            from builds
        )

    select
        count(*) as near_misses,
        chances,
        {{ median("wait") }} as usual_wait,
        max(wait) as longest_wait
    from builds
    cross join pace
    where wait <= least(just_after, 7200) and just_after >= 120
    group by chances
    having count(*) >= 5 and 3 * count(*) >= chances
{% endmacro %}
