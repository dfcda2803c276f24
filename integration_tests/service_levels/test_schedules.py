"""Data that is due at set times, and groups within a table."""

from datetime import timedelta

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, load, report, report_sql

WEEKDAYS = {"days": "mon-fri", "at": "16:00", "max_age": "8h", "grace": "2h"}
BY_TENANT = {"ingestion_time": "ingested_at", "group_by": "tenant", "error_after": "24h"}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            "models/sources.yml": sources(
                weekdays={"schedule": WEEKDAYS},
                holiday={"schedule": {**WEEKDAYS, "except": ["2026-03-09"]}},
                new_york={
                    "schedule": {
                        "days": ["Monday", "Friday"],
                        "at": "09:00",
                        "timezone": "America/New_York",
                        "max_age": "8h",
                    }
                },
                weekly={
                    "schedule": {
                        "days": "fri",
                        "at": "23:00",
                        "max_age": "2d",
                        "except": "12-01..12-31",
                    }
                },
                month_end={
                    "schedule": {"days": [15, -1], "at": ["06:00", "18:00"], "max_age": "6h"}
                },
                loader={"error_after": "24h"},
                readings=BY_TENANT,
            ),
            "models/copy.sql": model(select_from("raw.readings"), **BY_TENANT),
        }
    )
    project.dbt("run", "--select=dbt_freshness")
    for name in ("weekdays", "holiday"):
        report(project, f"raw.{name}", "03-06 16:05")
    for day in ("03-06", "03-09"):
        report(project, "raw.new_york", f"{day} 13:30")
    landings = [utc("2025-10-02 10:00") + timedelta(weeks=n, days=n % 2) for n in range(23)]
    project.query(
        "".join(report_sql(project, "raw.weekly", at) for at in landings if at.month != 12)
    )
    report(project, "raw.month_end", "02-15 17:00")
    report(project, "raw.month_end", "02-28 07:00")
    for day in ("03-06", "03-07"):
        report(project, "raw.loader", f"{day} 12:00")
    return project


def incidents(project, name):
    rows = project.view("incidents", f"fqn = '{project.fqn('raw.' + name)}' order by started_at")
    return [(row["started_at"], row["ended_at"]) for row in rows]


@pytest.mark.parametrize(
    ("name", "moment", "status"),
    [
        ("weekdays", "03-09 09:00", "pass"),
        ("weekdays", "03-09 16:00", "pass"),
        ("weekdays", "03-09 17:00", "warn"),
        ("weekdays", "03-09 18:00", "warn"),
        ("weekdays", "03-09 18:01", "error"),
        ("holiday", "03-09 18:01", "pass"),
        ("holiday", "03-10 18:01", "error"),
        ("loader", "03-08 12:00", "pass"),
        ("loader", "03-08 12:00:01", "error"),
    ],
)
def test_the_status_follows_the_clock_with_no_run(project, name, moment, status):
    let_time_pass(project, moment)
    assert project.current()[name]["status"] == status


def test_history(project):
    let_time_pass(project, "03-10 12:00")
    weekend = project.view("daily", "fqn like '%weekdays' and day in ('2026-03-07', '2026-03-08')")
    assert [day["kpi_percent"] for day in weekend] == [100, 100]
    assert project.current()["holiday"]["next_due_at"] == utc("03-10 16:00")
    assert incidents(project, "new_york") == [(utc("03-09 13:00"), utc("03-09 13:30"))]
    assert incidents(project, "weekly") == []
    assert incidents(project, "month_end") == [
        (utc("02-28 06:00"), utc("02-28 07:00")),
        (utc("02-28 18:00"), None),
    ]


def test_a_dead_loader_keeps_losing_score(project):
    let_time_pass(project, "03-10 12:00")
    assert incidents(project, "loader") == [(utc("03-08 12:00"), None)]
    (month,) = project.view("monthly", "fqn like '%loader'")
    assert (month["kpi_percent"], month["days_met_percent"], month["loads"]) == (50, 50, 2)
    assert (month["end_status"], month["source_error_seconds"]) == ("error", 48 * 3600)
    (day,) = project.view("daily", "fqn like '%loader' and day = '2026-03-07'")
    ages = [day[f"{which}_data_age_seconds"] / 3600 for which in ("min", "avg", "max")]
    assert ages == [0, 12, 24]


def test_arrivals_tell_when_data_usually_comes(project):
    let_time_pass(project, "03-10 12:00")
    days = {row["weekday_name"]: row for row in project.view("arrivals", "fqn like '%weekly'")}
    assert {name for name, row in days.items() if row["days_with_loads"]} == {"Thu", "Fri"}
    friday = days["Fri"]
    assert (friday["days"], friday["days_with_loads"], friday["load_hours"]) == (13, 5, "10")
    assert (friday["usual_first_load_hour"], friday["usual_gap_seconds"]) == (10, 8 * 86400)


def test_one_stale_tenant_shows_though_the_table_is_fresh(project):
    load(project, "readings")
    project.query("""
        alter table raw.readings add column tenant text;
        insert into raw.readings (ingested_at, tenant) values
            ('2026-03-10 11:00+00', 'A'), ('2026-03-05 00:00+00', 'B'),
            ('2099-01-01 00:00+00', 'B'),
            ('2026-03-10 10:00+00', null)
    """)
    for _ in range(2):
        project.dbt("run", "--select=copy", "--warn-error")
        found = {(row["fqn"], row["group_value"]): row["status"] for row in project.view("groups")}
        assert found == {
            (project.fqn(table), group): status
            for table in ("raw.readings", "copy")
            for group, status in {"A": "pass", "B": "error", "(null)": "pass"}.items()
        }
        whole = project.current()["copy"]
        assert (whole["status"], whole["failed_check"]) == ("error", "group:data_age")
        assert whole["data_age_seconds"] == 3600
        project.query("delete from raw.readings where tenant = 'B'")
