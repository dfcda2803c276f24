"""The files that dbt leaves in its target folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from dbt_freshness.errors import UsageError

PACKAGE = "dbt_freshness"

Node = dict[str, Any]


@dataclass
class LastRun:
    invocation_id: str
    arguments: dict[str, Any]
    statuses: dict[str, str]  # by unique_id
    started_at: float

    @classmethod
    def read(cls, target_path: Path) -> "LastRun":
        results = _read(target_path / "run_results.json")
        statuses = {result["unique_id"]: _status(result) for result in results["results"]}
        metadata = results["metadata"]
        started_at = isoparse(metadata.get("invocation_started_at") or metadata["generated_at"])
        return cls(metadata["invocation_id"], results["args"], statuses, started_at.timestamp())

    @classmethod
    def read_if_any(cls, target_path: Path) -> "LastRun | None":
        try:
            return cls.read(target_path)
        except UsageError:
            return None

    @property
    def description(self) -> str:
        """Such as `build` or `run --empty`."""
        trials = [f"--{flag}" for flag in ("empty", "sample") if self.arguments.get(flag)]
        return " ".join([str(self.arguments.get("which")), *trials])

    @property
    def is_a_refresh(self) -> bool:
        return self.description in ("run", "build", "seed", "snapshot", "retry")

    def has_run_hook(self, moment: str) -> bool:
        """Whether the package's on-run-`start` or on-run-`end` succeeded."""
        return self.statuses.get(f"operation.{PACKAGE}.{PACKAGE}-on-run-{moment}-0") == "success"

    @property
    def why_unrecorded(self) -> str | None:
        """dbt skips all hooks after one that fails. One that cannot compile leaves no result."""
        for moment in ("start", "end"):
            if not self.has_run_hook(moment):
                failed = [
                    key.rpartition(".")[2]
                    for key, status in self.statuses.items()
                    if status == "error" and f"-on-run-{moment}-" in key
                ]
                cause = f"{failed[0]} failed" if failed else "a hook or the run stopped before it"
                return f"dbt skipped the package's on-run-{moment}, because {cause}"
        return None


@dataclass
class Manifest:
    invocation_id: str
    nodes: dict[str, Node]
    sources: dict[str, Node]
    macros: dict[str, Node]
    unit_tests: dict[str, Node]

    @classmethod
    def read(cls, target_path: Path) -> "Manifest":
        manifest = _read(target_path / "manifest.json")
        return cls(
            manifest["metadata"]["invocation_id"],
            manifest["nodes"],
            manifest["sources"],
            manifest["macros"],
            manifest["unit_tests"],
        )

    def tested_nodes(self) -> dict[str, set[str]]:
        """What each data test and unit test depends on, by unique_id."""
        return {
            unique_id: set(node["depends_on"]["nodes"])
            for unique_id, node in (self.nodes | self.unit_tests).items()
            if node["resource_type"] in ("test", "unit_test")
        }

    def recorded_nodes(self) -> dict[str, Node]:
        """The nodes whose builds belong in the ledger."""
        return {
            unique_id: node
            for unique_id, node in self.nodes.items()
            if node["resource_type"] in ("model", "seed", "snapshot")
            and node["config"]["materialized"] != "ephemeral"
            and node["package_name"] != PACKAGE
        }

    def built_in(self, run: LastRun) -> set[str]:
        return {key for key in self.recorded_nodes() if run.statuses.get(key) == "success"}


def _status(result: dict[str, Any]) -> str:
    """On dbt 2, a build that logged a warning has the status `warn`."""
    is_test = result["unique_id"].startswith("test.")
    return "success" if result["status"] == "warn" and not is_test else str(result["status"])


def _read(path: Path) -> dict[str, Any]:
    try:
        artifact: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError):
        raise UsageError(
            f"Cannot read {path}, which dbt writes when it runs. Run `dbt-freshness run` or "
            "`dbt build` first, without --no-write-json."
        ) from None
    return artifact
