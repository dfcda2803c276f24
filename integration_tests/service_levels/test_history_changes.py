"""Only `rescore` rewrites the past, only `prune` removes rows, and tests can assert on both."""

import pytest

from harness.files import model, select_from, sources
from harness.project import NOW, utc
from harness.rows import load, report, report_sql

HOUR = 3600


def declare(project, **limits):
    project.write({"models/sources.yml": sources(feed=limits)})


@pytest.fixture
def project(new_project):
    """A loader reports at noon from 03-01 to 03-09. Nothing has been promised."""
    project = new_project({"models/sources.yml": sources(feed={})})
    project.dbt("run", now=utc("03-01 00:00"))
    project.query("".join(report_sql(project, "raw.feed", f"03-0{n} 12:00") for n in range(1, 10)))
    return project


def error_hours(project, schema="analytics"):
    days = f"select error_seconds from {schema}_freshness.freshness_daily"
    return [seconds / HOUR for seconds in project.column(f"{days} order by fqn, day")]


def test_a_first_limit_covers_the_past_and_a_changed_one_only_after_a_rescore(project):
    project.operation("settle", now=utc("03-03 00:00"))
    assert {day["kpi_percent"] for day in project.view("daily")} == {None}

    declare(project, error_after="20h")
    project.operation("settle", now=utc("03-06 00:00"))
    declare(project, error_after="23h")
    project.dbt("run", now=utc("03-07 00:00"))
    project.dbt("run")
    assert error_hours(project) == [0, 4, 4, 4, 4, 4, 1, 1, 1, 1]

    project.operation("rescore", since="2026-03-04", select="raw.feed")
    assert error_hours(project) == [0, 4, 4, 1, 1, 1, 1, 1, 1, 1]


def test_runs_redraw_the_days_and_settle_unless_that_would_hold_them_up(project, engine):
    declare(project, error_after="20h")
    project.operation("settle")
    # The clock goes back, and then the reporting zone changes.
    project.dbt("run", now=utc("03-03 10:00"))
    assert error_hours(project) == [0, 4, 2]
    project.configure(vars={"dbt_freshness_reporting_timezone": "Pacific/Kiritimati"})
    project.dbt("run", now=utc("03-03 12:00"))
    assert error_hours(project) == [2, 4, 2]

    stored = "select count(*) from analytics_freshness.freshness_state_days"
    project.dbt("run", now=utc("04-05 00:00"))
    assert project.value(stored) == 35

    position = "sequence_number" if engine == "trino" else "id"
    project.query(
        f"insert into freshness.tbl_freshness ({position}, fqn, system, fresh_at, job_ended_at)"
        " values (2000000, 'far.off.id', 'cron', '2026-04-05 00:00+00', '2026-04-05 00:00+00')"
    )
    assert "dbt_freshness.settle" in project.dbt("run", now=utc("04-07 00:00")).log
    assert project.value(stored) == 35


def test_prune_keeps_the_latest_state_and_every_environments_kpis(project):
    declare(project, error_after="20h")
    report(project, "raw.silent", "02-01 00:00")
    report(project, "raw.silent", "02-02 00:00")
    project.dbt("run", "--target=dev")
    project.dbt("run")
    before = error_hours(project), error_hours(project, "dev"), project.current()

    assert (
        "would delete 6 ledger rows"
        in project.operation("prune", older_than="3d", dry_run=True).log
    )
    assert len(project.view("jobs")) == 11
    assert "deleted 6 ledger rows" in project.operation("prune", older_than="3d").log
    assert len(project.view("jobs")) == 5
    assert (error_hours(project), error_hours(project, "dev"), project.current()) == before

    # Neither a row dated into the pruned days nor a rescore may read the gaps as outages.
    report(project, "raw.feed", "03-02 00:00")
    project.operation("rescore", since="2026-01-01")
    assert error_hours(project) == before[0]

    project.set_profile(schema="newcomer")
    project.dbt("run")
    days = project.query("select * from newcomer_freshness.freshness_daily where fqn like '%feed'")
    assert sorted((day["day"].day, day["error_seconds"] / HOUR) for day in days) == [
        (number, 4) for number in range(7, 11)
    ]


def test_generic_tests(new_project):
    def kpi(name, **arguments):
        return {"dbt_freshness.kpi_at_least": {"name": name, "arguments": arguments}}

    def is_fresh(name, severity="error", **arguments):
        settings = {"name": name, "arguments": arguments, "config": {"severity": severity}}
        return {"dbt_freshness.is_fresh": settings}

    declared = sources(orders={"ingestion_time": "ingested_at", "error_after": "6h"})
    declared["sources"][0]["tables"][0]["data_tests"] = [is_fresh("source_fresh")]
    mart_tests = [
        is_fresh("mart_fresh"),
        is_fresh("mart_strictly_fresh", allow_warn=False, severity="warn"),
        kpi("kpi_met", percent=50),
        kpi("kpi_missed", percent="50.1%"),
        kpi("kpi_today", percent=1, over="1d"),
    ]
    declared["models"] = [
        {"name": "mart", "data_tests": mart_tests},
        {"name": "mart_view", "data_tests": [is_fresh("view_fresh")]},
        {"name": "limitless", "data_tests": [is_fresh("no_limit"), kpi("no_kpi", percent=1)]},
    ]
    orders = select_from("raw.orders")
    project = new_project(
        {
            "models/schema.yml": declared,
            "models/mart.sql": model(orders, warn_after="1h", error_after="26h"),
            "models/mart_view.sql": model(select_from("mart"), "view", error_after="26h"),
            "models/limitless.sql": model(orders),
        }
    )

    def failing(run):
        assert "error" not in {run.status(name) for name in run.nodes}, run.log
        return {name for name in run.nodes if run.status(name) == "fail"}

    load(project, "orders", "03-08 10:00")
    first = project.dbt("build", "--exclude=dbt_freshness", now=utc("03-08 12:00"), check=False)
    assert failing(first) == {"no_limit", "no_kpi"}
    assert (first.status("mart_strictly_fresh"), first.status("view_fresh")) == ("warn", "pass")

    late = {"mart_fresh", "view_fresh", "kpi_missed", "kpi_today", "no_limit", "no_kpi"}
    assert failing(project.dbt("test", now=NOW, check=False)) == late | {"source_fresh"}
    load(project, "orders", "03-10 11:00")
    assert failing(project.dbt("test", now=NOW, check=False)) == late
