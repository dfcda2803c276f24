"""dbt and the companion on a machine whose clock is days off. Only the server's clock counts.

DuckDB runs in the client's process, and so has no other clock than the client's.
"""

import json
import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta, timezone

import pytest

from companion.driver import EXECUTABLE
from harness.rows import load
from reliability.shop import FILES

pytestmark = pytest.mark.only("postgres")

# Without the second, faketime makes Python's threads spin while they wait.
SETTINGS = {"TZ": "Pacific/Kiritimati", "FAKETIME_FORCE_MONOTONIC_FIX": "0"}
JOB = """
import sys, time, dbt_freshness
with dbt_freshness.Ledger(sys.argv[1], system="python").job("raw.by_python"):
    print(time.time())
"""


@pytest.fixture(scope="module")
def project(new_project):
    if not shutil.which("faketime"):
        stop = pytest.fail if os.environ.get("REQUIRE_FAKETIME") else pytest.skip
        stop("faketime is not on the PATH: install it to test a wrong clock")
    project = new_project(FILES)
    # A day with no rows would be a missing partition.
    load(project, "orders", *(datetime.now(timezone.utc) - timedelta(days) for days in (2, 1)))
    project.dbt("run", now=None)
    return project


def test_ages_and_jobs_are_on_the_servers_clock(project):
    def on_wrong_clock(days, *arguments):
        done = subprocess.run(
            ["faketime", "--exclude-monotonic", "-f", f"{days:+}d", *arguments],
            env={**os.environ, **project.environment(now=None), **SETTINGS},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    before = datetime.now(timezone.utc)
    ingested_at = before - timedelta(hours=1)
    load(project, "orders", ingested_at)
    shown = on_wrong_clock(-3, EXECUTABLE, "run", "--no-verify", "--warn-error", "--format=json")
    on_wrong_clock(3, EXECUTABLE, "record", "raw.by_shell", "--system=cron")
    its_time = float(on_wrong_clock(3, sys.executable, "-c", JOB, project.warehouse.url()))
    after = datetime.now(timezone.utc)
    assert before.timestamp() < its_time - 3 * 86400 < after.timestamp()

    mart = next(row for row in json.loads(shown) if row["table_name"] == "mart")
    assert (mart["status"], datetime.fromisoformat(mart["fresh_at"])) == ("pass", ingested_at)
    assert 3600 < mart["data_age_seconds"] < (after - ingested_at).total_seconds()
    for table in ("raw.orders", "staged", "windowed", "mart", "raw.by_shell", "raw.by_python"):
        row = project.ledger(table)[-1]
        assert before < row["job_started_at"] <= row["job_ended_at"] <= row["recorded_at"] < after
    assert project.value("select max(ingested_at) from analytics.mart") == ingested_at
