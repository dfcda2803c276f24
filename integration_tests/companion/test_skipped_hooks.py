"""When one of the project's own run-level hooks fails, dbt skips the package's."""

from datetime import datetime, timedelta, timezone

import pytest

from companion.driver import command
from harness.files import model, select_from, sources
from harness.rows import load

LOADED = datetime.now(timezone.utc).replace(microsecond=0) - timedelta(hours=1)
MICROBATCH = {
    "incremental_strategy": "microbatch",
    "event_time": "event_at",
    "begin": f"{LOADED:%Y-%m-%d}",
    "batch_size": "year",
    "lookback": 0,
    "unique_key": "event_at",
}


@pytest.fixture(scope="module")
def project(new_project, engine):
    """A microbatch model's row waits for the end of the run on every engine."""
    declared = sources(events={"ingestion_time": "ingested_at"})
    declared["sources"][0]["tables"][0]["config"]["event_time"] = "event_at"
    config = {**MICROBATCH, **({} if engine == "postgres" else {"unique_key": None})}
    project = new_project(
        {
            "models/sources.yml": declared,
            "models/batched.sql": model(select_from("raw.events"), "incremental", config),
            "models/child.sql": model(select_from("batched")),
        }
    )
    load(project, "events", LOADED)
    return project


@pytest.mark.parametrize(
    "hook", ["select * from nowhere", "{{ results[99].node.name if execute }}"]
)
def test_run_records_what_was_built_and_verify_names_the_cause(project, hook):
    project.configure(**{"on-run-end": hook})
    project.dbt("run", "--select=+child", now=None, check=False)
    verified = command(project, "verify", "--format=json")
    details = {row["node"]: row["detail"] for row in verified.rows}
    assert "skipped the package's on-run-end" in details["model.shop.batched"]

    before = [len(project.ledger(name)) for name in ("batched", "child")]
    result = command(project, "run", "--select=+child")
    assert (result.code, "mismatches: none" in result.err) == (3, True), result.err
    for name, count in zip(("batched", "child"), before, strict=True):
        assert [row["fresh_at"] for row in project.ledger(name)[count:]] == [LOADED]


def test_verify_names_a_failed_on_run_start(project):
    project.configure(**{"on-run-start": "select * from nowhere"})
    project.dbt("run", "--select=child", now=None, check=False)
    (mismatch,) = command(project, "verify", "--format=json").rows
    assert "skipped the package's on-run-start, because shop-on-run-start-0" in mismatch["detail"]
