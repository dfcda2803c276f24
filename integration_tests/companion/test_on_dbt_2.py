"""The commands with dbt 2, whose output and artifacts differ: `make test-dbt2`."""

import shlex
from datetime import datetime, timezone

import pytest

from companion.driver import finish, start
from harness import dbt_2
from harness.files import model, select_from, sources
from harness.rows import load

pytestmark = [
    pytest.mark.only("duckdb"),
    pytest.mark.skipif(not dbt_2.is_chosen(), reason="`make test-dbt2` runs it"),
]

CONFIG = {
    "incremental_strategy": "insert_overwrite_window",
    "pre_hook": "{% do exceptions.warn('Mind this.') if execute %}",
}
FILES = {
    "models/sources.yml": sources(events={"ingestion_time": "ingested_at"}),
    "models/copy.sql": model(
        select_from("raw.events"), "incremental", CONFIG, ingestion_time="ingested_at"
    ),
}


def test_a_build_that_warned_is_verified(new_project, tmp_path):
    project, dbt = new_project(FILES), tmp_path / "dbt"
    load(project, "events", datetime.now(timezone.utc))
    dbt.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, dbt_2.COMMAND))} "$@"\n')
    dbt.chmod(0o755)

    def said(*arguments):
        result = finish(start(project, *arguments, DBT_FRESHNESS_DBT=dbt, **dbt_2.ENVIRONMENT))
        assert result.code == 0, result.err
        return result.err

    assert "Checked 1 build and read 1 table; mismatches: none" in said("run")
    assert "Audited 1 windowed model; partitions that differ: none" in said("verify", "--deep")
    assert "0 to build, 1 skipped" in said("run", "--when-fresh")


def test_a_selection_is_not_taken_for_a_pull_request(new_project):
    project = new_project(FILES)
    load(project, "events", "03-10 11:00")
    project.dbt("run", "--select", "copy")
    registered = project.column("select fqn from analytics_freshness.freshness_state_declarations")
    assert project.fqn("copy") in registered
