"""What must fail does so with its remedy, and changes nothing. What only looks odd is exact."""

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


CUT_DAY = "2 partition(s) (2026-02-01, 2026-03-09), because an input has dropped its oldest rows"
FIRST_BUILD = {
    "bad_grain": (copy_of("events", window={"grain": "week"}), "hour, day or month"),
    "bad_lookback": (copy_of("events", window={"lookback": 2}), "freshness_window.lookback: 2"),
    "bad_part": (copy_of("events", window={"loopback": "2d"}), "column, grain, lookback, catch_up"),
    "bad_catch_up": (copy_of("events", window={"catch_up": "7d"}), "{every, lookback}"),
    "bad_final": (copy_of("events", window={"final_after": "1d"}), "at least the lookback (2d)"),
    "bad_choice": (copy_of("events", window={"on_missing_rows": "keep"}), "fail or delete"),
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
HONOLULU = {"freshness_timezone": "Pacific/Honolulu"}
BY_DAY = {"column": "day"}
EXACT = {
    "no_window": windowed(select("true")),
    "leaks": windowed(select(f"{IN_WINDOW} or id = 1")),
    "commented_out": windowed(select(f"true -- {IN_WINDOW}\n")),
    "names_itself": windowed(select("'{{ this }}' <> '' -- not from {{ this }}\n")),
    "text_input": windowed(select("{{ dbt_freshness.in_window('cast(ingested_at as text)') }}")),
    "two_windows": windowed(
        select(touched_by("source('raw', 'events')"))
        + " and "
        + touched_by("source('raw', 'other')")
    ),
    "days_of_the_connection": windowed(
        f"select id, cast(event_at as date) as day from {EVENTS} as e "
        "where {{ dbt_freshness.in_window('e.event_at') }}",
        HONOLULU,
        BY_DAY,
    ),
    "zoned_days_of_the_connection": windowed(
        f"select id, date_trunc('day', event_at) as event_at, ingested_at from {EVENTS} where "
        + touched_by("source('raw', 'events')"),
        {**TIMES, **HONOLULU},
    ),
    "days_of_another_zone": windowed(
        "select id, date_trunc('day', event_at at time zone 'Europe/Berlin') as day "
        f"from {EVENTS} where {{{{ dbt_freshness.in_window('event_at') }}}}",
        {},
        BY_DAY,
    ),
    "local_days_of_utc_times": windowed(
        "select id, cast(utc_at at time zone 'UTC' at time zone 'Europe/Berlin' as date) as day"
        " from {{ ref('zoneless') }} where {{ dbt_freshness.in_window('utc_at') }}",
        {"freshness_timezone": "Europe/Berlin"},
        BY_DAY,
    ),
}
SECOND_BUILD = {
    "missing_column": (copy_of("events", window={"column": "loaded_at"}), "--full-refresh if"),
    "epoch_column": (copy_of("events", window={"column": "amount"}), "not a time"),
    "half_a_day": (daily_totals("count(*)", "2d"), CUT_DAY),
    "half_a_day_after_kept_lists": (
        daily_totals("array_agg(event_at)", "60d"),
        "dropped its oldest",
    ),
    "never_catches_up": (
        windowed(select(IN_WINDOW + " {% if dbt_freshness.is_catch_up() %} and true {% endif %}")),
        "would never catch up",
    ),
}


@pytest.fixture(scope="module")
def failures(new_project):
    models = {name: sql for name, (sql, _) in {**FIRST_BUILD, **SECOND_BUILD}.items()} | EXACT
    models["inline"] = "{{ config(materialized='ephemeral') }}" + select("true")
    models["plain"] = "{{ config(materialized='table') }}" + select("true")
    models["zoneless"] = (
        f"select id, cast(event_at at time zone 'UTC' as timestamp) as utc_at from {EVENTS}"
    )
    tables = {"events": [row(1, "02-01 10:00"), row(2, "03-09 10:00")], "other": []}
    tables["short_lived"] = [*tables["events"], row(3, "03-09 18:00")]
    project = project_with(new_project, tables, models, vars={"dbt_freshness_enabled": False})
    first = run(project, check=False)
    load(project, {"events": [row(3, "03-10 10:00")]})
    project.query("delete from raw.short_lived where id < 3")
    second = run(project, "--select", *SECOND_BUILD, *EXACT, check=False)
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


@pytest.mark.parametrize("name", EXACT)
def test_where_the_window_is_called_and_how_days_are_made_does_not_matter(failures, name):
    assert ids(failures.project, name) == [1, 2, 3]


def test_a_backfill_does_not_reach_past_what_an_input_holds(failures):
    backfill = {"dbt_freshness_backfill_from": "2026-01-01"}
    outcome = run(failures.project, "--select", "half_a_day", vars=backfill, check=False)
    assert CUT_DAY in outcome.nodes["half_a_day"].message
    assert ids(failures.project, "half_a_day") == [1, 2]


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


@pytest.mark.not_on("dbt 2", "no error of a query can be caught there")
def test_an_inputs_unreadable_time_never_fails_its_child(new_project):
    times = {
        "cast_fails": "cast(note as timestamp)",
        "unknown_zone": "event_at at time zone note",
        "subquery": "(select max(cast(note as timestamp)) from raw.noted)",
        "no_such_day": "note",
        "reserved": "end",
    }
    tables = [
        {"name": name, "identifier": "noted", "config": {"event_time": time}}
        for name, time in times.items()
    ]
    project = project_with(
        new_project,
        {"events": [row(1, "03-10 11:00")]},
        {name: copy_of(name) for name in times},
        {"models/sources.yml": {"sources": [{"name": "raw", "tables": tables}]}},
    )
    project.query("create table raw.noted as select *, '2026-02-30' as note from raw.events")
    for _ in range(2):
        run(project)
    assert [ids(project, name) for name in times] == [[1]] * len(times)
