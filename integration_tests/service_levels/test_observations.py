"""What happened between two observations is rebuilt from the ingestion times."""

from datetime import timedelta

import pytest

from harness.files import sources
from harness.project import utc
from harness.rows import let_time_pass, load

START = utc("03-09 00:00")
HOLE = utc("03-09 01:00"), utc("03-09 06:00")


@pytest.fixture(scope="module")
def project(new_project):
    """Each feed is observed at two midnights."""
    hourly = {"ingestion_time": "ingested_at", "error_after": "1h"}
    feeds = {
        "steady": hourly,
        "stream": hourly,
        "log_with_hole": {**hourly, "append_only": True},
        "updated_with_hole": hourly,
        "dead": hourly,
    }
    project = new_project({"models/sources.yml": sources(**feeds)})
    for name in feeds:
        load(project, name, START)
    project.dbt("run", "--select=dbt_freshness", now=START)
    project.operation("observe", now=START)
    project.operation("settle", now=utc("03-09 18:00"))

    loads = [START + timedelta(minutes=3 * n) for n in range(1, 481)]
    load(project, "steady", *loads)
    load(project, "stream", *(START + timedelta(seconds=45 * n) for n in range(1, 1921)))
    for name in ("log_with_hole", "updated_with_hole"):
        load(project, name, *(at for at in loads if not HOLE[0] < at < HOLE[1]))
    project.operation("observe", now=utc("03-10 00:00"))
    return project


def the_day(project, name):
    (day,) = project.view("daily", f"fqn like '%.{name}' and day = '2026-03-09'")
    return day


def test_a_frequent_feed_that_is_observed_daily_scores_in_full(project):
    steady = the_day(project, "steady")
    assert (steady["kpi_percent"], steady["coverage_percent"]) == (100, 100)
    assert (steady["loads"], steady["max_data_age_seconds"]) == (479, 180)


def test_a_stream_costs_one_ledger_row(project):
    kinds = [row["kind"] for row in project.ledger("raw.stream")]
    assert kinds == ["observation", "arrival", "observation"]
    assert the_day(project, "stream")["kpi_percent"] == 100


def test_a_hole_is_an_incident_only_where_nothing_can_have_been_erased(project):
    found = {row["fqn"]: (row["started_at"], row["ended_at"]) for row in project.view("incidents")}
    assert found == {
        project.fqn("raw.log_with_hole"): (utc("03-09 02:00"), HOLE[1]),
        project.fqn("raw.dead"): (utc("03-09 01:00"), None),
    }
    updated = the_day(project, "updated_with_hole")
    assert updated["kpi_percent"] == 100
    assert updated["coverage_percent"] == pytest.approx(100 * 20 / 24)


def test_a_limit_that_runs_out_after_the_last_observation_is_unchecked(project):
    let_time_pass(project, "03-10 01:00:01")
    current = project.current()
    assert (current["steady"]["status"], current["dead"]["status"]) == ("unchecked", "error")
