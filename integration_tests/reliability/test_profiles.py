"""Options of a profile that change where and how dbt writes."""

import duckdb
import pytest

from companion.driver import command, held_by_another_process
from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

FILES = {
    "models/sources.yml": sources(orders={"ingestion_time": "ingested_at"}),
    "models/mart.sql": model(select_from("raw.orders"), error_after="1d"),
    "models/child.sql": model(select_from("mart"), "incremental"),
}


@pytest.mark.not_on("trino", "it never has transactions")
def test_with_transactions_switched_off_builds_are_recorded_and_settled(new_project, engine):
    skip = {"postgres_skip_autocommit_transaction_statements": True}
    project = new_project(FILES, flags={"send_anonymous_usage_stats": False, **skip})
    project.set_profile(**{"disable_transactions" if engine == "duckdb" else "autocommit": True})
    for day in ("03-10", "03-12"):
        load(project, "orders", f"{day} 11:00")
        result = command(project, "run", "--warn-error", now=utc(f"{day} 12:00"))
        assert result.code == 0, result.err
    ages = [row["fresh_at"] for row in project.ledger("child")]
    assert ages == [utc("03-10 11:00"), utc("03-12 11:00")]
    assert project.query("select * from analytics_freshness.freshness_state_days")


@pytest.mark.only("duckdb")
def test_attachments_are_opened_as_dbt_opens_them(new_project):
    """The ledger is in one attached file, and another is shared with a reader."""
    project = new_project(FILES, vars={"dbt_freshness_database": "ops"})
    load(project, "orders", "03-10 11:00")
    shared, ops = (str(project.folder / name) for name in ("shared.duckdb", "ops.v2.duckdb"))
    duckdb.connect(shared).close()
    with held_by_another_process(shared, read_only=True):
        project.set_profile(attach=[{"path": shared, "read_only": True}, {"path": ops}])
        result = command(project, "run", "--warn-error", "--format=json", now=utc("03-10 12:00"))
        assert result.code == 0, result.err
        assert {row["table_name"]: row["status"] for row in result.rows}["mart"] == "pass"
        options = {"path": shared, "options": {"read_only": True}}
        project.set_profile(attach=[options, {"path": ops}])
        assert command(project, "record", "raw.other", "--system=cron").code == 0
    with duckdb.connect(ops) as connection:
        reported = "select fqn from freshness.tbl_freshness where system = 'cron'"
        assert connection.execute(reported).fetchall() == [("warehouse.raw.other",)]

    project.set_profile(attach=[{"path": ops, "read_only": True}])
    assert "read-only" in command(project, "record", "raw.other", "--system=cron").err
    (warning,) = project.dbt("run", "--select=mart").warnings
    assert "read-only" in warning and "dbt_freshness_database" in warning
