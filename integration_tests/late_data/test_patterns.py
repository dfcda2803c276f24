"""Patterns that span many runs: catch-ups, lagging inputs, quarantine, backfill, restatements."""

from types import SimpleNamespace

import pytest

from harness.project import utc
from late_data.feeds import (
    TIMES,
    copy_of,
    ids,
    load,
    project_with,
    row,
    run,
    source,
    touched_copy_of,
    windowed,
)

IN_WINDOW = "{{ dbt_freshness.in_window() }}"
LATE_AFTER = {**TIMES, "freshness_late_after": "1h"}
FINAL = {"final_after": "2d"}
BY_EVENT = {"column": "event_at", **FINAL}
BOTH_INPUTS = "{{ dbt_freshness.in_window('event_at', touched_by=[ref('on_time'), ref('late')]) }}"


def side(condition):
    return f"""{{{{ config(materialized='table', meta={LATE_AFTER}) }}}}
        select * from {source("mixed")} where {{{{ dbt_freshness.{condition}() }}}}"""


def union(condition, before_late="", after_late="", **options):
    return windowed(
        f"""select * from {{{{ ref('on_time') }}}} where {condition}
        {before_late}
        union all select * from {{{{ ref('late') }}}} where {condition}
        {after_late}""",
        **options,
    )


def union_on_catch_up(**options):
    return union(
        IN_WINDOW,
        "{% if dbt_freshness.is_catch_up() %}",
        "{% endif %}",
        window={"catch_up": {"every": "monday", "lookback": "30d"}},
        **options,
    )


def catching_up(every):
    return copy_of("events", window={**BY_EVENT, "catch_up": {"every": every, "lookback": "30d"}})


MODELS = {
    "on_mondays": catching_up("Monday"),
    "every_week": catching_up("7d"),
    "never": copy_of("events", window=BY_EVENT),
    "touched": touched_copy_of(
        "events", window={**FINAL, "catch_up": {"every": "mon", "lookback": "30d"}}
    ),
    "on_time": side("is_on_time"),
    "late": side("is_late"),
    "both": union(IN_WINDOW),
    "both_final": union(IN_WINDOW, window=FINAL),
    "with_short_lived": union(IN_WINDOW, window={"final_after": "4d"}).replace(
        "ref('on_time')", "source('raw', 'short_lived')"
    ),
    "both_touched": union(BOTH_INPUTS),
    "both_on_catch_up": union_on_catch_up(),
    "both_by_key": union_on_catch_up(unique_key="id"),
}


@pytest.fixture(scope="module")
def days(new_project):
    """March 2026, whose Mondays are the 2nd and the 9th. `late` is built on the 3rd and 10th."""
    first_rows = {
        "events": [row(1, "02-20 10:00"), row(2, "02-21 10:00"), row(3, "03-03 09:00")],
        "short_lived": [row(101, "03-03 10:00")],
        "mixed": [row(1, "03-03 08:00"), row(2, "03-03 09:00", "03-01 09:00")],
    }
    project = project_with(new_project, first_rows, MODELS)
    stored = {}

    def build(name, now, *arguments, events=(), mixed=(), **options):
        load(project, {"events": events, "mixed": mixed})
        run(project, *arguments, now=utc(now), **options)
        stored[name] = SimpleNamespace(**{model: ids(project, model) for model in MODELS})

    build("first", "03-03 12:00", "--select", "package:shop", "freshness_restatements")
    project.query("delete from raw.events where id = 2")
    load(project, {"short_lived": [row(102, "03-08 09:00")]})
    build(
        "sunday",
        "03-08 12:00",
        "--exclude=late",
        events=[row(4, "03-08 09:00", "02-25 10:00"), row(5, "03-08 10:00")],
        mixed=[
            row(3, "03-04 09:00", "02-01 09:00"),
            row(4, "03-08 10:00"),
            row(5, "03-08 11:00", "03-08 10:00"),
            row(6, "03-08 11:30", "03-08 10:29:59"),
            (7, None, utc("03-08 11:45"), 0),
        ],
    )
    project.query("delete from raw.short_lived where id = 101")
    project.operation("prune", now=utc("03-10 08:00"), older_than="1d")
    build("tuesday", "03-10 09:00", mixed=[row(8, "03-10 08:00", "03-09 08:00")])
    build(
        "later",
        "03-10 13:00",
        "--exclude=late",
        events=[row(6, "03-10 12:00", "02-26 10:00"), row(7, "03-10 12:00", "01-15 10:00")],
        mixed=[row(9, "03-10 12:30")],
    )
    build("backfill", "03-10 14:00", vars={"dbt_freshness_backfill_from": "2026-02-26"})
    return SimpleNamespace(project=project, **stored)


