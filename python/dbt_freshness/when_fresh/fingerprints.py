"""A hash of all the code that decides what a node builds."""

import hashlib
import json
import re
from collections import defaultdict

from dbt_freshness.artifacts import PACKAGE, Node
from dbt_freshness.when_fresh.graph import Graph

# An upgrade of dbt or of this package is no reason to rebuild everything.
_NOT_THE_USERS = ("dbt", "dbt_duckdb", "dbt_postgres", "dbt_trino", PACKAGE)


def fingerprints(graph: Graph) -> dict[str, str]:
    """By unique_id. Covers a node's file, config and macros, and the views that it reads."""
    macros_by_name = defaultdict(list)
    for macro in graph.manifest.macros.values():
        if macro["package_name"] not in _NOT_THE_USERS:
            macros_by_name[macro["name"]].append(macro)

    result: dict[str, str] = {}
    for key in graph.parents_first:
        node = graph.nodes[key]
        parts = [node.get("checksum"), node["config"], _macro_code(node, macros_by_name)]
        parts += [result[parent] for parent in graph.parents[key] if graph.is_view(parent)]
        result[key] = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    return result


def _macro_code(node: Node, macros_by_name: dict[str, list[Node]]) -> dict[str, str]:
    """Found by name, because dbt's own list differs between a parse and a run."""
    code: dict[str, str] = {}
    unread = [node.get("raw_code", ""), str(node["config"])]
    while unread:
        for word in set(re.findall(r"\w+", unread.pop())) & macros_by_name.keys():
            for macro in macros_by_name[word]:
                if macro["unique_id"] not in code:
                    code[macro["unique_id"]] = macro["macro_sql"]
                    unread.append(macro["macro_sql"])
    return code
