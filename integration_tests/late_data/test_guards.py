"""What must fail does so with its remedy, and changes nothing."""

from types import SimpleNamespace

import pytest

from late_data.feeds import TIMES, copy_of, ids, load, project_with, row, run, source, windowed

EVENTS = source("events")
IN_WINDOW = "{{ dbt_freshness.in_window() }}"


def touched_by(argument):
    return f"{{{{ dbt_freshness.in_window('event_at', touched_by={argument}) }}}}"


def select(condition):
    return f"select * from {EVENTS} where {condition}"


def daily_totals(total, lookback):
    return windowed(
        f"""select cast(event_at at time zone 'UTC' as date) as day, min(id) as id, {total} as total
        from {source("short_lived")} where {{{{ dbt_freshness.in_window('event_at') }}}}
        group by 1""",
        meta={},
        window={"column": "day", "lookback": lookback},
    )


CUT_DAY = "day = 2026-03-09, but its inputs now begin after that"
FIRST_BUILD = {
    "bad_grain": (copy_of("events", window={"grain": "week"}), "hour, day or month"),
    "bad_lookback": (copy_of("events", window={"lookback": 2}), "freshness_window.lookback: 2"),
    "bad_part": (copy_of("events", window={"loopback": "2d"}), "column, grain, lookback, catch_up"),
    "bad_catch_up": (copy_of("events", window={"catch_up": "7d"}), "{every, lookback}"),
    "no_column": (copy_of("events", meta={}), "set freshness_ingestion_time"),
    "appends": (copy_of("events", incremental_strategy="append"), "another incremental strategy"),
    "touched_by_text": (windowed(select(touched_by("'events'"))), "takes a ref() or source()"),
    "touched_by_ephemeral": (windowed(select(touched_by("ref('inline')"))), "ephemeral"),
    "touched_by_unknown_times": (
        windowed(select(touched_by("ref('plain')"))),
        "in that input's meta",
    ),
    "touched_without_watermark": (
        windowed(
            select(touched_by("source('raw', 'events')")), {"freshness_event_time": "event_at"}
        ),
        "needs two time columns",
    ),
    "no_threshold": (select("{{ dbt_freshness.is_late() }}"), "needs freshness_late_after"),
    "bad_moment": (select("{{ dbt_freshness.as_of('10 March') }}"), "a date or an ISO time"),
}
SECOND_BUILD = {
    "no_window": (windowed(select("true")), "its SQL has no window"),
    "leaks": (windowed(select(f"{IN_WINDOW} or id = 1")), "1 row(s) outside its window"),
    "commented_out": (windowed(select(f"true -- {IN_WINDOW}\n")), "outside its window"),
    "missing_column": (copy_of("events", window={"column": "loaded_at"}), "--full-refresh if"),
    "epoch_column": (copy_of("events", window={"column": "amount"}), "For seconds since 1970"),
    "text_input": (
        windowed(select("{{ dbt_freshness.in_window('cast(ingested_at as text)') }}")),
        "date",
    ),
    "two_windows": (
        windowed(
            select(touched_by("source('raw', 'events')"))
            + " and "
            + touched_by("source('raw', 'other')")
        ),
        "every call the same list",
    ),
    "days_of_the_connection": (
        windowed(
            f"select id, cast(event_at as date) as day from {EVENTS} as e "
            "where {{ dbt_freshness.in_window('e.event_at') }}",
            meta={"freshness_timezone": "Pacific/Honolulu"},
            window={"column": "day"},
        ),
        "in the connection's time zone",
    ),
    "days_of_the_connection_beside_a_zone": (
        windowed(
            f"select id, cast(event_at as date) as day, 'CET' as user_timezone from {EVENTS} "
            "where {{ dbt_freshness.in_window('event_at') }}",
            meta={"freshness_timezone": "Pacific/Honolulu"},
            window={"column": "day"},
        ),
        "in the connection's time zone",
    ),
    "zoned_days_of_the_connection": (
        windowed(
            f"select id, date_trunc('day', event_at) as event_at, ingested_at from {EVENTS} where "
            + touched_by("source('raw', 'events')"),
            meta={**TIMES, "freshness_timezone": "Pacific/Honolulu"},
        ),
        "in the connection's time zone",
    ),
    "days_of_another_zone": (
        windowed(
            "select id, date_trunc('day', event_at at time zone 'Europe/Berlin') as day "
            f"from {EVENTS} where {{{{ dbt_freshness.in_window('event_at') }}}}",
            meta={},
            window={"column": "day"},
        ),
        "Set freshness_timezone to Europe/Berlin",
    ),
    "local_days_of_utc_times": (
        windowed(
            "select id, cast(utc_at at time zone 'UTC' at time zone 'Europe/Berlin' as date) as day"
            " from {{ ref('zoneless') }} where {{ dbt_freshness.in_window('utc_at') }}",
            meta={"freshness_timezone": "Europe/Berlin"},
            window={"column": "day"},
        ),
        "from a zone-less time in UTC",
    ),
    "half_a_day": (daily_totals("count(*)", "2d"), CUT_DAY),
    "half_a_day_after_kept_lists": (daily_totals("array_agg(event_at)", "60d"), CUT_DAY),
    "never_catches_up": (
        windowed(select(IN_WINDOW + " {% if dbt_freshness.is_catch_up() %} and true {% endif %}")),
        "would never catch up",
    ),
}