def test_a_catch_up_waits_for_its_day(days):
    assert days.sunday.on_mondays == [1, 2, 3, 5]


def test_a_skipped_catch_up_happens_on_the_next_run_and_only_once(days):
    assert days.tuesday.on_mondays == days.later.on_mondays == [1, 3, 4, 5]
    assert days.tuesday.never == [1, 2, 3, 5]


def test_a_period_counts_from_the_last_catch_up(days):
    assert days.tuesday.every_week == [1, 2, 3, 5]
    assert days.later.every_week == [1, 3, 4, 5, 6]


def test_touched_partitions_see_a_delete_at_a_catch_up(days):
    assert days.sunday.touched == [1, 2, 3, 4, 5]
    assert days.later.touched == [1, 3, 4, 5, 6, 7]


def test_a_backfill_opens_the_window_to_its_date(days):
    assert days.backfill.never == [1, 2, 3, 5, 6]


def test_each_row_goes_to_exactly_one_side(days):
    assert days.tuesday.on_time == [1, 4, 5, 7]
    assert days.tuesday.late == [2, 3, 6, 8]


def test_an_input_that_lagged_opens_the_window_back(days):
    assert days.sunday.both == days.sunday.both_touched == [1, 2, 4, 5, 7]
    assert days.tuesday.both == days.tuesday.both_touched == list(range(1, 9))
    assert days.tuesday.both_final == list(range(1, 9))


def test_a_window_opened_for_one_input_takes_nothing_from_another(days):
    assert days.tuesday.with_short_lived == [2, 3, 6, 8, 101, 102]


@pytest.mark.parametrize("model", ["both_on_catch_up", "both_by_key"])
def test_what_only_a_catch_up_reads_stays_until_the_next(days, model):
    assert getattr(days.sunday, model) == [1, 2, 4, 5, 7]
    assert getattr(days.tuesday, model) == list(range(1, 9))
    assert getattr(days.later, model) == getattr(days.backfill, model) == list(range(1, 10))


def test_restatements_say_which_past_day_changed_and_by_how_much(days):
    changes = days.project.view("restatements", f"fqn = '{days.project.fqn('on_mondays')}'")
    assert sorted(
        (each["restated_at"], each["partition_start"], each["rows_before"], each["rows_after"])
        for each in changes
    ) == [
        (utc("03-10 09:00"), utc("02-21"), 1, 0),
        (utc("03-10 09:00"), utc("02-25"), 0, 1),
        (utc("03-10 14:00"), utc("02-26"), 0, 1),
    ]
    assert {each["reason"] for each in changes} == {"catch_up", "backfill"}


def test_a_keyed_total_follows_a_dimension_that_moves_after_a_long_rest(new_project):
    totals = windowed(
        f"""select cast(events.event_at at time zone 'UTC' as date) as day,
            regions.amount as region,
            count(*) as events, max(events.ingested_at) as ingested_at
        from {source("events")} as events inner join {source("regions")} as regions on true
        where {{{{ dbt_freshness.in_window('events.event_at') }}}}
        group by 1, 2""",
        meta={"freshness_event_time": "day", "freshness_ingestion_time": "ingested_at"},
        window={"column": "day"},
        unique_key=["day", "region"],
    )
    first_rows = {
        "events": [row(1, "03-01 10:00"), row(2, "03-09 10:00")],
        "regions": [row(1, "02-20 10:00", amount=1)],
    }
    project = project_with(new_project, first_rows, {"totals": totals})
    run(project, now=utc("03-09 12:00"))
    project.query("update raw.regions set amount = 2, ingested_at = '2026-03-10 10:00+00'")
    assert run(project).warnings == []
    stored = project.query("select day, region, events from analytics.totals order by day")
    assert [(each["day"].day, each["region"], each["events"]) for each in stored] == [
        (1, 2, 1),
        (9, 2, 1),
    ]
