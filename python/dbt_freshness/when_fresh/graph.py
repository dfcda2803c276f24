"""dbt's nodes, joined to their rows of `freshness_current`."""

from graphlib import TopologicalSorter

from dbt_freshness.dbt.artifacts import Manifest
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.names import resolve_names
from dbt_freshness.warehouse.views import Views


class Graph:
    def __init__(self, manifest: Manifest, views: Views) -> None:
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

        relations = {key: node["relation_name"] for key, node in self.nodes.items()}
        names = resolve_names(views.connection, filter(None, relations.values()))
        self._fqns = {key: names[name].fqn for key, name in relations.items() if name}
        self._current = {row["fqn"]: row for row in views.current()}
        for key in manifest.sources.keys() & self._fqns.keys():
            # Sources that read one table in different ways are judged apart.
            source = manifest.sources[key]
            apart = f"{self._fqns[key]}#{source['source_name']}.{source['name']}"
            if apart in self._current:
                self._fqns[key] = apart
        self._stored_parents: dict[str, set[str]] = {}
        for key in self.parents_first:
            self._stored_parents[key] = {
                stored
                for parent in self.parents[key]
                for stored in (self._stored_parents[parent] if self.is_view(parent) else [parent])
            }

    def is_view(self, key: str) -> bool:
        return self.nodes[key]["config"].get("materialized") in ("view", "ephemeral")

    def with_ancestors(self, keys: set[str]) -> set[str]:
        found = set(keys)
        for key in reversed(self.parents_first):
            if key in found:
                found.update(self.parents[key])
        return found

    def table(self, key: str) -> Row | None:
        return self._current.get(self._fqns.get(key, ""))

    def inputs(self, key: str) -> dict[str, Row | None]:
        """The stored tables that a node reads, by fqn. A view itself stores nothing."""
        parents = [] if self.is_view(key) else sorted(self._stored_parents[key])
        return {self._fqns[each]: self.table(each) for each in parents if each in self._fqns}
