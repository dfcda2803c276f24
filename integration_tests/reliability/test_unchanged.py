"""A run of an unchanged project skips installing and registering, and still notices any change."""

import re

import pytest

from harness.files import model
from harness.project import utc

pytestmark = pytest.mark.not_on("dbt 2", "it takes no shortcut")

STATE = "analytics_freshness.freshness_state"
WRITES_STATE = re.compile(r"(update|into|delete from|table)( if not exists)? \S+freshness_state_")


def mart(**settings):
    return {"models/mart.sql": model("select 1 as n", **settings)}


def run(project, **options):
    return project.dbt("run", "--select=mart", **options)


def come_to_rest(project):
    """A run that does not know its fingerprint writes: what has changed, or that fingerprint."""
    assert any(not WRITES_STATE.search(" ".join(run(project).statements)) for _ in range(3))


@pytest.fixture(scope="module")
def project(new_project, engine):
    project = new_project(mart(error_after="1h"))
    run(project)
    come_to_rest(project)
    return project


@pytest.mark.parametrize(
    ("change", "own", "other", "complaint"),
    [
        ("environment set format_version", "2", "3", "later release"),
        ("projects set target_schema", "'analytics'", "'other'", "target schema 'other'"),
    ],
)
def test_state_that_is_no_longer_ours(project, change, own, other, complaint):
    project.query(f"update {STATE}_{change} = {other}")
    (warning,) = run(project).warnings
    project.query(f"update {STATE}_{change} = {own}")
    assert complaint in warning


def test_a_dropped_table_and_lost_rows(project):
    for damage in (f"drop table {STATE}_unfinished", f"delete from {STATE}_declarations"):
        project.query(damage)
        assert not run(project).warnings
        assert project.query(f"select * from {STATE}_unfinished") == []
        assert project.column(f"select table_name from {STATE}_declarations") == ["mart"]
    project.query("drop table freshness.tbl_freshness")
    assert not run(project).warnings
    assert len(project.ledger("mart")) == 1


def test_a_changed_clock_zone_and_limit(project):
    come_to_rest(project)
    run(project, now=utc("03-10 13:00"))
    assert project.value(f"select fixed_now from {STATE}_environment") == utc("03-10 13:00")
    run(project)
    run(project, vars={"dbt_freshness_reporting_timezone": "Asia/Tokyo"})
    assert project.value(f"select timezone from {STATE}_environment") == "Asia/Tokyo"
    run(project)
    project.write(mart(error_after="2h"))
    run(project)
    assert project.value(f"select max(error_data_age) from {STATE}_limits") == 7200


def test_a_window_that_changes_only_in_its_code(project):
    def windowed(arguments):
        query = "select * from {{ ref('orders') }} where {{ dbt_freshness.in_window(%s) }}"
        strategy = {"incremental_strategy": "insert_overwrite_window"}
        text = model(query % arguments, "incremental", strategy, window={"column": "event_at"})
        return {"models/windowed.sql": text}

    reader = "-- depends_on: {{ ref('windowed') }}\nselect 1 as n"
    project.write({"models/orders.sql": "select 1", "models/mart.sql": model(reader)})
    project.write(windowed(""))
    come_to_rest(project)
    project.write(windowed("touched_by=ref('orders')"))
    run(project)
    project.write({"models/orders.sql": None, "models/windowed.sql": None, **mart()})
    basis = f"select lookback_basis from {STATE}_declarations where table_name = 'windowed'"
    assert project.value(basis) == "ingestion_time"


def test_a_view_is_worked_out_only_when_it_is_missing_or_would_differ(project):
    def has_query(command="run", **options):
        outcome = project.dbt(command, "--select=freshness_jobs", **options)
        return "select" in outcome.nodes["freshness_jobs"].node.compiled_code

    assert [has_query(), has_query(), has_query("compile")] == [True, False, True]
    project.query("drop view analytics_freshness.freshness_jobs")
    assert has_query() and project.view("jobs")
    assert has_query(vars={"dbt_freshness_schema": "elsewhere"}) and not project.view("jobs")


@pytest.mark.only("postgres")
def test_a_lost_grant(project):
    role = f"writer_{project.warehouse.database}"
    project.query(f"""
        create role {role} login;
        grant all on schema analytics, analytics_freshness, freshness to {role};
        grant all on all tables in schema analytics_freshness, freshness to {role};
        drop table analytics.mart
    """)
    project.set_profile(user=role)
    come_to_rest(project)
    project.query(f"revoke insert on {STATE}_days from {role}")
    (warning,) = run(project).warnings
    assert "may not write" in warning
