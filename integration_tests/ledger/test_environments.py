"""Targets and projects share one ledger without changing each other's verdicts."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

VIEWS = ["current", "jobs", "daily", "monthly", "incidents", "arrivals"]


def declare(column):
    return {"models/sources.yml": sources(orders={"ingestion_time": column, "error_after": "1d"})}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            **declare("ingested_at"),
            "models/staged.sql": model(select_from("raw.orders")),
            "models/seen.sql": model(select_from("staged"), "view"),
            "models/mart.sql": model(select_from("seen")),
        }
    )
    load(project, "orders", ("03-10 11:00", "03-08 12:00"))
    project.dbt("run")
    project.dbt("parse", "--target-path", "production")
    return project


def everything(project):
    return {name: sorted(map(str, project.view(name))) for name in VIEWS}


def test_a_developers_run_leaves_production_as_it_was(project):
    before = everything(project)
    project.write(declare("event_at"))
    project.dbt("run", "--target", "dev", now=utc("03-10 11:30"))
    project.write(declare("ingested_at"))
    assert everything(project) == before
    own = project.query("select * from dev_freshness.freshness_current where table_name = 'mart'")
    assert [row["data_age_seconds"] for row in own] == [1800]


def test_age_carries_across_defer(project):
    state = str(project.folder / "production")
    project.dbt(
        "run", "--target=dev", "--select=mart", "--defer", "--favor-state", "--state", state
    )
    assert project.ledger("dev.mart")[-1]["fresh_at"] == utc("03-08 12:00")

    project.query("drop schema dev cascade")
    project.dbt("run", "--target=dev", "--select", "seen", "mart", "--defer", "--state", state)
    assert project.ledger("dev.mart")[-1]["fresh_at"] == utc("03-08 12:00")
    seen = "select fresh_at from dev_freshness.freshness_current where table_name = 'seen'"
    assert project.value(seen) == utc("03-08 12:00")


def test_a_view_on_a_deferred_view_follows_when_production_repoints_that(new_project, engine):
    def pointed_at(source):
        return {"models/seen.sql": model(select_from(source), "view")}

    def shown():
        (row,) = project.query(
            "select status, fresh_at from dev_freshness.freshness_current where table_name = 'top'"
        )
        return row["status"], row["fresh_at"]

    ingested = {"ingestion_time": "ingested_at"}
    project = new_project(
        {
            "models/sources.yml": sources(live=ingested, dead=ingested),
            "models/top.sql": model(select_from("seen"), "view", error_after="1d"),
            **pointed_at("raw.live"),
        }
    )
    load(project, "live", "03-10 11:00")
    load(project, "dead", "03-07 12:00")
    project.dbt("run", "--select=seen", "--target-path=production")
    state = ["--defer", "--state", str(project.folder / "production")]
    project.dbt("run", "--target=dev", "--select", "top", "freshness_current", *state)
    assert shown() == ("pass", utc("03-10 11:00"))

    project.write(pointed_at("raw.dead"))
    project.dbt("run", "--select=seen", "--target-path=production")
    # Postgres drops a view with the one that it reads.
    assert shown() == ("missing" if engine == "postgres" else "error", utc("03-07 12:00"))


def test_a_target_that_would_share_productions_views_leaves_them_alone(project):
    before = everything(project)
    always_custom = """
        {% macro generate_schema_name(name, node) -%}
            {{ 'analytics_freshness' if name else target.schema }}
        {%- endmacro %}
    """
    project.write({"macros/schemas.sql": always_custom})
    run = project.dbt("run", "--target", "dev", now=utc("03-20 00:00"))
    project.write({"macros/schemas.sql": None})
    assert "target schema 'analytics'" in run.warnings[0]
    assert everything(project) == before


def test_two_projects_share_a_schema_and_age_carries_between_them(new_project, project):
    upstream = sources(mart={"ingestion_time": "event_at"})
    upstream["sources"][0]["schema"] = "analytics"
    project.query("update analytics.mart set event_at = '2026-03-10 11:00+00'")
    other = new_project(
        {"models/sources.yml": upstream, "models/report.sql": model(select_from("raw.mart"))},
        warehouse=project.warehouse,
        name="finance",
    )
    other.dbt("run")
    project.dbt("run", "--select", "dbt_freshness")
    rows = project.view("current")
    assert sorted(row["table_name"] for row in rows) == [
        "mart",
        "orders",
        "report",
        "seen",
        "staged",
    ]
    report = project.current()["report"]
    assert (report["project"], report["fresh_at"]) == ("finance", utc("03-08 12:00"))


def test_a_retry_under_defer_observes_again_and_records_the_developers_own_table(project):
    """It runs as its own process, as dbt would otherwise remember the first try's selection."""
    state = ["--defer", "--favor-state", "--state", str(project.folder / "production")]
    production = project.ledger("staged")
    project.query("alter table raw.orders rename to away")
    assert not project.dbt("run", "--target=dev", "--select=staged", *state, check=False).success
    project.query("alter table raw.away rename to orders")
    load(project, "orders", "03-09 00:00")

    output, _ = project.start_dbt("retry", "--target=dev").communicate()
    assert "Completed successfully" in output, output
    assert project.ledger("staged") == production
    assert project.ledger("dev.staged")[-1]["fresh_at"] == utc("03-09 00:00")
