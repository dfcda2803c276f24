"""lateness_within, stage_lag_within, lateness_is_stable and freshness_is_usual."""

import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from harness.files import meta, model, select_from
from harness.project import utc
from harness.rows import report_sql
from timeline.feeds import DAY, FEEDS, HOUR, MINUTE, checks, numbers, store, store_events

NOW = utc("2025-10-29 15:00")  # A Wednesday, in the feeds' ninth week.
TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
STAGES = {"delivery_time": "event_at + interval '10' second", "processing_time": "processed_at"}

# A hundred recent rows are 1 to 100 minutes late. One from long ago was 30 days late.
LIMITS = {
    "all_within": ("lateness_within", {"within": "100m"}, "pass"),
    "one_over": ("lateness_within", {"within": "99m"}, "fail"),
    "share_at_limit": ("lateness_within", {"max_late_percent": 10}, "pass"),
    "share_over": ("lateness_within", {"max_late_percent": 9.9}, "fail"),
    "percentile_at_limit": ("lateness_within", {"within": "95m", "percentile": 95}, "pass"),
    "percentile_over": ("lateness_within", {"within": "94m", "percentile": 95}, "fail"),
    "far_back": ("lateness_within", {"within": "1d", "lookback": "52w"}, "fail"),
    "buffering": ("stage_lag_within", {"stage": "producer_buffering", "within": "10s"}, "pass"),
    "writing": ("stage_lag_within", {"stage": "write_lag", "within": "1h"}, "fail"),
    "reading": ("stage_lag_within", {"stage": "read_lag", "within": "5m"}, "pass"),
    "reading_slow": ("stage_lag_within", {"stage": "read_lag", "within": "4m"}, "fail"),
    "no_stage": ("stage_lag_within", {"stage": "reading", "within": "4m"}, "error"),
    "bare_number": ("lateness_within", {"within": 5}, "error"),
}
# Each table's days of history, and its typical lateness in minutes a number of days ago.
LATENESS = {
    "steady": (30, lambda ago: 20, "pass"),
    "slower": (30, lambda ago: 90 if ago == 0 else 20, "fail"),
    "faster": (30, lambda ago: 2 if ago == 0 else 20, "fail"),
    "slower_after_a_spike": (30, lambda ago: {0: 90, 3: 5000, 4: 5000}.get(ago, 20), "fail"),
    "slow_each_week": (30, lambda ago: 90 if ago % 7 == 0 else 20, "pass"),
    "young": (4, lambda ago: 90 if ago == 0 else 20, "pass"),
}
# Each table's feed, and for how long it has been silent.
SILENCES = {
    **{f"{name}_healthy": (name, 0 * DAY, "pass") for name in FEEDS},
    **{f"{name}_stopped": (name, 3 * FEEDS[name].gap, "fail") for name in FEEDS},
}
# More parents than Trino could judge in one query.
WIDE = ["overwritten", "had_an_outage", *(name for name in SILENCES if "stream" not in name)]


