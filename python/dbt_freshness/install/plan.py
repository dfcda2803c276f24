"""Works out the edits that add the package to a project. Writes nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbt_freshness.dbt.artifacts import PACKAGE
from dbt_freshness.dbt.project import PROJECT_FILE, Project
from dbt_freshness.dbt.yaml_files import parse_mapping, read_mapping
from dbt_freshness.errors import UsageError
from dbt_freshness.install.edits import Edit, text_of
from dbt_freshness.install.hooks import HOOK, calls_record
from dbt_freshness.install.yaml_edit import insert, section

VENDOR_FOLDER = "vendor/dbt_freshness"

_HOOK_KEYS = ("+post-hook", "+post_hook", "post-hook", "post_hook")
_STRATEGY_NAME = "get_incremental_insert_overwrite_window_sql"
_STRATEGY_MACRO = """\
{% macro get_incremental_insert_overwrite_window_sql(arg_dict) %}
    {{ return(dbt_freshness.insert_overwrite_window(arg_dict)) }}
{% endmacro %}
"""


@dataclass
class Plan:
    edits: list[Edit]
    uses_vendor_folder: bool


def plan(project: Project, package: dict[str, str]) -> Plan:
    """`package` is the entry to add to the project's packages, unless one is there."""
    packages = _packages_edit(project, package)
    edits = [packages, _project_edit(project), *_strategy_edit(project)]
    entries = parse_mapping(packages.new, packages.path).get("packages") or []
    return Plan(
        edits=[edit for edit in edits if edit.new != edit.old],
        uses_vendor_folder={"local": VENDOR_FOLDER} in entries,
    )


def _packages_edit(project: Project, package: dict[str, str]) -> Edit:
    # dbt refuses a project that lists packages in both files.
    path, other = project.root / "packages.yml", project.root / "dependencies.yml"
    if other.exists() and (not path.exists() or "packages" in read_mapping(other)):
        path = other

    def add_package(document: Any) -> None:
        entries = document.get("packages") or []
        if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
            raise UsageError(f"`packages` in {path} must be a list of `key: value` entries.")
        if not any(entry == package or _is_this_package(project, entry) for entry in entries):
            entries.append(package)
            document["packages"] = entries

    return Edit.of_yaml(path, add_package)


def _is_this_package(project: Project, entry: dict[str, Any]) -> bool:
    local_file = project.root / str(entry.get("local")) / PROJECT_FILE
    if "local" in entry and local_file.is_file():
        return read_mapping(local_file).get("name") == PACKAGE
    places = " ".join(str(value) for key, value in entry.items() if key != "revision")
    # The second form is a variable that holds the place, as in env_var('DBT_FRESHNESS_PATH').
    names = r"\bdbt[-_]freshness(?![\w-])|env_var\(\s*.\w*dbt_freshness"
    return bool(re.search(names, places, re.IGNORECASE))


def _project_edit(project: Project) -> Edit:
    path = project.root / PROJECT_FILE

    def add_hooks(document: Any) -> None:
        for kind in _kinds_in_use(project):
            of_kind = section(document, kind, PROJECT_FILE)
            scopes: list[Any] = (
                [of_kind] if _packages_have(project, kind) else [of_kind, of_kind.get(project.name)]
            )
            if not any(_has_hook(scope) for scope in scopes if isinstance(scope, dict)):
                _add_hook(of_kind)
        _protect_views(document["models"])

    return Edit.of_yaml(path, add_hooks)


def _kinds_in_use(project: Project) -> Iterator[str]:
    """dbt warns about a `seeds:` or `snapshots:` section that applies to nothing."""
    yield "models"
    if _files(project, "seed", ".csv") or _packages_have(project, "seeds"):
        yield "seeds"
    declarations = _files(project, "snapshot", ".sql", ".yml", ".yaml")
    declarations += _files(project, "model", ".yml", ".yaml")
    declares = re.compile(rb"\{%-?\s*snapshot\s|^\W*snapshots\s*:", re.MULTILINE)
    is_declared = any(declares.search(path.read_bytes()) for path in declarations)
    if is_declared or _packages_have(project, "snapshots"):
        yield "snapshots"


def _packages_have(project: Project, kind: str) -> bool:
    """Whether another installed package builds such nodes, which need the hook too."""
    installed = project.root / project.setting("packages-install-path", "dbt_packages")
    packages = (folder for folder in installed.glob("*") if folder.name != PACKAGE)
    pattern = "*.csv" if kind == "seeds" else "*.sql"
    return any(any((package / kind).rglob(pattern)) for package in packages)


def _has_hook(scope: Any) -> bool:
    return any(calls_record(scope.get(key)) for key in _HOOK_KEYS)


def _add_hook(scope: Any) -> None:
    """Last, so that it measures the table as the user's own hooks left it."""
    key = next((key for key in _HOOK_KEYS if key in scope), None)
    if key is None:
        insert(scope, 0, _HOOK_KEYS[0], HOOK)
        return
    hooks = scope[key]
    scope[key] = [*(hooks if isinstance(hooks, list) else [hooks] if hooks else []), HOOK]


def _protect_views(models: Any) -> None:
    """A `+materialized` for all models would also override that of the package's views."""
    if "+materialized" in models or "materialized" in models:
        if models.get(PACKAGE) is None:
            insert(models, 1, PACKAGE, {})
        package = section(models, PACKAGE, PROJECT_FILE)
        key = "materialized" if "materialized" in package else "+materialized"
        package[key] = "freshness_view"


def _strategy_edit(project: Project) -> Iterator[Edit]:
    defines = re.compile(rb"macro\s+" + _STRATEGY_NAME.encode())
    if not any(defines.search(path.read_bytes()) for path in _files(project, "macro", ".sql")):
        folders = _folders(project, "macro")
        if not folders:
            raise UsageError(f"`macro-paths` in {PROJECT_FILE} is empty. Name a folder there.")
        path = folders[0] / f"{_STRATEGY_NAME}.sql"
        yield Edit(path, text_of(path), text_of(path) + _STRATEGY_MACRO)


def _folders(project: Project, kind: str) -> list[Path]:
    return [project.root / folder for folder in project.setting(f"{kind}-paths", [f"{kind}s"])]


def _files(project: Project, kind: str, *suffixes: str) -> list[Path]:
    paths = (path for folder in _folders(project, kind) for path in folder.rglob("*"))
    return [path for path in paths if path.suffix.lower() in suffixes and path.is_file()]
