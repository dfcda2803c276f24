"""Roles with few rights and statement timeouts, through dbt and through the companion."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count

import pytest

from companion.driver import command
from harness.files import model, select_from
from harness.project import utc
from harness.rows import load, report_sql
from reliability.shop import FILES

pytestmark = pytest.mark.only("postgres")

DAYS = (utc("03-10 12:00") + timedelta(hours=25 * number) for number in count())


def next_day(project):
    """Deliver a row, and give a time at which a run is due to settle."""
    now = next(DAYS)
    load(project, "orders", now - timedelta(hours=1))
    return now


def is_settled(project, now):
    state = "analytics_freshness.freshness_state_environment"
    return project.value(f"select settled_until from {state}") == now


@pytest.fixture(scope="module")
def project(new_project):
    """dbt's role owns three empty schemas, and may read the source. `public` may do nothing."""
    project = new_project(FILES)
    database = project.warehouse.database
    project.owner, project.reader = owner, reader = f"owner_{database}", f"reader_{database}"
    load(project, "orders")
    project.query(f"""
        create role {owner} login;
        create role {reader} login;
        alter role {reader} set default_transaction_read_only = on;
        revoke all on database {database} from public;
        revoke all on schema public from public;
        alter default privileges for role {owner} revoke execute on functions from public;
        grant connect on database {database} to {owner}, {reader};
        grant temporary on database {database} to {owner};
        create schema analytics authorization {owner};
        create schema analytics_freshness authorization {owner};
        create schema freshness authorization {owner};
        grant usage on schema raw to {owner};
        grant select on raw.orders to {owner};
    """)
    project.set_profile(user=owner)
    project.dbt("build", "--warn-error", now=next_day(project))
    return project


@contextmanager
def changed(project, statement, undo):
    project.query(statement)
    try:
        yield
    finally:
        project.query(undo)


def timeout(project):
    alter = f"alter role {project.owner}"
    return changed(project, f"{alter} set statement_timeout = '900ms'", f"{alter} reset all")


@contextmanager
def in_open_transaction(project, statement):
    with project.warehouse.connect() as other, other.transaction(force_rollback=True):
        # Whatever waits for it then fails its test, and does not hang.
        other.execute("set local idle_in_transaction_session_timeout = '60s'")
        other.execute(statement)
        yield


def test_a_role_that_owns_only_its_schemas_can_do_everything(project):
    now = next_day(project)
    result = command(project, "run", "--warn-error", now=now)
    assert (result.code, "mismatches: none" in result.err) == (0, True), result.err
    assert is_settled(project, now)
    assert project.view("groups") and project.view("partitions")


def test_a_bi_reader_needs_only_the_printed_grants(project, tmp_path):
    printed = command(project, "init", "--dry-run").out
    project.query(printed[printed.index("-- Readers") :].replace("reader_role", project.reader))
    url = ["--url", project.warehouse.url(project.reader)]
    for arguments in (
        ["status"],
        ["status", "mart"],
        ["report", "--output", tmp_path / "report.html"],
        ["wait", "mart", "--fresher-than=2h"],
        ["alert", "--dry-run"],
    ):
        result = command(project, *arguments, *url)
        assert result.code == 0, (arguments, result.err)


def test_a_read_only_role_can_test_and_is_told_why_it_cannot_write(project):
    now, rows = project.current()["mart"]["checked_at"], project.view("jobs")
    project.query(f"grant {project.owner} to {project.reader}")
    project.set_profile(user=project.reader)
    try:
        project.dbt("test", "--warn-error", now=now)
        assert command(project, "suggest", now=now).code == 0
        for arguments in (["observe"], ["record", "raw.orders", "--system=cron"]):
            result = command(project, *arguments, now=now)
            assert (result.code, "read-only" in result.err) == (3, True), result.err
    finally:
        project.set_profile(user=project.owner)
    assert project.view("jobs") == rows


def test_without_temporary_tables_history_is_not_settled_and_stays_right(project):
    now, privilege = next_day(project), f"temporary on database {project.warehouse.database}"
    revoke, grant = f"revoke {privilege} from ", f"grant {privilege} to "
    with changed(project, revoke + project.owner, grant + project.owner):
        (warning,) = project.dbt("run", "--select=mart", now=now).warnings
    assert "not rolled up" in warning and "temporary" in warning
    assert project.ledger("mart")[-1]["job_ended_at"] == now
    kpis = (
        "select fqn, day, kpi_percent, loads from analytics_freshness.freshness_daily order by 1, 2"
    )
    unsettled = project.query(kpis)
    project.operation("settle", now=now)
    assert project.query(kpis) == unsettled


def test_a_hook_that_times_out_leaves_its_model_built_and_no_fresher(project):
    slow = model(select_from("raw.orders"), ingestion_time="(select now() from pg_sleep(1))")
    project.write({"models/slow.sql": slow})
    with timeout(project):
        run = project.dbt("run", "--select=slow", now=next_day(project))
    project.write({"models/slow.sql": None})
    assert "statement timeout" in run.warnings[0]
    assert project.value("select count(*) from analytics.slow") > 0
    assert project.current()["slow"]["status"] == "unchecked"


def test_waiting_for_a_slow_loader_does_not_time_a_run_out(project):
    now = next_day(project)
    with timeout(project), in_open_transaction(project, report_sql(project, "raw.other", now)):
        project.dbt("run", "--select=mart", now=now)
    assert project.ledger("mart")[-1]["job_ended_at"] == now
    assert not is_settled(project, now)


@pytest.mark.parametrize(
    "locked", ["freshness.tbl_freshness", "analytics_freshness.freshness_state_declarations"]
)
def test_a_locked_table_of_the_package_times_out_and_the_run_goes_on(project, locked):
    now = next_day(project)
    with timeout(project), in_open_transaction(project, f"lock table {locked}"):
        run = project.dbt("run", "--select=+mart", now=now)
        status = command(project, "status")
    assert "statement timeout" in run.warnings[0]
    assert project.value("select max(ingested_at) from analytics.mart") == now - timedelta(hours=1)
    assert (status.code, "statement timeout" in status.err) == (3, True)
