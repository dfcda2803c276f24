{# A query with a row for each weekday on which a table has had loads. After `weekday`, `days` and
   `days_with_loads`, the columns are of all days. Usual values are medians, which rare outages do
   not move, and `good_peak_age` is a 10th percentile. Times of day are seconds after midnight. #}
{% macro _loads_by_weekday(table, history, timezone) %}
    {% set sql, zone = dbt_freshness._sql(), dbt_freshness._literal(timezone) %}
    {% set wall_time = sql.local_time.format(sql.from_epoch, zone) %}
    {% set wall_second = sql.wall_epoch.format(wall_time).format %}
    {% set medians, spreads = {}, {} %}
    {% for name in (
        "loads_a_day", "first_load", "last_load", "age_on_landing", "peak_age_within_day"
    ) %}
        {% do medians.update({"usual_" ~ name: name}) %}
    {% endfor %}
    {% for name in ("first_load", "last_load") %}
        {% do spreads.update({name ~ "_spread": "abs({0} - usual_{0})".format(name)}) %}
    {% endfor %}
    {% set usual_values = medians | list + spreads | list %}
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
                count(gap) as loads_a_day,
                min(landed) - day * 86400 as first_load,
                max(landed) - day * 86400 as last_load,
                min(landed) - min(fresh) as age_on_landing,
                max(peak_age) as peak_age,
                max(case when position > 1 then peak_age end) as peak_age_within_day
            from loads
            group by day
        ),

        usual as ({{ dbt_freshness._with_medians("days", medians) }}),

        spread as ({{ dbt_freshness._with_medians("usual", spreads) }}),

        weekdays as (
            select
                weekday,
                count(*) as days_with_loads,
                min(min(day)) over () as first_day,
                max(max(day)) over () as last_day,
                max(max(peak_age)) over () as highest_age,
                {{ usual_values | join(", ") }},
                {# A weekday that seldom has a load has one only after an outage. #}
                3 * count(*) >= max(count(*)) over () as is_regular,
                {{ sql.percentile.format(0.5, "peak_age") }} as usual_peak_age,
                {{ sql.percentile.format(0.1, "peak_age") }} as good_peak_age
            from spread
            group by weekday, {{ usual_values | join(", ") }}
        )

    select
        weekday,
        floor((last_day + 4 - weekday) / 7) - floor((first_day + 3 - weekday) / 7) as days,
        days_with_loads,
        first_day,
        last_day,
        highest_age,
        {{ usual_values | join(", ") }},
        max(case when is_regular then usual_peak_age end) over () as usual_peak_age,
        max(case when is_regular then good_peak_age end) over () as good_peak_age
    from weekdays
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
    {% set newest = dbt_freshness._newest_time(times, ingestion) %}
    {% set since = sql.plus_seconds.format(newest, -history) %}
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
        {{ sql.row_percentile_disc.format(0.999, "end_to_end") }} as needed_lookback,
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
    with
        moments as (
            select landed as moment, landed, gap as load_gap
            from ({{ dbt_freshness._loads(source, history) }}) as loads
            where gap is not null
            union all
            select {{ sql.epoch.format("job_started_at") }}, null, null
            from {{ ledger }}
            where fqn = {{ dbt_freshness._literal(table.fqn) }} and kind = 'build'
        ),

        followed as (
            select
                *,
                landed is null as is_build,
                min(landed) over (
                    order by moment desc, landed nulls first
                    rows between unbounded preceding and current row
                ) as next_load,
                min(landed - load_gap) over () as first_moment
            from moments
        ),

        spaced as (
            select
                *,
                case when is_build then next_load - moment end as wait,
                case
                    when is_build
                    then moment - lag(moment) over (partition by is_build order by moment)
                end as build_gap,
                min(case when is_build then moment end) over () as first_build
            from followed
            where next_load is not null and moment >= first_moment
        ),

        usual as (
            {{ dbt_freshness._with_medians(
                "spaced", {"usual_build_gap": "build_gap", "usual_load_gap": "load_gap"}
            ) }}
        ),

        paced as (
            select
                wait,
                least(usual_build_gap, usual_load_gap) / 6 as just_after,
                least(
                    count(wait) over (), count(case when landed >= first_build then 1 end) over ()
                ) as chances
            from usual
        )

    select
        count(*) as near_misses,
        chances,
        {{ sql.percentile.format(0.5, "wait") }} as usual_wait,
        max(wait) as longest_wait
    from paced
    where wait <= least(just_after, 7200) and just_after >= 120
    group by chances
    having count(*) >= 5 and 3 * count(*) >= chances
{% endmacro %}
