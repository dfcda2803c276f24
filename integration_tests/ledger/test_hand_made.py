"""A ledger that a team made by hand is adopted, or left alone with one warning."""

import pytest

from companion.driver import command
from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report_sql

pytestmark = pytest.mark.not_on("trino", "Iceberg has no keys, indexes or checks")

COLUMNS = {
    "id": "integer",
    "fresh_at": "timestamptz",
    **dict.fromkeys(("fqn", "table_catalog", "table_schema", "table_name", "system"), "varchar"),
    "job_started_at": "timestamptz",
    "job_ended_at": "timestamptz",
    "job_duration_seconds": "integer",
    "highwater_start": "timestamptz",
    "highwater_end": "timestamptz",
}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            "models/sources.yml": sources(orders={"ingestion_time": "ingested_at"}),
            "models/mart.sql": model(select_from("raw.orders")),
            "models/child.sql": model(select_from("mart")),
        }
    )
    load(project, "orders", "03-10 11:00")
    return project


def make_by_hand(project, *further, **changed):
    columns = [f"{name} {kind} not null" for name, kind in {**COLUMNS, **changed}.items()]
    project.query(f"""
        drop schema if exists analytics_freshness cascade;
        drop schema if exists freshness cascade;
        create schema freshness;
        create table freshness.tbl_freshness ({", ".join([*columns, *further])})
    """)


def test_one_with_a_key_indexes_and_no_nulls_is_adopted(project):
    make_by_hand(project, "primary key (id)", "team varchar default 'data' not null")
    project.query("""
        create index by_name on freshness.tbl_freshness (table_name);
        insert into freshness.tbl_freshness values (
            7, '2026-03-01', 'a.b.c', 'a', 'b', 'c', 'cron',
            '2026-03-01', '2026-03-01', 1, '2026-03-01', '2026-03-01', 'data'
        )
    """)
    project.dbt("run", "--warn-error")
    current = project.current()
    assert (current["child"]["fresh_at"], current["c"]["system"]) == (utc("03-10 11:00"), "cron")
    for day in ("03-02", "03-03"):
        project.query(report_sql(project, "legacy.stock", f"{day} 00:00"))
    project.operation("prune", older_than="3d")
    assert len(project.ledger("legacy.stock")) == 1
    project.query("drop index freshness.by_name")


def test_one_that_an_earlier_release_adopted_with_its_not_null_is_mended(project):
    project.query("delete from freshness.tbl_freshness")
    project.query("alter table freshness.tbl_freshness alter highwater_end set not null")
    project.dbt("run", "--select=+child", "--warn-error")
    assert len(project.ledger("child")) == 1


def test_a_check_that_refuses_our_rows_fails_no_model_and_shows_no_value(project):
    make_by_hand(project, "check (system = 'airflow')")
    run = project.dbt("run", "--select=+child")
    assert (run.status("mart"), run.status("child")) == ("success", "success")
    (warning,) = [warning for warning in run.warnings if "not recorded" in warning]
    assert "2 builds" in warning and ("constraint" in warning or "check" in warning)
    refused = command(project, "record", "raw.orders", "--system=alice")
    assert (refused.code, "refused" in refused.err, "alice" in refused.err) == (3, True, False)


@pytest.mark.parametrize(
    ("changed", "complaint"),
    [
        ({"team": "varchar"}, "column team needs a value"),
        ({"highwater_end": "bigint"}, "column highwater_end is of type bigint"),
        ({"fresh_at": "timestamp"}, "type to timestamptz"),
    ],
)
def test_one_that_cannot_be_adopted_gets_one_warning_and_is_not_touched(
    project, changed, complaint
):
    make_by_hand(project, **changed)
    (warning,) = project.dbt("run").warnings
    assert complaint in warning
    assert project.value(
        "select count(*) from information_schema.columns where table_name = 'tbl_freshness'"
    ) == len({**COLUMNS, **changed})
