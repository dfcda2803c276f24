"""The callback, in a DAG run of real Apache Airflow: `make test-airflow`."""

import os
import shutil
import subprocess
from datetime import datetime, timezone
from pathlib import Path

import pytest

from companion.driver import url_of
from harness.project import PACKAGE

pytestmark = pytest.mark.airflow

AIRFLOW = PACKAGE / ".venv-airflow/bin/airflow"


def test_only_the_task_that_succeeds_is_recorded(new_project, tmp_path):
    project = new_project({"models/one.sql": "select 1 as id"})
    project.dbt("run", now=None)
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
    assert project.current()["orders"]["data_age_seconds"] < 300
