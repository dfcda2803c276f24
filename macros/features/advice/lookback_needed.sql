{# A query for the lookback that an event-time window needs, and what the present one misses, or
   nothing. A windowed model lacks the rows that it missed, so its input is read. #}
{% macro _lookback_needed(table, history) %}
    {% set sql, node = dbt_freshness._sql(), table.node %}
    {% set by_event = dbt_freshness._declared_window(node, table.settings).lookback_basis
        == "event_time" %}
    {% set window = by_event and dbt_freshness._window_settings(node) %}
    {% set input = node if table.is_source else by_event and dbt_freshness._only_parent(node) %}
    {% if not input or not input.relation_name %} {{ return("") }} {% endif %}
    {% set theirs = dbt_freshness._settings(dbt_freshness._with_passed_times(input)) %}
    {% set times = dbt_freshness._row_times(
        input.relation_name,
        {
            "event": theirs.event_time or (window and window.column),
            "ingestion": theirs.ingestion_time or table.settings.ingestion_time,
        },
        (theirs if theirs.ingestion_time else table.settings).timezone,
    ) %}
    {% if times.columns | length < 2 or theirs.time_problem %} {{ return("") }} {% endif %}

    {% set ingestion, now = times.columns.ingestion, dbt_freshness._now() %}
    {% set newest = dbt_freshness._complete_until(times.relation, ingestion) %}
    {% set since = sql.plus_seconds.format(newest, -history) %}
    {% set first_ingestion = dbt_freshness._instant(
        "min" ~ ingestion.value, ingestion.kind, ingestion.timezone
    ) %}
    select
        count(*) as row_count,
        {% if window %}
            {{ window.lookback }} as present_lookback,
            {{ window.final_after if window.has_final else "null" }} as present_final_after,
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
