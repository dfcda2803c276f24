"""The manual's queries give the right answers."""

from datetime import date

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, report
from manual.pages import EXAMPLES

QUERIES = {each.heading: each.text for each in EXAMPLES if each.page == "queries.md"}
MARCH = date(2026, 3, 1)
# The vendor reports on 03-01 and 03-07 at noon, and is late from 03-04 12:00 to 03-07 12:00.
# The mart is built 6 hours after the first report and 2 hours after the second.
EXPECTED = {
    "Least current tables": [
        ("old", "no_limit", 240),
        ("mart", "pass", 72),
        ("prices", "pass", 72),
    ],
    "Tables no longer loaded": [("old", utc("02-28 12:00"))],
    "A vendor's monthly scorecard": [(MARCH, "prices", pytest.approx(100 * 6 / 9), 100, 72)],
    "Freshness by owner": [("finance", 1, 0, 72)],
    "Freshness by tag": [
        (tag, MARCH, pytest.approx(100 * (210 - 74) / 210)) for tag in ("daily", "money")
    ],
    "Time to insight before and after a date": [("mart", 6, 2)],
    '"Data as of" on a dashboard': [(utc("03-07 12:00"), "pass")],
}


@pytest.fixture(scope="module")
def project(new_project):
    declared = sources(prices={"error_after": "3d"})
    declared["sources"][0]["schema"] = "vendor"
    declared["exposures"] = [
        {
            "name": "revenue",
            "type": "dashboard",
            "owner": {"name": "Finance"},
            "depends_on": ["ref('mart')"],
        }
    ]
    config = {
        "tags": ["money", "daily"],
        "meta": {"owner": "finance", "freshness_error_after": "3d"},
    }
    project = new_project(
        {
            "models/schema.yml": declared,
            "models/mart.sql": model(select_from("raw.prices"), config=config),
        }
    )
    project.query("create schema vendor; create table vendor.prices as select 1 as n")
    project.dbt("run", "--select=dbt_freshness", now=utc("02-28 00:00"))
    report(project, "legacy.old", "02-28 12:00")
    report(project, "vendor.prices", "03-01 12:00")
    report(project, "vendor.prices", "03-07 12:00")
    for built in ("03-01 18:00", "03-07 14:00"):
        project.dbt("run", "--select=mart", now=utc(built))
    let_time_pass(project, "03-10 12:00")
    return project


@pytest.mark.parametrize("title", QUERIES)
def test_query(project, title):
    assert [tuple(row.values()) for row in project.query(QUERIES[title])] == EXPECTED[title]
