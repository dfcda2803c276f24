"""A table's groups and newest closed partition count in its status. The tests follow four days."""

import math
from datetime import date, timedelta
from itertools import combinations
from statistics import median

import pytest
import yaml

from companion.driver import command
from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, literal, load, verdict
from timeline.volumes import Volume, store_counts

HOUR = 3600
MONDAY = date(2026, 3, 9)  # The newest closed day at the first run, at noon on Tuesday.
FIRST_DAY = MONDAY - timedelta(weeks=10)
ORDERS = Volume(300, (1, 1, 1, 1.1, 1.3, 0.5, 0), 0.03, 0.08).counts(7, FIRST_DAY, 74)
SHORT = {**ORDERS, MONDAY: ORDERS[MONDAY] // 5}
USUAL = {"column": "day", "error_after": {"row_count": "usual"}}
AT_LEAST_100 = {"column": "day", "warn_after": {"row_count": 100}}
LIMITS = {"warn_after": "20h", "error_after": "30h"}
TENANTS = {"ingestion_time": "loaded_at", "group_by": "tenant", **LIMITS}
SOURCES = {
    "orders": {"partitions": USUAL},
    "whole": {"partitions": USUAL},
    "young": {"partitions": USUAL},
    "gap": {"partitions": AT_LEAST_100},
    "unpromised": {"partitions": {"column": "day"}},
    "unwatched": {"event_time": "day"},
    "tenants": TENANTS,
    "stalled": {"ingestion_time": "ingested_at"},
}
REBUILT = {"error_after": {"staleness": "30d"}}
IS_FRESH = {"data_tests": ["dbt_freshness.is_fresh"]}


def declared(**changes):
    document = sources(**SOURCES | changes)
    document["sources"][0]["tables"][0].update(IS_FRESH)  # orders
    return document


FILES = {
    "models/sources.yml": declared(),
    "models/reader.sql": model(select_from(*(f"raw.{name}" for name in SOURCES))),
    "models/copy.sql": model(select_from("raw.orders"), partitions=AT_LEAST_100),
    "models/lossy.sql": model(
        select_from("raw.whole") + f" where day <> date '{MONDAY}'", partitions=USUAL, **REBUILT
    ),
    "models/rare.sql": model(
        select_from("raw.gap"), partitions={"column": "day"}, may_be_empty=True, **REBUILT
    ),
    "models/waiting.sql": model(
        select_from("raw.stalled"), partitions={"column": "event_at"}, warn_after="20h"
    ),
    "models/by_tenant.sql": model(select_from("raw.tenants"), **TENANTS),
    "models/tests.yml": {
        "models": [{"name": name, **IS_FRESH} for name in ("by_tenant", "copy", "lossy")]
    },
}


def until(counts, last_day):
    return {day: count for day, count in counts.items() if day <= last_day}


def load_tenants(project, **times):
    rows = ", ".join(f"('{name}', {literal(time)})" for name, time in times.items())
    project.query(f"insert into raw.tenants values {rows}")


@pytest.fixture(scope="module")
def project(new_project):
    project, today = new_project(FILES), MONDAY + timedelta(days=1)
    store_counts(project, "orders", until(SHORT, today))
    for name in ("whole", "unwatched"):
        store_counts(project, name, until(ORDERS, today))
    store_counts(project, "young", {MONDAY: 200, today: 200})
    for name in ("gap", "unpromised"):
        store_counts(project, name, {MONDAY - timedelta(days=1): 200, today: 200})
    project.query("create table raw.tenants (tenant text, loaded_at timestamptz)")
    load_tenants(project, busy="03-10 11:00", silent="03-09 12:00")
    load(project, "stalled", "03-07 10:00")
    project.dbt("run", "--warn-error")
    return project


def state(project, name):
    row = project.current()[name]
    return row["status"], row["failed_check"]


def incidents(project, name):
    rows = project.view("incidents", f"fqn = '{project.fqn(name)}' order by started_at")
    return [(row["started_at"], row["ended_at"], row["severity"]) for row in rows]


def freshness_tests(project, command, *selected, now):
    outcome = project.dbt(command, "--select", *selected, now=utc(now), check=False)
    names = sorted(name for name in outcome.nodes if "is_fresh" in name)
    return [outcome.status(name) for name in names]


def expected_limit(counts, day):
    past = {each: n for each, n in counts.items() if 0 < (day - each).days <= 56}
    changes = [
        (math.log(past[later] / past[earlier]), (later - earlier).days)
        for earlier, later in combinations(sorted(past), 2)
        if earlier.weekday() == later.weekday() and past[earlier] and past[later]
    ]
    growth = median(change / days for change, days in changes)
    deviation = median(abs(change - growth * days) for change, days in changes)
    usual = median(
        n * math.exp(growth * (day - each).days)
        for each, n in past.items()
        if each.weekday() == day.weekday()
    )
    least = min(usual * math.exp(-3.25 * deviation), 0.8 * usual, usual - 3 * math.sqrt(usual))
    return round(usual), max(0, round(least))


def test_usual_is_learned_from_the_weeks_before_the_first_run(project):
    rows = project.view("partitions", "table_name = 'orders' order by partition_date")[-8:]
    assert [row["status"] for row in rows] == ["pass"] * 6 + ["error", "pass"]
    assert (rows[-3]["row_count"], rows[-1]["is_closed"]) == (0, False)  # Sundays are empty.
    for row in rows:
        found = row["usual_row_count"], row["least_row_count"]
        assert found == expected_limit(SHORT, row["partition_date"])


def test_the_worst_verdict_is_the_tables(project):
    current = project.current()
    assert {name: (row["status"], row["failed_check"]) for name, row in current.items()} == {
        "orders": ("error", "partition:row_count"),
        "copy": ("warn", "partition:row_count"),
        "whole": ("pass", None),
        "lossy": ("error", "partition:row_count"),
        "young": ("unchecked", None),
        "gap": ("warn", "partition:row_count"),
        "tenants": ("warn", "group:data_age"),
        "by_tenant": ("warn", "group:data_age"),
        "rare": ("pass", None),
        "waiting": ("error", "partition:row_count"),
        **dict.fromkeys(["unpromised", "unwatched", "stalled", "reader"], ("no_limit", None)),
    }
    usual, _ = expected_limit(SHORT, MONDAY)
    assert (
        f"2026-03-09 has too few rows: {SHORT[MONDAY]}, where {usual} are usual"
        in (current["orders"]["problem"])
    )
    assert "four weeks" in current["young"]["problem"]
    assert verdict(current["copy"]) == ("warn", "source", "raw.orders")
    assert verdict(current["by_tenant"]) == ("warn", "source", "raw.tenants")
    assert verdict(current["lossy"]) == ("error", "pipeline", "analytics.lossy")
    # Its source has no check, but is late by the model's own limit.
    assert verdict(current["waiting"]) == ("error", "source", "raw.stalled")


def test_the_exit_code_and_the_alert_say_so(project):
    assert command(project, "status").code == 1
    told = command(project, "alert", "--dry-run")
    assert "orders" in told.out and "lossy" in told.out, told.err
    assert f"{project.fqn('raw.orders')} fails the partition check row_count." in told.err
    assert f"{project.fqn('raw.tenants')} fails the group check " in told.err
    assert "2026-03-09 has too few rows" in told.err


def test_suggest_proposes_usual_where_no_count_is_limited(project):
    document = yaml.safe_load(command(project, "suggest", now=utc("03-10 12:00")).out)
    proposed = {
        table["name"]: table["config"]["meta"].get("freshness_partitions")
        for table in document["sources"][0]["tables"]
    }
    assert {name: it for name, it in proposed.items() if it} == {
        "unwatched": {"error_after": {"row_count": "usual"}}
    }


def test_a_group_goes_on_ageing_with_no_run(project):
    let_time_pass(project, "03-10 18:00")
    assert state(project, "by_tenant") == ("warn", "group:data_age")
    let_time_pass(project, "03-10 19:00")
    assert state(project, "by_tenant") == ("error", "group:data_age")
    assert state(project, "tenants") == ("unchecked", None)  # It may have been loaded since.
    assert incidents(project, "by_tenant") == [(utc("03-10 12:00"), None, "error")]
    groups = project.view("groups", f"fqn = '{project.fqn('by_tenant')}' order by group_value")
    assert [(row["status"], row["failed_check"]) for row in groups] == [
        ("pass", None),
        ("error", "data_age"),
    ]


def test_a_repair_counts_from_when_it_is_measured(project):
    store_counts(project, "orders", {MONDAY: ORDERS[MONDAY] - SHORT[MONDAY]})
    load_tenants(project, busy="03-10 19:30", silent="03-10 19:30")
    assert freshness_tests(project, "test", "source:raw.orders", now="03-10 20:00") == ["pass"]
    assert state(project, "orders") == ("error", "partition:row_count")  # A test stores nothing.
    project.operation("observe", now=utc("03-10 20:00"))
    assert state(project, "orders") == state(project, "tenants") == ("pass", None)
    # The tests judge the new rows, which the run measures only at its end.
    tested = freshness_tests(project, "build", "by_tenant", "copy", "lossy", now="03-10 22:00")
    assert tested == ["pass", "pass", "fail"]
    let_time_pass(project, "03-10 23:00")
    assert incidents(project, "raw.orders") == [(utc("03-10 12:00"), utc("03-10 20:00"), "error")]
    assert incidents(project, "by_tenant") == [(utc("03-10 12:00"), utc("03-10 22:00"), "error")]
    (waiting,) = project.view("incidents", f"fqn = '{project.fqn('waiting')}'")
    assert (waiting["source_seconds"], waiting["pipeline_seconds"]) == (11 * HOUR, 0)


def test_the_past_outlasts_settling_pruning_and_a_change_of_settings(project):
    def first_day(name):
        (row,) = project.view("daily", f"fqn = '{project.fqn(name)}' and day = date '2026-03-10'")
        return [row[f"{status}_seconds"] / HOUR for status in ("pass", "warn", "error")]

    load_tenants(project, busy="03-13 11:00")
    retired = {**TENANTS, "retired_groups": ["silent", "a,b"]}
    changed = {"gap": {}, "tenants": retired, "young": {"partitions": {**USUAL, "grain": "month"}}}
    project.write({"models/sources.yml": declared(**changed)})
    let_time_pass(project, "03-13 12:00")
    expected = {"raw.orders": [4, 0, 8], "by_tenant": [2, 6, 4], "raw.gap": [0, 12, 0]}
    assert {name: first_day(name) for name in expected} == expected
    assert state(project, "whole") == ("unchecked", None)  # Newer days have closed, unmeasured.
    assert state(project, "by_tenant") == ("error", "data_age")

    project.operation("prune", now=utc("03-13 12:00"), older_than="1d")
    assert {name: first_day(name) for name in expected} == expected
    assert state(project, "gap") == ("no_limit", None)
    assert "compares weekdays" in project.current()["young"]["problem"]
    rows = project.view("incidents", f"fqn = '{project.fqn('by_tenant')}' order by started_at")
    assert [row["failed_check"] for row in rows] == ["group:data_age", "data_age"]
    project.operation("observe", now=utc("03-13 13:00"), select="raw.tenants")
    assert incidents(project, "raw.gap") == [(utc("03-10 12:00"), utc("03-13 12:00"), "warn")]
    assert state(project, "tenants") == ("pass", None)


def test_a_late_group_fails_the_build_that_has_just_made_its_table(project):
    assert freshness_tests(project, "build", "by_tenant", now="03-13 14:00") == ["fail"]
    assert state(project, "by_tenant") == ("error", "group:data_age")
