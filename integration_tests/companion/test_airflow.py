"""The callback. `make test-airflow` runs it in a DAG of real Apache Airflow."""

import os
import re
import shutil
import subprocess
from datetime import datetime, timezone
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.driver import url_of
from dbt_freshness.airflow import record_on_success
from harness.project import PACKAGE, utc

AIRFLOW = PACKAGE / ".venv-airflow/bin/airflow"


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project({"models/one.sql": "select 1 as id"})
    project.dbt("run", "--select", "one", now=None)
    return project


def test_a_resumed_task_of_a_run_with_no_interval_is_as_fresh_as_that_runs_start(project):
    """The context is simulated, with the keys that Airflow 3 gives a run that an asset triggers."""
    task = SimpleNamespace(
        **{"dag_id": "d", "task_id": "t", "run_id": "r", "map_index": -1, "try_number": 1},
        start_date=utc("03-10 11:00"),
        _ti_context_from_server=SimpleNamespace(next_method="finish"),
    )
    callback = record_on_success(
        "raw.asset", url=url_of(project), fresh_at=lambda context: context["data_interval_end"]
    )
    callback({"task_instance": task, "dag_run": SimpleNamespace(start_date=utc("03-10 08:00"))})
    assert project.ledger("raw.asset")[0]["fresh_at"] == utc("03-10 08:00")


@pytest.mark.airflow
def test_only_the_task_that_succeeds_is_recorded(project, tmp_path):
    shutil.copytree(Path(__file__).with_name("airflow"), tmp_path / "dags")
    environment = {
        **os.environ,
        "AIRFLOW_HOME": str(tmp_path),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "DBT_FRESHNESS_URL": url_of(project),
    }

    def airflow(*arguments):
        ran = subprocess.run([AIRFLOW, *arguments], env=environment, capture_output=True, text=True)
        return ran.stdout + ran.stderr

    log = airflow("db", "migrate")
    before = datetime.now(timezone.utc)
    log += airflow("dags", "test", "load_orders")

    assert "This load fails on purpose" in log, log
    assert project.ledger("raw.broken") == []
    for table in ("raw.orders", "raw.refunds"):
        (row,) = project.ledger(table)
        assert row["system"] == "airflow"
        assert before < row["fresh_at"] == row["job_started_at"]
        assert row["job_duration_seconds"] >= 1
    project.dbt("run", now=None)
    assert project.current()["orders"]["data_age_seconds"] < 300
    read_at = float(re.search(r"read its source at ([\d.]+)\.", log)[1])
    (deferred,) = project.ledger("raw.deferred")
    assert before.timestamp() < deferred["fresh_at"].timestamp() <= read_at
