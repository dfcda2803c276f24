"""The tables that one `dbt-freshness run` answers for."""

from dbt_freshness.dbt.artifacts import Manifest
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row
from dbt_freshness.when_fresh.graph import Graph

# These say nothing of an age: under `--defer` the run has read another target's table instead.
_NOT_BUILT_HERE = ("never_built", "missing")


def answered_for(target: Target, selected: set[str], current: list[Row]) -> list[Row]:
    """The rows of the selected nodes, and of their ancestors that have been built."""
    manifest = Manifest.read(target.project.target_path)
    if manifest.recorded_nodes().keys() <= selected:
        return current
    with target.views() as views:
        graph = Graph(manifest, views, target.project.name, current)
    tested = manifest.tested_nodes()
    chosen = selected.union(*(tested[key] for key in selected & tested.keys()))
    rows = {key: graph.table(key) for key in graph.with_ancestors(chosen)}
    return [
        row
        for key, row in rows.items()
        if row and (key in selected or row["status"] not in _NOT_BUILT_HERE)
    ]
