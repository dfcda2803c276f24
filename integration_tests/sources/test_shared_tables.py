"""Several sources that name one table."""

from companion.driver import command
from harness.files import meta, model
from harness.project import NOW, utc
from harness.rows import load

DAILY = {"error_after": {"count": 1, "period": "day"}}
OLD_ROWS = "event_at < timestamp '2026-03-09 00:00:00'"
DECLARED = {
    "bare": {},
    "whole": {"meta": meta(ingestion_time="ingested_at")},
    "old": {"loaded_at_field": "ingested_at", "freshness": {**DAILY, "filter": OLD_ROWS}},
}


def test_each_mart_has_the_age_of_its_own_source_whatever_is_selected(new_project):
    tables = [
        {"name": name, "identifier": "events", "config": its} for name, its in DECLARED.items()
    ]
    marts = {
        f"models/of_{name}.sql": model(f"select * from {{{{ source('raw', '{name}') }}}}")
        for name in DECLARED
    }
    project = new_project(
        {"models/sources.yml": {"sources": [{"name": "raw", "tables": tables}]}, **marts}
    )
    load(project, "events", "03-08 10:00", "03-10 11:00")
    project.dbt("run")
    for name, fresh_at in {
        "bare": "03-10 11:00",
        "whole": "03-10 11:00",
        "old": "03-08 10:00",
    }.items():
        project.dbt("run", f"--select=of_{name}")
        assert [row["fresh_at"] for row in project.ledger(f"of_{name}")] == [utc(fresh_at)] * 2

    statuses = {
        row["fqn"]: row["status"] for row in project.view("current", "table_name = 'events'")
    }
    plain = project.fqn("raw.events")
    assert statuses == {plain: "no_limit", f"{plain}#raw.old": "error"}
    assert "raw.events#raw.old: error" in command(project, "status", "old", now=NOW).out