def store_lateness(project, name, days, typical_minutes):
    chance, rows = random.Random(3), []
    for number in range(days * 96):
        ingested = NOW - 15 * MINUTE * number
        lateness = typical_minutes(number // 96) * chance.lognormvariate(0, 0.5) * MINUTE
        rows.append((ingested - lateness, ingested))
    store_events(project, name, rows)


def declared(name, settings, **tests):
    return {"name": name, "config": {"meta": meta(**settings)}, "data_tests": checks(**tests)}


def usual(name, **settings):
    return declared(name, settings, **{name: ("freshness_is_usual", {})})


@pytest.fixture(scope="module")
def project(new_project):
    late = {**TIMES, "late_after": "90m"}
    ingested = {"ingestion_time": "ingested_at"}
    tables = [
        declared("records", {**late, **STAGES}, **{name: it[:2] for name, it in LIMITS.items()}),
        *(declared(name, late, **{name: ("lateness_is_stable", {})}) for name in LATENESS),
        *(usual(name, **ingested) for name in [*SILENCES, "new", "long_dead", "had_an_outage"]),
        usual("overwritten", **ingested),
        usual("reported"),
        declared(
            "evenings",
            ingested,
            in_its_zone=("freshness_is_usual", {"timezone": "Europe/Berlin"}),
            in_utc=("freshness_is_usual", {}),
        ),
        declared(
            "dated",
            {"ingestion_time": "cast(ingested_at at time zone 'UTC' as date)"},
            dated=("freshness_is_usual", {}),
        ),
    ]
    project = new_project(
        {
            "models/properties.yml": {
                "sources": [{"name": "raw", "tables": tables}],
                "models": [
                    {
                        "name": name,
                        "data_tests": checks(**{f"{name}_age": ("freshness_is_usual", {})}),
                    }
                    for name in ("a_view", "wide_view", "mart", "reported_mart")
                ],
            },
            "models/a_view.sql": model(select_from("raw.hourly_stopped"), "view"),
            "models/wide_view.sql": model(select_from(*(f"raw.{t}" for t in WIDE)), "view"),
            "models/reported_mart.sql": model(select_from("raw.hourly_stopped")),
            "models/mart.sql": model(select_from("raw.hourly_stopped")),
        }
    )
    for name, (feed, silence, _) in SILENCES.items():
        store(project, name, [at for at in FEEDS[feed].loads(1, 9) if at <= NOW - silence])
    hourly = [at for at in FEEDS["hourly"].loads(2, 9) if at <= NOW]
    store(project, "new", hourly[-200:-10])
    store(project, "long_dead", hourly[:600])
    store(project, "dated", hourly)
    store(project, "overwritten", hourly[-1:])
    # Berlin's clocks went back three days ago, so today's loads start an hour later in UTC.
    evening = datetime(2025, 9, 1, 16, 30, tzinfo=ZoneInfo("Europe/Berlin"))
    evenings = [evening + day * DAY + n * 10 * MINUTE for day in range(58) for n in range(20)]
    store(project, "evenings", evenings)
    last_week = (NOW - 9 * DAY, NOW - 6 * DAY)
    store(project, "had_an_outage", [a for a in hourly[:-3] if not last_week[0] < a < last_week[1]])
    for name, (days, typical_minutes, _) in LATENESS.items():
        store_lateness(project, name, days, typical_minutes)
    project.query(f"""
        create table raw.reported (id integer);
        create table raw.records as
        select at_ - n * interval '1 minute' as event_at, at_ as ingested_at,
            at_ + interval '5 minutes' as processed_at
        from {numbers(1, 100)} as numbers, (select timestamptz '{NOW - DAY}' as at_) as t;
        insert into raw.records values ('{NOW - 90 * DAY}', '{NOW - 60 * DAY}', null)
    """)
    project.dbt("run", "--select", "a_view", "mart", now=NOW)
    project.query("create table analytics.reported_mart (id integer)")

    # Only the ledger knows these tables' loads.
    mornings = [NOW - 9 * HOUR - timedelta(days=ago) for ago in range(35)]
    project.query("".join(report_sql(project, "raw.reported", at) for at in mornings[3:]))
    project.query(
        "".join(
            f"""insert into freshness.tbl_freshness (fqn, kind, environment, job_ended_at, fresh_at)
            values ('{project.fqn("raw.overwritten")}', 'arrival',
                'shop.{project.warehouse.database}.analytics', '{at}', '{at}');"""
            for at in mornings
        )
    )
    # Each was built in the mornings. For three days, only another system has vouched for one.
    for name, reported in {"mart": [], "reported_mart": mornings[:3]}.items():
        project.query(
            "".join(
                report_sql(project, name, at, at - HOUR, "cron" if at in reported else "dbt")
                for at in mornings
            )
        )
    return project


@pytest.fixture(scope="module")
def outcome(project):
    return project.dbt("test", "--store-failures", now=NOW, check=False)


def failures(project, test):
    return project.query(f"select * from analytics_dbt_test__audit.{test}")


@pytest.mark.parametrize(("name", "case"), {**LIMITS, **LATENESS, **SILENCES}.items())
def test_verdict(outcome, name, case):
    assert outcome.status(name) == case[2], outcome.nodes[name].message


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("long_dead", "fail"),
        ("had_an_outage", "fail"),
        ("reported", "fail"),
        ("a_view_age", "fail"),
        ("mart_age", "pass"),
        ("reported_mart_age", "fail"),
        ("overwritten", "pass"),
        ("dated", "pass"),
        ("in_its_zone", "pass"),
        ("in_utc", "fail"),
    ],
)
def test_each_kind_of_history_is_used(project, outcome, name, status):
    assert outcome.status(name) == status, outcome.nodes[name].message
    assert [row["failures"] for row in failures(project, name)] == [1] * (status == "fail")


def test_a_view_names_each_parent_that_is_overdue(project, outcome):
    overdue = {row["message"].split()[0] for row in failures(project, "wide_view_age")}
    assert overdue == {
        project.fqn(f"raw.{name}") for name in WIDE if name.endswith(("stopped", "outage"))
    }


def test_failing_rows_say_what_is_wrong(project, outcome):
    (row,) = failures(project, "percentile_over")
    assert row["message"] == (
        "6 of 100 rows took over 94.0 minutes from event to ingestion, and 5% may. "
        "The slowest took 100.0 minutes."
    )
    assert row["percentile_seconds"] == 95 * 60
    assert {row["measure"] for row in failures(project, "slower")} == {
        "late_percent",
        "lateness_p50_seconds",
        "lateness_p95_seconds",
    }
    assert "raw.reported is 3.4 days old" in outcome.log
    assert "new data after 24.0 hours" in failures(project, "reported")[0]["message"]


def test_too_short_a_history_is_said_and_is_no_failure(outcome):
    assert outcome.status("new") == "pass"
    assert "raw.new: history is too short" in outcome.log
    assert "raw.young: history is too short" in outcome.log


def test_bad_arguments_are_explained(outcome):
    assert "producer_buffering or write_lag" in outcome.nodes["no_stage"].message
    assert "a duration with its unit" in outcome.nodes["bare_number"].message