@pytest.fixture(scope="module")
def failures(new_project):
    models = {name: sql for name, (sql, _) in {**FIRST_BUILD, **SECOND_BUILD}.items()}
    models["inline"] = "{{ config(materialized='ephemeral') }}" + select("true")
    models["plain"] = select("true")
    models["zoneless"] = (
        f"select id, cast(event_at at time zone 'UTC' as timestamp) as utc_at from {EVENTS}"
    )
    tables = {"events": [row(1, "02-01 10:00"), row(2, "03-09 10:00")], "other": []}
    tables["short_lived"] = [*tables["events"], row(3, "03-09 18:00")]
    project = project_with(new_project, tables, models, vars={"dbt_freshness_enabled": False})
    first = run(project, check=False)
    load(project, {"events": [row(3, "03-10 10:00")]})
    project.query("delete from raw.short_lived where id < 3")
    second = run(project, "--select", *SECOND_BUILD, check=False)
    return SimpleNamespace(project=project, first=first, second=second)


@pytest.mark.parametrize("name", FIRST_BUILD)
def test_a_wrong_setting_fails_the_first_build(failures, name):
    assert failures.first.status(name) == "error"
    assert FIRST_BUILD[name][1] in failures.first.nodes[name].message


@pytest.mark.parametrize("name", SECOND_BUILD)
def test_an_unsafe_overwrite_fails_and_changes_nothing(failures, name):
    assert failures.second.status(name) == "error"
    assert SECOND_BUILD[name][1].lower() in failures.second.nodes[name].message.lower()
    assert ids(failures.project, name) == [1, 2]


def test_a_backfill_from_a_cut_day_replaces_it_on_purpose(failures):
    backfill = {"dbt_freshness_backfill_from": "2026-03-09"}
    run(failures.project, "--select", "half_a_day", vars=backfill)
    assert ids(failures.project, "half_a_day") == [1, 3]


def test_an_ephemeral_model_may_not_have_a_window(failures):
    failures.project.write(
        {
            "models/inline.sql": "{{ config(materialized='ephemeral') }}" + select(IN_WINDOW),
            "models/reader.sql": windowed("select * from {{ ref('inline') }}"),
        }
    )
    outcome = run(failures.project, "--select", "reader", check=False)
    assert not outcome.success
    assert "is ephemeral, so it has no window" in outcome.log
