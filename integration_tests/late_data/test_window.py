"""The window and its safety rules. Each model has its own source, and all run together."""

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
    touched,
    touched_copy_of,
    windowed,
)

IN_WINDOW = "{{ dbt_freshness.in_window() }}"
TOKYO = {**TIMES, "freshness_timezone": "Asia/Tokyo", "freshness_late_after": "1h"}
BY_EVENT = {"column": "event_at", "lookback": "7d"}
FINAL = {"final_after": "2d"}
THREE_DAYS = [
    row(8, "03-08 10:00"),
    row(1, "03-09 10:00"),
    row(2, "03-09 11:00"),
    row(10, "03-10 10:00"),
]
PLACEHOLDERS = ["-infinity", "0001-01-01", "1753-01-01", "1970-01-01", "9999-12-31", "infinity"]
TABLES = {
    "cut_day": [row(1, "03-08 06:00"), row(2, "03-08 18:00"), row(3, "03-10 12:00")],
    "future": [row(1, "03-09 10:00"), row(2, "2099-01-01")],
    "starts_empty": [],
    "paused": [row(1, "03-01 10:00")],
    "late": [row(1, "03-10 09:00")],
    "shrinks": THREE_DAYS,
    "newest_vanishes": THREE_DAYS,
    "emptied": THREE_DAYS,
    "retention": [*THREE_DAYS, row(0, "03-08 01:00"), row(99, None)],
    "nulls": [row(1, None), row(2, None), row(3, "03-10 10:00")],
    "orders": [row(1, "02-28 10:00"), row(2, "03-08 01:00"), row(3, "03-10 10:00")],
    "swapped": [row(1, "03-09 10:00", amount=1), row(2, "03-09 10:00", amount=2)],
    "extremes": [row(1, "03-01 10:00")],
    "refunds": [row(1, "03-09 10:00")],
    "midnight": [
        row(1, "03-07 23:30"),
        row(2, "03-08 10:00"),
        row(3, "03-10 10:00", "03-10 07:00"),
    ],
    "cancelled": [row(1, "02-01 10:00"), row(2, "03-05 10:00"), row(3, "03-05 11:00")],
}
COPIES = ["cut_day", "future", "starts_empty", "paused", "late", "shrinks", "newest_vanishes"]
MODELS = {
    **{name: copy_of(name) for name in [*COPIES, "emptied", "retention", "nulls", "swapped"]},
    "late_lookback": copy_of("late", window=BY_EVENT),
    "late_final": copy_of("late", window={**BY_EVENT, "final_after": "7d"}),
    "late_touched_final": touched_copy_of("late", window=FINAL),
    "late_touched": touched_copy_of("late"),
    "shrinks_lookback": copy_of("shrinks", window=BY_EVENT),
    "emptied_touched": touched_copy_of("emptied"),
    "retention_lookback": copy_of("retention", window=BY_EVENT),
    "retention_touched": touched_copy_of("retention"),
    "retention_final": copy_of("retention", window={"lookback": "1d", "final_after": "1d"}),
    "extremes": touched_copy_of("extremes", meta={**TIMES, "freshness_timezone": "Asia/Kolkata"}),
    "orders": copy_of("orders", unique_key="id"),
    "orders_log": copy_of("orders"),
    "orders_near": copy_of(
        "orders",
        unique_key=["id"],
        window=FINAL,
        incremental_predicates=[
            "DBT_INTERNAL_DEST.ingested_at > timestamptz '2026-03-05 00:00:00+00'"
        ],
    ),
    "late_commented": copy_of("late") + "\n-- try touched_by=ref('a')\n{# {{ f(touched_by=a) }} #}",
    "refunds": windowed(
        f"""select min(id) as id, event_at, sum(amount) as total from {source("refunds")}
        where {IN_WINDOW} group by 2""",
        meta={},
        window=BY_EVENT,
    ),
    "zoneless": f"""select id, cast(event_at at time zone 'UTC' as timestamp) as utc_at
        from {source("midnight")}""",
    "local_days": windowed(
        """select cast(utc_at at time zone 'UTC' at time zone 'Europe/Berlin' as date) as day,
            min(id) as id
        from {{ ref('zoneless') }}
        where {{ dbt_freshness.in_window("utc_at at time zone 'UTC'") }} group by 1""",
        meta={"freshness_timezone": "Europe/Berlin"},
        window={"column": "day"},
    ),
    "in_tokyo": f"""{{{{ config(meta={TOKYO}) }}}}
        select id, cast(event_at at time zone 'Asia/Tokyo' as timestamp) as event_at, ingested_at
        from {source("midnight")}""",
    "late_in_tokyo": windowed(
        "select * from {{ ref('in_tokyo') }} where {{ dbt_freshness.is_late() }} and " + IN_WINDOW,
        meta={"freshness_ingestion_time": "ingested_at"},
    ),
    "on_time_in_tokyo": (
        "select * from {{ ref('in_tokyo') }} where {{ dbt_freshness.is_on_time() }}"
    ),
    "cancelled": windowed(
        f"""select id, event_at, max(ingested_at) as ingested_at from {source("cancelled")}
        where {touched("cancelled")} group by 1, 2 having min(amount) = 0"""
    ),
}


