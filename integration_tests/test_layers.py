"""The layers of docs/architecture.md, read from the macros' own text."""

import re
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
LAYERS = ["dialect", "project", "storage", "verdicts", "features", "run"]
FILES = {
    path.relative_to(PACKAGE): re.sub(r"(?s)\{#.*?#\}", "", path.read_text())
    for folder in ("macros", "models", "tests")
    for path in sorted((PACKAGE / folder).rglob("*.sql"))
}
HOMES = {
    name: path for path, text in FILES.items() for name in re.findall(r"\{%-? macro (\w+)", text)
}


def layer(path):
    return LAYERS.index(path.parts[1] if path.parts[0] == "macros" else "run")


def called_in(text):
    named = re.findall(r"dbt_freshness\.(\w+)", text)
    dispatched = [f"default__{name}" for name in re.findall(r'dispatch\(\s*"(_\w+)"', text)]
    return sorted({name for name in named + dispatched if name in HOMES})


def without_texts(text):
    """Messages name operations such as `dbt_freshness.settle`, which is no call."""
    return re.sub(r"run-operation dbt_freshness\.\w+", "", text)


CALLS = [(path, name) for path, text in FILES.items() for name in called_in(without_texts(text))]


def test_calls_go_downward():
    upward = [f"{path} calls {name}" for path, name in CALLS if layer(HOMES[name]) > layer(path)]
    assert len(CALLS) > len(FILES)
    assert not upward, "\n".join(upward)


def test_features_do_not_call_each_other():
    across = [
        f"{path} calls {name}"
        for path, name in CALLS
        if path.parts[1] == HOMES[name].parts[1] == "features"
        and path.parts[2] != HOMES[name].parts[2]
    ]
    assert not across, "\n".join(across)


def test_verdicts_execute_nothing():
    executing = {
        name
        for name, path in HOMES.items()
        if re.search(r"adapter\.execute|run_query|call statement", body_of(name, FILES[path]))
    }
    assert executing
    while more := {
        name
        for name, path in HOMES.items()
        if name not in executing and executing & set(called_in(body_of(name, FILES[path])))
    }:
        executing |= more
    found = [
        f"{path} calls {name}"
        for path, name in CALLS
        if path.parts[1] == "verdicts" and name in executing
    ]
    assert not found, "\n".join(found)


def body_of(name, text):
    return re.search(rf"(?s)macro {name}\(.*?endmacro", text)[0]


def test_only_the_dialect_asks_which_engine_it_is():
    dialect = "".join(text for path, text in FILES.items() if layer(path) == 0)
    flags = re.findall(r'^ {8}"?(\w+)(?:": |=)(?:true|false|none),$', dialect, re.MULTILINE)
    asking = re.compile(
        r"adapter\.type\(|target\.type|dbt_version|macro (default|duckdb|postgres|trino)__"
        rf"|sql(\(\))?\.({'|'.join(flags) or '$^'})\b"
        r"|\b(if|not) (run\.cache\.|dbt_freshness\._)?sql(\(\))?\.\w+(?![\w.(])"
    )
    found = [
        f"{path}: {match[0]}"
        for path, text in FILES.items()
        if layer(path) > 0
        for match in asking.finditer(text)
    ]
    assert not found, "\n".join(found)


def test_every_private_macro_is_used():
    everything = "".join(FILES.values()) + (PACKAGE / "dbt_project.yml").read_text()
    everything += "".join(path.read_text() for path in (PACKAGE / "python").rglob("*.py"))
    unused = [
        name
        for name in HOMES
        if name.startswith("_") and len(re.findall(rf"\b{name}\b", everything)) == 1
    ]
    assert not unused
