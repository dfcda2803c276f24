"""Options of a profile that change where and how dbt writes."""

import json
import os
import subprocess

import duckdb
import pytest

from companion.driver import EXECUTABLE, command, held_by_another_process
from harness.files import model, select_from, sources
from harness.project import DBT, utc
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


@pytest.mark.only("duckdb")
def test_of_two_profiles_files_the_one_that_dbt_uses_is_used(new_project, tmp_path):
    """The project's own says `prod`, and the one in the home folder `dev`."""
    project = new_project({"models/mart.sql": model("select 1 as n")})
    (tmp_path / ".dbt").mkdir()
    own = (project.folder / "profiles.yml").read_text()
    (tmp_path / ".dbt/profiles.yml").write_text(own.replace("target: prod", "target: dev"))

    def output_of(*arguments):
        return subprocess.check_output(
            [*arguments, "--project-dir", project.folder],
            cwd=tmp_path,
            env={**os.environ, "HOME": str(tmp_path)},
        )

    chosen = json.loads(
        output_of(DBT, "ls", "-q", "-s", "mart", "--output=json", "--output-keys=schema")
    )
    output_of(EXECUTABLE, "run", "--no-verify")
    built = "select table_schema from information_schema.tables where table_name = 'mart'"
    assert project.column(built) == [chosen["schema"]] == ["dev"]


def test_a_row_that_makes_dbt_fail_is_not_shown(new_project, engine):
    """`verify --deep` has dbt compile a model, whose query meets the row."""
    look = "{% do run_query('select cast(email as integer) from raw.people') %} select 1 as n"
    strategy = {"incremental_strategy": "insert_overwrite_window"}
    project = new_project({"models/m.sql": model(look, "incremental", strategy, event_time="n")})
    project.query(
        "create schema raw; create table raw.people as select 'alice@example.com' as email"
    )
    result = command(project, "verify", "--deep")
    assert (result.code, "logs/dbt.log" in result.err) == (3, True), result.err
    assert "alice" not in result.err + result.out
