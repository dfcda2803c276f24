"""No rows is a breach only where rows were promised."""

import pytest

from harness.files import model, select_from, sources
from harness.rows import load

TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
DAY = {"error_after": "1d"}
ALLOWED = {**DAY, "may_be_empty": True}
# Its source, its materialization, its settings and its status.
CASES = {
    "promises_nothing": ("live", "table", {}, "no_limit"),
    "limited": ("live", "table", DAY, "empty"),
    "says_no": ("live", "table", {**DAY, "may_be_empty": "no"}, "empty"),
    "allowed": ("live", "table", ALLOWED, "pass"),
    "allowed_but_old": ("dead", "table", ALLOWED, "error"),
    "quarantine": ("live", "incremental", {**ALLOWED, **TIMES}, "pass"),
    "without_events": (
        "live",
        "table",
        {**TIMES, "may_be_empty": "Yes", "error_after": {"freshness": "1d"}},
        "pass",
    ),
}


@pytest.fixture(scope="module")
def project(new_project):
    models = {
        f"models/{name}.sql": model(select_from(f"raw.{source}") + " where false", kind, **its)
        for name, (source, kind, its, _) in CASES.items()
    }
    project = new_project({"models/sources.yml": sources(live=TIMES, dead=TIMES), **models})
    load(project, "live", "03-10 11:00")
    load(project, "dead", "03-07 11:00")
    project.dbt("run")
    return project


def test_each_has_its_status(project):
    current = project.current()
    assert {name: current[name]["status"] for name in CASES} == {
        name: case[-1] for name, case in CASES.items()
    }
    assert {name for name, row in current.items() if row["is_empty"]} == set(CASES)


def test_only_the_breaches_are_incidents(project):
    project.operation("settle", now="2026-03-10 13:00:00+00")
    found = {row["fqn"].rpartition(".")[2]: row["severity"] for row in project.view("incidents")}
    assert found == {"limited": "empty", "says_no": "empty", "allowed_but_old": "error"}
