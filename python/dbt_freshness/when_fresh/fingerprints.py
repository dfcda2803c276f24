"""A hash of all the code that decides what a node builds."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Mapping

from dbt_freshness.dbt.artifacts import PACKAGE, Node
from dbt_freshness.when_fresh.graph import Graph

# An upgrade of dbt or of this package is no reason to rebuild everything.
_NOT_THE_USERS = ("dbt", "dbt_duckdb", "dbt_postgres", "dbt_trino", PACKAGE)
_ENV_VAR = re.compile(r"""env_var\(\s*\\?['"](\w+)""")


def fingerprints(
    graph: Graph, variables: Mapping[str, object], environment: Mapping[str, str] | None
) -> dict[str, str]:
    """By unique_id. Covers a node's file, config, macros and unit tests, the views that it reads,
    the environment variables that those name, and all vars, since a var's name may be computed.

    With no `environment`, a node that reads it gets a fingerprint that matches no other.
    """
    # The package's own vars choose what one run does, and not what a table holds.
    shared = " ".join(
        sorted(f"{name}={value!r}" for name, value in variables.items() if PACKAGE not in str(name))
    )
    macros_by_name = defaultdict(list)
    for macro in graph.manifest.macros.values():
        if macro["package_name"] not in _NOT_THE_USERS:
            macros_by_name[macro["name"]].append(macro)

    # dbt runs a unit test only with its model, so a changed one must make that due.
    unit_tests = defaultdict(list)
    for _, test in sorted(graph.manifest.unit_tests.items()):
        for key in test["depends_on"]["nodes"]:
            unit_tests[key].append(test["checksum"])

    result: dict[str, str] = {}
    for key in graph.parents_first:
        node = graph.nodes[key]
        macros = _macro_code(node, macros_by_name)
        named = _ENV_VAR.findall(" ".join([shared, node.get("raw_code", ""), *macros.values()]))
        values = {
            name: "unknown" if environment is None else [environment.get(name)] for name in named
        }
        parts = [node.get("checksum"), node["config"], macros, shared, values, unit_tests[key]]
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
