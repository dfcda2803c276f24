"""A ledger that is dropped, and a DuckDB file that is locked."""

import threading
from datetime import timedelta

import pytest

from companion.driver import command, held_by_another_process
from harness.project import utc
from harness.rows import load, report_sql
from reliability.shop import FILES

KPIS = """select fqn, day, kpi_percent, loads from analytics_freshness.freshness_daily
    where day < '2026-03-12' order by fqn, day"""


@pytest.fixture(scope="module")
def project(new_project, engine):
    project = new_project(FILES)
    for now in (utc("03-10 12:00"), utc("03-12 12:00")):
        load(project, "orders", now - timedelta(hours=1))
        project.dbt("run", "--warn-error", now=now)
    if engine == "trino":  # Runs settle less often there.
        project.dbt("run-operation", "dbt_freshness.settle", "--no-write-json", now=now)
    return project


def test_the_companion_explains_a_dropped_ledger_and_a_run_brings_it_back(project, engine):
    kpis = project.query(KPIS)
    project.query(f"drop table freshness.tbl_freshness {'' if engine == 'trino' else 'cascade'}")
    for arguments in (["status"], ["record", "raw.orders", "--system=cron"], ["verify"]):
        result = command(project, *arguments)
        assert (result.code, "`dbt-freshness run`" in result.err) == (3, True), result.err

    load(project, "orders", "03-13 11:00")
    result = command(project, "run", "--select=+mart", "--warn-error", now=utc("03-13 12:00"))
    assert result.code == 0, result.err
    assert project.current()["mart"]["fresh_at"] == utc("03-13 11:00")
    assert project.query(KPIS) == kpis != []
    assert project.value("select count(*) from analytics.windowed") == 3


def test_no_row_is_missed_when_another_target_has_made_the_ledger_anew(project):
    """It gets more rows than production had settled, so their number does not give it away."""
    project.operation("settle", now=utc("03-13 13:00"))
    project.query("drop schema freshness cascade")
    project.dbt("run", "--target=dev", "--select=staged", now=utc("03-14 10:00"))
    names = [f"loaded_{number}" for number in range(30)]
    project.query("".join(report_sql(project, f"raw.{name}", "03-14 11:00") for name in names))
    project.dbt("run-operation", "dbt_freshness.settle", "--target=dev", now=utc("03-14 11:30"))
    project.dbt("run", "--warn-error", now=utc("03-14 12:00"))
    assert set(names) <= set(project.current())


@pytest.mark.only("duckdb")
def test_a_locked_file_refuses_writers_and_is_waited_out(project):
    rows = project.view("jobs")
    with held_by_another_process(project.warehouse.path) as pid:
        assert not project.dbt("run", check=False).success
        for arguments in (["record", "raw.orders", "--system=cron"], ["observe"]):
            result = command(project, *arguments)
            assert (result.code, f"(PID {pid}) holds" in result.err) == (3, True)

        waited = []
        arguments = ["wait", "mart", "--fresher-than=1w", "--every=0.1s", "--timeout=1m"]
        waiter = threading.Thread(target=lambda: waited.append(command(project, *arguments)))
        waiter.start()
        waiter.join(timeout=3)
        assert not waited
    waiter.join()
    assert waited[0].code == 0
    assert project.view("jobs") == rows
