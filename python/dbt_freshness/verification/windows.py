"""`verify --deep`: each windowed model against what its query gives over all history."""

import re
import shlex
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from dbt_freshness.console.output import counted, note, progress
from dbt_freshness.dbt.artifacts import Manifest, Node
from dbt_freshness.dbt.calls import Dbt, batches, operation
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import DbtError
from dbt_freshness.target import Target
from dbt_freshness.verification.last_run import Mismatch

STRATEGY = "insert_overwrite_window"
ALL_HISTORY = "1000-01-01"

Audit = dict[str, Any]  # One model, as the operation `_audit_windows` describes it.
Partition = dict[str, Any]  # Its `start` is local time, and None for the rows that have no time.


def verify_windows(target: Target) -> list[Mismatch]:
    """A mismatch for each partition that differs, and each model's repair after them."""
    with progress("Comparing the windowed models with their queries over all history"):
        audits = _audit_built_models(target)
    mismatches = []
    for node, audit in audits:
        key = node["unique_id"]
        # A partition that differs by rows which came after the last build is no fault.
        wrong = [partition for partition in audit["partitions"] if not partition["is_pending"]]
        if waiting := len(audit["partitions"]) - len(wrong):
            note(f"{key}: its next run will update {counted(waiting, 'partition')}.")
        if audit["kept_rows"]:
            note(
                f"{key}: did not compare {counted(audit['kept_rows'], 'stored row')} "
                "older than anything that its query still returns."
            )
        mismatches += [Mismatch(key, "partition", _describe(partition)) for partition in wrong]
        if wrong:
            mismatches.append(Mismatch(key, "repair", _repair(target.project, node, wrong[0])))
    differing = sum(mismatch.check == "partition" for mismatch in mismatches)
    note(
        f"Audited {counted(len(audits), 'windowed model')}; "
        f"partitions that differ: {differing or 'none'}."
    )
    return mismatches


def _audit_built_models(target: Target) -> list[tuple[Node, Audit]]:
    """Changes no table and no dbt artifact."""
    with tempfile.TemporaryDirectory() as folder:
        project = target.project.with_vars(dbt_freshness_all_history=True)
        dbt = Dbt(replace(project, given_target_path=folder), target.process)
        selection = [
            f"--select=config.incremental_strategy:{STRATEGY}",
            "--indirect-selection=empty",
        ]
        dbt.capture("compile", *selection, "--full-refresh", "--write-json")
        nodes = Manifest.read(Path(folder)).nodes
        queries = {key: node["compiled_code"] for key, node in nodes.items() if _is_windowed(node)}
        audits: dict[str, Audit | None] = {}
        for batch in batches(queries):
            for answer in dbt.answers("audit", *operation("_audit_windows", queries=batch)):
                audits.update(answer)

    if unanswered := sorted(queries.keys() - audits.keys()):
        raise DbtError(
            f"dbt gave no audit of {', '.join(unanswered)}. Check that the installed package "
            "dbt_freshness is as new as this command, and run `dbt deps`."
        )
    return [(nodes[key], audit) for key, audit in sorted(audits.items()) if audit]


def _is_windowed(node: Node) -> bool:
    config = node.get("config", {})  # On dbt 2 a hook has none.
    return (
        config.get("materialized") == "incremental"
        and config.get("incremental_strategy") == STRATEGY
        and "compiled_code" in node
    )


def _describe(partition: Partition) -> str:
    name = (partition["start"] or "no time").removesuffix(" 00:00:00")
    stored, expected = partition["stored_rows"], partition["expected_rows"]
    given = "other values" if stored == expected else expected
    return f"{name}: {counted(stored, 'row')} stored, but the query gives {given}"


def _repair(project: Project, node: Node, oldest: Partition) -> str:
    # Every window includes the rows with no time, so any date repairs those.
    start = oldest["start"] or "9000-01-01"
    day = start[:10] if re.fullmatch(r"[1-9]\d{3}-[\d :-]+", start) else ALL_HISTORY
    flags = project.with_vars(dbt_freshness_backfill_from=day).dbt_flags()
    return shlex.join(["dbt", "run", "--select", ".".join(node["fqn"]), *flags])
