"""Finds the builds that a killed dbt run left out of the ledger.

Such a run writes no results. But dbt saves each node's SQL in its target folder as it runs it.
"""

import glob
import time
from pathlib import Path

from dbt_freshness.dbt.artifacts import LastRun, Manifest, Node
from dbt_freshness.target import Target

_CLOCK_ERROR_SECONDS = 1


def unrecorded_builds(target: Target) -> list[str]:
    """The nodes that dbt has begun since it last wrote results, and that have no row since."""
    begun = _begun_since_last_results(target.project.target_path)
    if not begun:
        return []
    with target.warehouse.connect(read_only=True) as connection:
        warehouse_is_ahead = connection.now().timestamp() - time.time()
        rows = connection.query(
            "select unique_id, max(job_ended_at) as ended_at "
            f"from {target.ledger_relation(connection)} "
            "where kind = 'build' and job_ended_at is not null group by unique_id"
        )
    ended = {row["unique_id"]: row["ended_at"].timestamp() - warehouse_is_ahead for row in rows}
    return [key for key, at in begun.items() if ended.get(key, 0) < at - _CLOCK_ERROR_SECONDS]


def _begun_since_last_results(folder: Path) -> dict[str, float]:
    if not (folder / "manifest.json").is_file():
        return {}
    manifest, run = Manifest.read(folder), LastRun.read_if_any(folder)
    # dbt writes its manifest before the first node, and its results after the last.
    if run and run.invocation_id == manifest.invocation_id:
        return {}
    since = (folder / ("run_results.json" if run else "manifest.json")).stat().st_mtime
    begun = {key: _last_begun(folder, node) for key, node in manifest.recorded_nodes().items()}
    return {key: at for key, at in begun.items() if at > since}


def _last_begun(folder: Path, node: Node) -> float:
    path = folder / "run" / node["package_name"] / node["original_file_path"]
    files = [path, path / node["path"]]  # The second is for a file that defines several nodes.
    if node["config"].get("incremental_strategy") == "microbatch":
        files += path.with_suffix("").glob(f"{glob.escape(path.stem)}_[0-9]*")
    return max((file.stat().st_mtime for file in files if file.is_file()), default=0)
