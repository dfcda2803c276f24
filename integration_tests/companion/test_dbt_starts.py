"""A command starts the user's dbt once, wherever that is installed."""

import sys
import sysconfig
import venv
from datetime import datetime, timezone

import pytest

from companion.dbt_starts import DbtStarts
from companion.driver import finish, start
from harness.files import model, select_from, sources
from harness.project import DBT
from harness.rows import load

# DuckDB also shows that dbt lets go of the file between its calls.
pytestmark = pytest.mark.only("duckdb")

WINDOWED = {"incremental_strategy": "insert_overwrite_window"}
FILES = {
    "models/sources.yml": sources(events={"ingestion_time": "ingested_at"}),
    "models/copy.sql": model(
        select_from("raw.events"), "incremental", WINDOWED, ingestion_time="ingested_at"
    ),
}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES)
    load(project, "events", datetime.now(timezone.utc))
    project.dbt("run", now=None)
    return project


def executable(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


def watched(project, folder, *arguments, **variables):
    """The command's messages, the environment of each start of dbt, and how often dbt parsed."""
    starts, log = DbtStarts(folder), folder / "dbt.log"
    variables |= {"DBT_LOG_PATH": str(folder), **starts.variables}
    result = finish(start(project, *arguments, **variables))
    assert result.code == 0, result.err
    return result.err, starts.environments, log.read_text().count("checksum: ")


def test_run_with_a_dbt_whose_environment_lacks_the_companion(project, tmp_path):
    other = tmp_path / "other"
    venv.create(other, symlinks=True)
    (next(other.glob("lib/*/site-packages")) / "dbt.pth").write_text(sysconfig.get_path("purelib"))
    launcher = f"#!{other}/bin/python\nimport sys\nfrom dbt.cli.main import cli\nsys.exit(cli())\n"
    dbt = executable(other / "bin/dbt", launcher)

    said, starts, parses = watched(project, tmp_path, "run", "--select=copy", DBT_FRESHNESS_DBT=dbt)
    assert "Checked 1 build and read 1 table; mismatches: none" in said
    assert (starts, parses) == ([str(other)], 1)


def test_verify_deep(project, tmp_path):
    said, starts, parses = watched(project, tmp_path, "verify", "--deep")
    assert "read 1 table; mismatches: none" in said
    assert "Audited 1 windowed model; partitions that differ: none" in said
    assert (starts, parses) == ([sys.prefix], 1)


def test_a_script_that_wraps_dbt_is_not_bypassed(project, tmp_path):
    wrapper = f"""#!{sys.executable}
import os
from dbt.cli.main import cli
os.environ["TEST_NOW"] = "2040-01-01 00:00+00"
cli()
"""
    dbt = executable(tmp_path / DBT.name, wrapper)
    said, _, _ = watched(project, tmp_path, "observe", DBT_FRESHNESS_DBT=dbt)
    assert "observed 1 table" in said
    assert project.ledger("raw.events")[-1]["job_ended_at"].year == 2040
