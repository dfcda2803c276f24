"""Rows that cannot be written in the model's transaction wait for the end of the run."""

from datetime import datetime, timedelta, timezone

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

INGESTED = {"ingestion_time": "ingested_at"}
TODAY = datetime.now(timezone.utc).replace(hour=0, minute=0, second=0, microsecond=0)
DAYS = [TODAY - timedelta(days=back) for back in (2, 1, 0)]
BATCHES = f"""
    select * from {{{{ source('raw', 'events') }}}}
    {{% if model.batch and model.batch.id == env_var('FAILING_BATCH', '') %}} nonsense here
    {{% endif %}}
    where event_at >= timestamptz '{DAYS[0]}'
"""


def test_a_microbatch_model_is_fresh_only_once_every_batch_has_succeeded(new_project, monkeypatch):
    declared = sources(events=INGESTED)
    declared["sources"][0]["tables"][0]["config"]["event_time"] = "event_at"
    microbatch = {
        "incremental_strategy": "microbatch",
        "event_time": "event_at",
        "begin": f"{DAYS[0]:%Y-%m-%d}",
        "batch_size": "day",
        "lookback": 2,
    }
    project = new_project({"models/sources.yml": declared})
    if project.warehouse.engine == "postgres":
        microbatch["unique_key"] = "event_at"
    project.write(
        {
            "models/batched.sql": model(BATCHES, "incremental", microbatch, error_after="1w"),
            "models/child.sql": model(select_from("batched")),
            "models/tests.yml": {
                "models": [{"name": "batched", "data_tests": ["dbt_freshness.is_fresh"]}]
            },
        }
    )
    load(project, "events", *((day, DAYS[0]) for day in DAYS))

    def inherited(name):
        return [row["fresh_at"] for row in project.ledger(name)]

    project.dbt("build", now=None)
    assert inherited("batched") == inherited("child") == [DAYS[0]]

    load(project, "events", DAYS[1] + timedelta(hours=1))
    monkeypatch.setenv("FAILING_BATCH", f"{DAYS[1]:%Y%m%d}")
    assert project.dbt("run", now=None, check=False).status("batched") == "partial success"
    assert inherited("batched") == [DAYS[0]]

    # Today's batch is not built again, so this row is not in the table.
    load(project, "events", (TODAY + timedelta(seconds=1), TODAY))
    monkeypatch.delenv("FAILING_BATCH")
    project.dbt("retry", now=None)
    first_try = DAYS[1] + timedelta(hours=1)
    assert inherited("batched") == inherited("child") == [DAYS[0], first_try]

    backfill = [
        "--event-time-start",
        f"{DAYS[0]:%Y-%m-%d}",
        "--event-time-end",
        f"{DAYS[1]:%Y-%m-%d}",
    ]
    project.dbt("run", "--select", "batched", *backfill, now=None)
    project.dbt("run", "--select", "batched", now=None)
    assert inherited("batched")[2:] == [first_try, TODAY]


@pytest.mark.only("duckdb")
def test_a_model_in_a_second_database_is_recorded_on_success_only(new_project, tmp_path):
    elsewhere = {"database": "second"}
    failing = {**elsewhere, "post_hook": "select * from nowhere"}
    project = new_project(
        {
            "models/sources.yml": sources(events=INGESTED),
            "models/away.sql": model(select_from("raw.events"), config=elsewhere, **INGESTED),
            "models/fails.sql": model(select_from("raw.events"), config=failing),
            "models/home.sql": model(select_from("away")),
        }
    )
    project.set_profile(attach=[{"path": str(tmp_path / "second.duckdb")}])
    load(project, "events", "03-10 11:00")
    project.dbt("run", check=False)
    rows = project.query("select fqn, fresh_at from freshness.tbl_freshness where kind = 'build'")
    assert {row["fqn"]: row["fresh_at"] for row in rows} == {
        "second.analytics.away": utc("03-10 11:00"),
        "warehouse.analytics.home": utc("03-10 11:00"),
    }
    assert project.current()["away"]["status"] == "no_limit"
