"""Decides, for each selected node, whether to build it, and says why."""

from dataclasses import dataclass

from dbt_freshness.when_fresh.graph import Graph
from dbt_freshness.when_fresh.memory import Build, marks


@dataclass
class Decision:
    is_due: bool
    reason: str


def decide(
    graph: Graph, selected: set[str], builds: dict[str, Build], code: dict[str, str]
) -> dict[str, Decision]:
    decisions: dict[str, Decision] = {}
    changing: dict[str, str] = {}  # A node whose content will change, and the due node behind that.
    for key in graph.parents_first:
        upstream = next((changing[each] for each in graph.parents[key] if each in changing), None)
        if key in selected:
            reason = _own_reason(graph, key, builds.get(key), code[key])
            if reason:
                changing[key] = graph.nodes[key]["name"]
            elif upstream:
                changing[key], reason = upstream, f"it is downstream of {upstream}"
            decisions[key] = Decision(bool(reason), reason or _why_skipped(graph, key))
        elif upstream and graph.is_view(key):
            changing[key] = upstream
    return decisions


def _own_reason(graph: Graph, key: str, build: Build | None, fingerprint: str) -> str | None:
    table = graph.table(key)
    if table is None or table["status"] == "never_built":
        return "it has never been built"
    if table["status"] == "missing":
        return "its relation has been dropped"
    last_build = table["last_loaded_at"] and table["last_loaded_at"].timestamp()
    if build is None or (not graph.is_view(key) and build.ended_at != last_build):
        return "its last build was made elsewhere, so what it read is not known"
    if build.fingerprint != fingerprint:
        return "its code, config or vars have changed"
    if build.unpassed_test:
        return f"its test {build.unpassed_test} has not passed"
    for fqn, parent in graph.inputs(key).items():
        read = build.inputs.get(fqn)
        if read is None or any(now > then for now, then in zip(marks(parent), read, strict=True)):
            return f"{fqn} has newer data"
    return None


def _why_skipped(graph: Graph, key: str) -> str:
    if graph.is_view(key):
        return "it is a view, and its code is unchanged"
    unknown = [fqn for fqn, parent in graph.inputs(key).items() if not any(marks(parent))]
    blind_spot = f" ({', '.join(unknown)}: no time column or report to tell by)" if unknown else ""
    return f"no input is newer than its last build read{blind_spot}"
