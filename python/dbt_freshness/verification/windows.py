"""`verify --deep`: each windowed model against what its query gives over all history."""

import json
import re
import shlex
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from dbt_freshness import dbt_process
from dbt_freshness.artifacts import Manifest
from dbt_freshness.errors import DbtError
from dbt_freshness.output import counted, note, progress
from dbt_freshness.project import Project
from dbt_freshness.verification.last_run import Mismatch
from dbt_freshness.yaml_files import parse_mapping

STRATEGY = "insert_overwrite_window"
ALL_HISTORY = "1000-01-01"


@dataclass(frozen=True)
class Partition:
    """One that differs. `start` is local time, and None for the rows that have no time."""

    start: str | None
    stored_rows: int
    expected_rows: int
    is_pending: bool

    def describe(self) -> str:
        name = self.start.removesuffix(" 00:00:00") if self.start else "no time"
        stored = f"{name}: {counted(self.stored_rows, 'row')} stored"
        if self.stored_rows == self.expected_rows:
            return f"{stored}, but the query gives other values"
        return f"{stored}, but the query gives {self.expected_rows}"


@dataclass(frozen=True)
class Audit:
    unique_id: str
    selector: str
    partitions: list[Partition]
    kept_rows: int

    @property
    def mismatches(self) -> list[Partition]:
        """A partition that differs by rows which came after the last build is no fault."""
        return [partition for partition in self.partitions if not partition.is_pending]

    def repair_command(self, project: Project) -> str:
        # Every window includes the rows with no time, so any date repairs those.
        first = self.mismatches[0].start or "9000-01-01"
        day = first[:10] if re.fullmatch(r"[1-9]\d{3}-[\d :-]+", first) else ALL_HISTORY
        flags = _with_vars(project, dbt_freshness_backfill_from=day).dbt_flags()
        return shlex.join(["dbt", "run", "--select", self.selector, *flags])


def verify_windows(project: Project) -> list[Mismatch]:
    """A mismatch for each partition that differs, and each model's repair after them."""
    with progress("Comparing the windowed models with their queries over all history"):
        audits = audit_windows(project)
    mismatches = []
    for audit in audits:
        if waiting := len(audit.partitions) - len(audit.mismatches):
            note(f"{audit.unique_id}: its next run will update {counted(waiting, 'partition')}.")
        if audit.kept_rows:
            note(
                f"{audit.unique_id}: did not compare {counted(audit.kept_rows, 'stored row')} "
                "older than anything that its query still returns."
            )
        for partition in audit.mismatches:
            mismatches.append(Mismatch(audit.unique_id, "partition", partition.describe()))
        if audit.mismatches:
            mismatches.append(Mismatch(audit.unique_id, "repair", audit.repair_command(project)))
    differing = sum(len(audit.mismatches) for audit in audits)
    note(
        f"Audited {counted(len(audits), 'windowed model')}; "
        f"partitions that differ: {differing or 'none'}."
    )
    return mismatches


def audit_windows(project: Project) -> list[Audit]:
    """Audits the windowed models that have been built. Changes no table and no dbt artifact."""
    project = _with_vars(project, dbt_freshness_all_history=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = ["--target-path", folder]
        selection = ["--select", f"config.incremental_strategy:{STRATEGY}"]
        dbt_process.capture(
            project,
            ["compile", *selection, "--indirect-selection=empty", "--full-refresh", *scratch],
        )
        nodes = Manifest.read(Path(folder)).nodes
        queries = {id: node["compiled_code"] for id, node in nodes.items() if _is_windowed(node)}
        answers: dict[str, Any] = {}
        for batch in dbt_process.batches(queries):
            operation = dbt_process.operation("_audit_windows", queries=batch)
            for answer in dbt_process.answers(project, [*operation, *scratch], "audit"):
                answers.update(answer)

    if unanswered := sorted(queries.keys() - answers.keys()):
        raise DbtError(
            f"dbt gave no audit of {', '.join(unanswered)}. Check that the installed package "
            "dbt_freshness is as new as this command, and run `dbt deps`."
        )
    return [
        Audit(
            unique_id=id,
            selector=".".join(nodes[id]["fqn"]),
            partitions=[Partition(**partition) for partition in answer["partitions"]],
            kept_rows=answer["kept_rows"],
        )
        for id, answer in sorted(answers.items())
        if answer
    ]


def _is_windowed(node: dict[str, Any]) -> bool:
    config = node["config"]
    return (
        config.get("materialized") == "incremental"
        and config.get("incremental_strategy") == STRATEGY
        and "compiled_code" in node
    )


def _with_vars(project: Project, **added: object) -> Project:
    given = parse_mapping(project.given_vars or "", "--vars")
    return replace(project, given_vars=json.dumps({**given, **added}, default=str))
