"""dbt's nodes, joined to their rows of `freshness_current`."""

from graphlib import TopologicalSorter

from dbt_freshness.dbt.artifacts import Manifest
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.names import resolve_names
from dbt_freshness.warehouse.views import Views


class Graph:
    def __init__(
        self, manifest: Manifest, views: Views, project: str, current: list[Row] | None = None
    ) -> None:
        self.manifest = manifest
        self.nodes = {
            key: node
            for key, node in (manifest.nodes | manifest.sources).items()
            if node["resource_type"] in ("source", "model", "seed", "snapshot")
        }
        self.parents = {
            key: sorted(self.nodes.keys() & node.get("depends_on", {}).get("nodes", []))
            for key, node in self.nodes.items()
        }
        self.parents_first = list(TopologicalSorter(self.parents).static_order())

        self.current = {row["fqn"]: row for row in current or views.current()}
        own = (row for row in self.current.values() if row["project"] == project)
        self._fqns = {row["unique_id"]: row["fqn"] for row in own}
        # A table that several nodes name has one row, under the id of one of them.
        relations = {
            key: self.nodes[key]["relation_name"] for key in self.nodes.keys() - self._fqns
        }
        names = resolve_names(views.connection, filter(None, relations.values()))
        self._fqns |= {key: names[name].fqn for key, name in relations.items() if name}
        self._views = views.fqns_of_views()

        # By node, the tables that hold its rows: its own, or those behind a view.
        self._holders: dict[str, set[str]] = {}
        for key in self.parents_first:
            self._holders[key] = self._read_by(key) if self.is_view(key) else {self._fqns[key]}

    def is_view(self, key: str) -> bool:
        """Whether it is a model that stores nothing. An ephemeral one has no relation at all."""
        is_declared_so = key not in self._fqns or self._fqns[key] in self._views
        return is_declared_so and key not in self.manifest.sources

    def with_ancestors(self, keys: set[str]) -> set[str]:
        found = set(keys)
        for key in reversed(self.parents_first):
            if key in found:
                found.update(self.parents[key])
        return found

    def table(self, key: str) -> Row | None:
        return self.current.get(self._fqns.get(key, ""))

    def inputs(self, key: str) -> dict[str, Row | None]:
        """The stored tables that a node's build reads, by fqn. That of a view reads none."""
        fqns = [] if self.is_view(key) else sorted(self._read_by(key))
        return {fqn: self.current.get(fqn) for fqn in fqns}

    def _read_by(self, key: str) -> set[str]:
        return {fqn for parent in self.parents[key] for fqn in self._holders[parent]}