@pytest.fixture(scope="module")
def runs(new_project, engine):
    finite = {"-infinity": "0001-01-02", "infinity": "9999-12-30"} if engine == "trino" else {}
    project = project_with(new_project, TABLES, MODELS)

    def snapshot(outcome):
        stored = {name: ids(project, name) for name in MODELS}
        failed = {name for name in MODELS if outcome.status(name) != "success"}
        return SimpleNamespace(**stored, failed=failed, warnings=outcome.warnings)

    run(project)
    project.query("""
        delete from raw.shrinks where id = 2;
        delete from raw.newest_vanishes where id = 10;
        delete from raw.emptied;
        delete from raw.retention where ingested_at < '2026-03-09 00:00+00' or id = 99;
        delete from raw.nulls where id = 2;
        delete from raw.orders where id in (1, 2);
        update raw.swapped set amount = 3 - amount
    """)
    load(
        project,
        {
            "future": [row(3, "03-10 10:00")],
            "starts_empty": [row(1, "01-01 10:00"), row(2, "03-10 10:00")],
            "paused": [row(day, f"03-{day:02} 10:00") for day in range(2, 11)],
            "late": [row(5, "03-10 11:00", "03-05 11:00"), row(150, "03-10 11:00", "2025-10-11")],
            "retention": [row(11, "03-10 11:00", "03-08 00:30")],
            "extremes": [
                (id, finite.get(event, event), utc("03-10 11:00"), 0)
                for id, event in enumerate(PLACEHOLDERS, start=2)
            ],
            "nulls": [row(4, None)],
            "refunds": [row(2, "03-09 10:00", amount=-1)],
            "orders": [row(1, "03-10 11:00", amount=7), row(2, "03-10 11:00", amount=7)],
            "cancelled": [row(2, "03-10 11:00", "03-05 10:00", amount=-1)],
        },
    )
    second = snapshot(run(project, check=False))
    project.query("delete from raw.shrinks where id = 1; delete from raw.nulls where id <> 3")
    third = snapshot(run(project, check=False))
    return SimpleNamespace(project=project, second=second, third=third)


def test_the_window_opens_on_a_whole_day(runs):
    assert runs.second.cut_day == runs.third.cut_day == [1, 2, 3]


def test_a_future_value_does_not_move_the_window(runs):
    assert runs.second.future == runs.third.future == [1, 2, 3]
    build = runs.project.ledger("future")[1]
    assert build["has_future_rows"]
    assert build["fresh_at"] == build["highwater_end"] == utc("03-10 10:00")


def test_an_empty_table_loads_everything(runs):
    assert runs.second.starts_empty == [1, 2]


def test_a_pause_leaves_no_gap(runs):
    assert runs.second.paused == list(range(1, 11))


def test_how_late_a_row_each_pattern_loads(runs):
    for name in ["late", "late_lookback", "late_touched", "late_touched_final"]:
        assert getattr(runs.third, name) == [1, 5, 150], name
    assert runs.third.late_final == [1, 5]


def test_vanished_rows_and_days_are_cleared(runs):
    assert runs.second.shrinks == runs.second.shrinks_lookback == [1, 8, 10]
    assert runs.third.shrinks == runs.third.shrinks_lookback == [8, 10]
    assert runs.second.newest_vanishes == [1, 2, 8]


def test_short_retention_erodes_nothing(runs):
    for name in ["retention", "retention_lookback", "retention_touched"]:
        assert getattr(runs.third, name) == [0, 1, 2, 8, 10, 99], name
    assert runs.third.retention_final == [0, 1, 2, 8, 10, 11]


def test_only_the_models_that_would_lose_rows_fail(runs):
    emptied, unkeyed = {"emptied", "emptied_touched"}, {"orders_log"}
    expired = {"retention", "retention_lookback", "retention_touched"}
    assert runs.second.failed == runs.third.failed == emptied | unkeyed | expired
    assert not [warning for warning in runs.second.warnings if "dbt_freshness" in warning]


def test_rows_with_no_time_are_a_partition(runs):
    assert runs.second.nulls == [1, 3, 4]
    assert runs.third.nulls == [3]


def test_placeholder_times_load_once(runs):
    assert runs.second.extremes == runs.third.extremes == [1, 2, 3, 4, 5, 6, 7]


def test_a_key_that_arrives_again_replaces_its_old_copy(runs):
    stored = runs.project.query("select id, amount from analytics.orders order by id")
    assert [tuple(each.values()) for each in stored] == [(1, 7), (2, 7), (3, 0)]


def test_without_a_key_a_row_that_arrives_again_is_neither_lost_nor_doubled(runs):
    assert runs.third.orders_log == [1, 2, 3]


def test_incremental_predicates_narrow_only_the_search_for_old_copies(runs):
    assert runs.third.orders_near == [1, 1, 2, 3]


def test_values_that_swap_rows_count_as_a_change(runs):
    assert runs.project.column("select amount from analytics.swapped order by id") == [2, 1]


def test_a_sum_that_goes_from_zero_to_minus_one_counts_as_a_change(runs):
    assert runs.project.column("select total from analytics.refunds") == [-1]


def test_a_comment_does_not_choose_the_pattern(runs):
    assert runs.second.late_commented == [1, 5, 150]


def test_local_days_of_utc_times_keep_their_first_hour(runs):
    assert runs.third.local_days == [1, 3]


def test_both_sides_of_a_quarantine_read_their_parent_in_its_zone(runs):
    assert (runs.third.on_time_in_tokyo, runs.third.late_in_tokyo) == ([1, 2], [3])


def test_a_new_row_can_remove_the_first_row_of_a_touched_partition(runs):
    assert runs.second.cancelled == [1, 3]


def test_an_emptied_source_never_takes_a_stored_row(runs):
    assert runs.third.emptied == runs.third.emptied_touched == [1, 2, 8, 10]


@pytest.mark.parametrize("flag", ["--empty", "--sample=3 days"])
def test_a_trial_run_never_overwrites(runs, flag):
    runs.project.query("delete from raw.paused where id = 9")
    run(runs.project, "--select", "paused", "late_touched", flag)
    assert ids(runs.project, "paused") == list(range(1, 11))
    assert ids(runs.project, "late_touched") == [1, 5, 150]
