"""Records the builds whose rows waited for an on-run-end that dbt then skipped."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from dbt_freshness.console.output import note
from dbt_freshness.dbt.artifacts import LastRun
from dbt_freshness.dbt.calls import batches
from dbt_freshness.target import Target
from dbt_freshness.warehouse.builds import builds_of


def record_held_rows(target: Target, run: LastRun) -> None:
    if run.has_run_hook("end") or not (held := _saved(target.project.target_path, run)):
        return
    with target.warehouse.connect(read_only=True) as connection:
        own, _ = builds_of(connection, target.ledger_relation(connection), run, len(held))
    # The hook may have been stopped half-way.
    written = {row["unique_id"] for row in own}
    saved = {
        key: json.dumps({**held[key], "status": run.statuses.get(key)})
        for key in held.keys() - written
    }
    note(f"{run.why_unrecorded}. Recording the builds that waited for it.")
    for batch in batches(saved):
        target.run_operation("_write_held", saved=batch)


def _saved(target_path: Path, run: LastRun) -> dict[str, dict[str, Any]]:
    found = []
    for path in (target_path / "dbt_freshness_held").glob("*.json"):
        with suppress(ValueError):  # An earlier run was killed while it wrote this one.
            found.append(json.loads(path.read_bytes()))
    return {
        held["row"]["unique_id"]: held
        for held in found
        if held["row"]["invocation_id"] == run.invocation_id
    }
