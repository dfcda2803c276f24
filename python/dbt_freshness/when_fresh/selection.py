"""Narrows the arguments of `dbt build` to the nodes that are due."""

import os
import re
from pathlib import PurePath

from dbt_freshness.console.output import note, progress
from dbt_freshness.dbt.artifacts import PACKAGE, Manifest, Node
from dbt_freshness.dbt.calls import operation
from dbt_freshness.target import Target
from dbt_freshness.when_fresh.arguments import Arguments
from dbt_freshness.when_fresh.decisions import decide
from dbt_freshness.when_fresh.fingerprints import fingerprints
from dbt_freshness.when_fresh.graph import Graph
from dbt_freshness.when_fresh.memory import recall, remember_last_run


def narrowed(target: Target, arguments: list[str]) -> tuple[list[str] | None, set[str]]:
    """The arguments, or None if nothing is due, and the selected nodes that they may leave out."""
    if not target.has_views():
        note("The package has not run on this target yet, so everything is due.")
        return arguments, set()
    asked, project = Arguments(arguments), target.project.name
    if request := asked.rebuild_request(target.project):
        note(f"With {request}, everything that is selected is due.")
        return arguments, set()
    remember_last_run(target, is_ours=False)
    with progress("Looking for new data and changed code"):
        # This comes first, because dbt writes the manifest only when it parses.
        listed = target.dbt.listed(*asked.for_listing)
        target.dbt.capture(*operation("observe"))
        manifest = Manifest.read(target.project.target_path)
        with target.views() as views:
            graph, builds = Graph(manifest, views, project), recall(views, project)
    code = fingerprints(graph, target.project.unrendered_vars, os.environ)
    decisions = decide(graph, listed & manifest.recorded_nodes().keys(), builds, code)

    for key, decision in sorted(decisions.items(), key=lambda item: item[1].is_due):
        verb = "Build" if decision.is_due else "Skip"
        note(f"{verb} {graph.nodes[key]['name']}: {decision.reason}.")
    due = {key for key, decision in decisions.items() if decision.is_due}
    note(f"{len(due)} to build, {len(decisions) - len(due)} skipped.")
    narrow = [*asked.without_selection, *_selection(graph, due, listed)] if due else None
    return narrow, listed


def _selection(graph: Graph, due: set[str], listed: set[str]) -> list[str]:
    """The due nodes, and each listed test that a plain `dbt build` would run before or on them."""
    upstream, tests = graph.with_ancestors(due), graph.manifest.tested_nodes()
    nodes = graph.manifest.nodes | graph.manifest.unit_tests
    on_due = {key for key, tested in tests.items() if tested & due}
    gates = {
        key for key in tests.keys() & listed & graph.manifest.nodes.keys() if tests[key] & upstream
    }
    wanted, unwanted = gates | (on_due & listed), on_due - listed

    def named(keys: set[str]) -> list[str]:
        return [_selector(nodes[key]) for key in sorted(keys)]

    # Each name costs dbt a pass over the project, so take the shorter of two ways to say this.
    selection = ["--select", f"package:{PACKAGE}", *named(due)]
    if len(unwanted) >= len(on_due & listed):
        return [*selection, *named(wanted), "--indirect-selection=empty"]
    exclusion = ["--exclude", *named(unwanted)] if unwanted else []
    return [*selection, *named(wanted - on_due), *exclusion, "--indirect-selection=eager"]


def _selector(node: Node) -> str:
    """An fqn alone would also select a folder of the same name."""
    parts = {"fqn": ".".join(node["fqn"]), "file": PurePath(node["original_file_path"]).name}
    # Spaces, commas and the like are operators in a selector. `?` matches them as text.
    return ",".join(f"{method}:" + re.sub(r"[^\w.-]", "?", text) for method, text in parts.items())
