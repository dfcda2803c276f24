"""Finds the YAML that holds a table's settings, and works out the edits that set some."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from dbt_freshness.dbt.project import PROJECT_FILE, Project
from dbt_freshness.errors import UsageError
from dbt_freshness.install.edits import Edit
from dbt_freshness.install.yaml_edit import insert, section

Declared = dict[str, Any]  # A node, as the macro `_as_declared` describes it.
Change = tuple[Declared, Mapping[str, Any]]  # With values for some keys of its `meta`.

NEW_FILE = "_freshness.yml"  # For the nodes of a folder that no YAML describes yet.
_SUFFIXES = (".yml", ".yaml")


def settings_edits(project: Project, changes: Sequence[Change]) -> list[Edit]:
    by_file = defaultdict(list)
    for change in changes:
        by_file[file_of(project, change[0])].append(change)
    edits = []
    for path, its_changes in by_file.items():
        check_is_own_yaml(project, path)
        edits.append(Edit.of_yaml(path, partial(_set, project, path, its_changes)))
    return [edit for edit in edits if edit.new != edit.old]


def file_of(project: Project, node: Declared) -> Path:
    package, _, patch = (node["patch_path"] or "").rpartition("://")
    if patch and (package or node["package_name"]) == project.name:
        return project.root / str(patch)
    if node["package_name"] != project.name:  # `dbt deps` would undo an edit of its own files.
        return project.root / PROJECT_FILE
    path = project.root / str(node["original_file_path"])
    return path if path.suffix in _SUFFIXES else path.with_name(NEW_FILE)


def check_is_own_yaml(project: Project, path: Path) -> None:
    real = path.resolve()
    packages = project.root / project.setting("packages-install-path", "dbt_packages")
    is_own = project.root in real.parents and packages.resolve() not in real.parents
    if not is_own or real.suffix not in _SUFFIXES:
        raise UsageError(
            f"{path} is {real}, and only the project's own YAML files are written. Edit it by hand."
        )


def _set(project: Project, path: Path, changes: list[Change], document: dict[str, Any]) -> None:
    if not document:
        document["version"] = 2
    for node, settings in changes:
        if path == project.root / PROJECT_FILE:
            holder = document
            for key in (f"{node['resource_type']}s", *node["fqn"]):
                holder = section(holder, key, path)
            meta = section(holder, "meta" if "meta" in holder else "+meta", path)
        else:
            meta = _meta(_entry(document, node, path), path)
        meta.update(settings)


def _entry(document: dict[str, Any], node: Declared, path: Path) -> dict[str, Any]:
    if node["source_name"]:
        sources = _named(document.get("sources"), "name", node["source_name"])
        tables = [table for source in sources for table in source.get("tables") or []]
        found = _named(tables, "name", node["name"])
    else:
        kind = f"{node['resource_type']}s"
        found = _named(document.get(kind), "name", node["name"])
        if not found and not node["patch_path"]:
            found = [{"name": node["name"]}]
            document[kind] = [*(document.get(kind) or []), *found]
        if found and node["version"] is not None:
            return _named(found[0].get("versions"), "v", node["version"])[0]
    if not found:
        raise UsageError(
            f"{path} does not have the name {node['name']} as plain text. Edit it by hand."
        )
    return found[0]


def _named(entries: list[Any] | None, key: str, name: object) -> list[dict[str, Any]]:
    return [each for each in entries or [] if str(each.get(key)) == str(name)]


def _meta(entry: dict[str, Any], path: Path) -> dict[str, Any]:
    """dbt refuses a model with `meta` both under `config` and, as it once was, beside it."""
    is_beside = entry.get("meta") and not (entry.get("config") or {}).get("meta")
    if is_beside:
        return section(entry, "meta", path)
    if "config" not in entry:  # Above the columns, which may run for pages.
        keys = list(entry)
        position = keys.index("columns") if "columns" in keys else len(keys)
        insert(entry, position, "config", {})
    return section(section(entry, "config", path), "meta", path)
