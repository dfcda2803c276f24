"""Narrows the arguments of `dbt build` to the nodes that are due."""

import re
from pathlib import PurePath

from dbt_freshness import dbt_process
from dbt_freshness.artifacts import PACKAGE, Manifest, Node
from dbt_freshness.output import note, progress
from dbt_freshness.target import Target
from dbt_freshness.when_fresh.decisions import decide
from dbt_freshness.when_fresh.graph import Graph
from dbt_freshness.when_fresh.memory import recall, remember_last_run


def narrowed(target: Target, arguments: list[str]) -> list[str] | None:
    """None if nothing is due."""
    if not target.has_views():
        note("The package has not run on this target yet, so everything is due.")
        return arguments
    remember_last_run(target)
    selection, others = _take(
        arguments, "--select", "-s", "--models", "--model", "-m", "--selector"
    )
    filters, _ = _take(others, "--exclude", "--state")
    with progress("Looking for new data and changed code"):
        dbt_process.capture(target.project, dbt_process.operation("observe"))
        listing = ["ls", "--output=json", "--output-keys=unique_id", "--write-json"]
        listing += selection + filters
        listed = {row["unique_id"] for row in dbt_process.json_lines(target.project, listing)}
        manifest = Manifest.read(target.project.target_path)
        with target.warehouse.connect(read_only=True) as connection:
            views = target.views(connection)
            graph, builds = Graph(manifest, views), recall(views, target.project.name)
    decisions = decide(graph, listed & manifest.recorded_nodes().keys(), builds)

    for key, decision in sorted(decisions.items(), key=lambda item: item[1].is_due):
        verb = "Build" if decision.is_due else "Skip"
        note(f"{verb} {graph.nodes[key]['name']}: {decision.reason}.")
    due = [_selector(graph.nodes[key]) for key, decision in decisions.items() if decision.is_due]
    note(f"{len(due)} to build, {len(decisions) - len(due)} skipped.")
    return [*others, "--select", *due, f"package:{PACKAGE}"] if due else None


def _take(arguments: list[str], *flags: str) -> tuple[list[str], list[str]]:
    """The given flags with their values, and the other arguments."""
    taken: list[str] = []
    others: list[str] = []
    into = others
    for argument in arguments:
        if argument.startswith("-"):
            into = taken if argument.partition("=")[0] in flags else others
        into.append(argument)
    return taken, others


def _selector(node: Node) -> str:
    """An fqn alone would also select a folder of the same name."""
    parts = {"fqn": ".".join(node["fqn"]), "file": PurePath(node["original_file_path"]).name}
    # Spaces, commas and the like are operators in a selector. `?` matches them as text.
    return ",".join(f"{method}:" + re.sub(r"[^\w.-]", "?", text) for method, text in parts.items())
