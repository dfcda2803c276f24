"""Monitoring that cannot work warns, and the user's run goes on."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

pytestmark = pytest.mark.only("postgres")


@pytest.fixture(scope="module")
def project(new_project):
    """An administrator has made the ledger; dbt runs as a role that owns only its schemas."""
    ingested = {"ingestion_time": "ingested_at"}
    project = new_project(
        {
            "models/sources.yml": sources(orders=ingested, secret=ingested, slow=ingested),
            "models/mart.sql": model(select_from("raw.orders"), **ingested),
        }
    )
    load(project, "orders", "03-10 11:00")
    load(project, "secret", "03-10 11:00")
    project.query("create view raw.slow as select now() as ingested_at from pg_sleep(1)")
    project.dbt("run", "--target=dev", "--select=mart")
    project.role = role = f"writer_{project.warehouse.database}"
    project.query(f"""
        create role {role} login;
        create schema analytics authorization {role};
        create schema analytics_freshness authorization {role};
        grant usage on schema raw, freshness to {role};
        grant select on raw.orders, raw.slow to {role};
    """)
    project.set_profile(user=role)
    return project


@pytest.mark.parametrize("privileges", [None, "select"])
def test_a_role_that_may_not_write_the_ledger_gets_one_warning(project, privileges):
    if privileges:
        project.query(f"grant {privileges} on freshness.tbl_freshness to {project.role}")
    (warning,) = project.dbt("run").warnings
    assert "not recorded" in warning and "grants" in warning
    assert project.value("select count(*) from analytics.mart") == 1
    assert project.ledger("mart") == []


def test_select_and_insert_on_the_ledger_are_enough(project):
    project.query(f"grant insert on freshness.tbl_freshness to {project.role}")
    project.dbt("run", "--warn-error")
    project.operation("settle")
    assert project.current()["mart"]["fresh_at"] == utc("03-10 11:00")


def test_a_forbidden_source_and_a_timeout_leave_only_those_sources_unchecked(project):
    project.query(f"alter role {project.role} set statement_timeout = '900ms'")
    warnings = project.operation("observe").warnings
    project.query(f"alter role {project.role} reset statement_timeout")
    current = project.current()
    assert [current[name]["status"] for name in ("orders", "secret", "slow")] == [
        "no_limit",
        "unchecked",
        "unchecked",
    ]
    assert len(warnings) == 2


def test_a_hook_that_fails_leaves_its_model_built(project):
    project.query("alter table freshness.tbl_freshness add check (kind <> 'build') not valid")
    load(project, "orders", "03-10 11:30")
    (warning,) = project.dbt("run", "--select=mart").warnings
    assert "analytics.mart was not recorded" in warning
    assert project.value("select count(*) from analytics.mart") == 2
