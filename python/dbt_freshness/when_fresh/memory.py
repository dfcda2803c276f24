"""What each node's last build read, and from which code. Kept beside the views."""

import json
import os
from dataclasses import asdict, dataclass
from datetime import datetime

from dbt_freshness.dbt.artifacts import LastRun, Manifest
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.builds import builds_of
from dbt_freshness.warehouse.own_table import OwnTable
from dbt_freshness.warehouse.views import Views
from dbt_freshness.when_fresh.fingerprints import fingerprints
from dbt_freshness.when_fresh.graph import Graph

Marks = list[float]


@dataclass
class Build:
    invocation_id: str
    ended_at: float
    fingerprint: str
    inputs: dict[str, Marks]  # by fqn
    unpassed_test: str | None = None


def marks(table: Row | None) -> Marks:
    """The times of `freshness_current` that rise when a table gets data. Unknown is 0."""
    times = table or {}
    # With a loader in charge, rows that land before its report are a load still under way.
    if times.get("basis") == "loader":
        times = {"fresh_at": times["fresh_at"]}
    names = ("fresh_at", "last_loaded_at", "newest_event_at")
    return [times[name].timestamp() if times.get(name) else 0 for name in names]


def recall(views: Views, project: str) -> dict[str, Build]:
    rows = _table(views).select("project = ?", project)
    return {row["unique_id"]: Build(**json.loads(row["build"])) for row in rows}


def remember_last_run(target: Target, is_ours: bool) -> list[Row] | None:
    """Note the builds in dbt's target folder. A plain `dbt build`'s environment is unknown.

    Returns `freshness_current` if it had to read that, which saves the caller a costly query.
    """
    project, name = target.project, target.project.name
    run = LastRun.read_if_any(project.target_path)
    if not run or not run.is_a_refresh:
        return None
    if not is_ours and (project.was_edited_since(run.started_at) or "vars" not in run.arguments):
        return None  # The vars that the run used are not known. dbt 2 does not note them.
    manifest = Manifest.read(project.target_path)
    if manifest.invocation_id != run.invocation_id:
        return None  # A later parse has replaced the code that the run used.
    with target.views(read_only=False) as views:
        table = _table(views)
        table.take_turn()
        rows = _new_builds(target, views, run, manifest)
        if not rows:
            return None
        graph = Graph(manifest, views, name)
        given = run.arguments.get("vars") or {}  # dbt masks secrets there, and retypes dates.
        variables = project.unrendered_vars if is_ours else project.declared_vars | given
        code = fingerprints(graph, variables, os.environ if is_ours else None)
        builds = _describe(rows, graph, code, run).items()
        table.open_for_writing()
        table.store(*((name, key, json.dumps(asdict(build))) for key, build in builds))
        return list(graph.current.values())


def _new_builds(target: Target, views: Views, run: LastRun, manifest: Manifest) -> list[Row]:
    """The ledger rows of the run's builds in this environment that are not remembered yet."""
    connection, remembered = views.connection, recall(views, target.project.name)
    known = {key for key, build in remembered.items() if build.invocation_id == run.invocation_id}
    new = manifest.built_in(run) - known
    if not new:
        return []
    environment = connection.stored_name(target.environment(connection))
    own, _ = builds_of(connection, target.ledger_relation(connection), run, len(new))
    return [
        row
        for row in own
        if row["unique_id"] in new and connection.stored_name(row["environment"]) == environment
    ]


def _describe(
    rows: list[Row], graph: Graph, code: dict[str, str], run: LastRun
) -> dict[str, Build]:
    # Such a node stays due: its rows may be mended upstream with no newer time to show it.
    unpassed = {
        key: test.split(".")[2]
        for test, keys in graph.manifest.tested_nodes().items()
        if run.statuses.get(test) in ("fail", "error", "skipped")
        for key in keys
    }
    return {
        row["unique_id"]: Build(
            invocation_id=row["invocation_id"],
            ended_at=row["job_ended_at"].timestamp(),
            fingerprint=code[row["unique_id"]],
            inputs={
                fqn: marks(None if _changed_after(table, row["job_started_at"]) else table)
                for fqn, table in graph.inputs(row["unique_id"]).items()
            },
            unpassed_test=unpassed.get(row["unique_id"]),
        )
        for row in rows
    }


def _changed_after(table: Row | None, job_start: datetime) -> bool:
    """Then the job may not have read what the view now shows."""
    times = [table["last_loaded_at"], table["last_observed_at"]] if table else []
    return any(time and time > job_start for time in times)


def _table(views: Views) -> OwnTable:
    return OwnTable(views, "freshness_state_builds", ("project", "unique_id"), {"build": str})
