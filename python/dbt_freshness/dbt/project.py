"""Reads a dbt project's files and its profile as dbt does, without the seconds that dbt takes."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from dbt_freshness.dbt.artifacts import PACKAGE, LastRun
from dbt_freshness.dbt.yaml_files import parse_mapping, read_mapping
from dbt_freshness.errors import UsageError

PROJECT_FILE = "dbt_project.yml"


@dataclass
class Project:
    given_root: Path | None = None
    given_profiles_dir: Path | None = None
    given_profile: str | None = None
    given_target: str | None = None
    given_vars: str | None = None
    given_target_path: str | None = None

    @cached_property
    def root(self) -> Path:
        candidates = [self.given_root] if self.given_root else [Path.cwd(), *Path.cwd().parents]
        for folder in candidates:
            if (folder / PROJECT_FILE).is_file():
                return folder.resolve()
        raise UsageError(
            f"There is no {PROJECT_FILE} in {candidates[0]}. Run this in a dbt project or pass "
            "--project-dir. Commands that do not start dbt also take --url."
        )

    @cached_property
    def config(self) -> dict[str, Any]:
        return read_mapping(self.root / PROJECT_FILE)

    @property
    def name(self) -> str:
        return str(self.setting("name"))

    def setting(self, key: str, default: Any = None) -> Any:
        value, what = self.config.get(key, default), f"`{key}` in {PROJECT_FILE}"
        return self._render(value, what, with_target=key != "profile")

    def var(self, name: str) -> Any:
        return self._render(self.unrendered_vars.get(name), f"the var {name}", with_target=True)

    @property
    def unrendered_vars(self) -> dict[str, Any]:
        return {**self.declared_vars, **self._command_line_vars}

    @property
    def target_path(self) -> Path:
        return self.root / (self.given_target_path or self.setting("target-path", "target"))

    @cached_property
    def profiles_dir(self) -> Path:
        """dbt does not look in the project's folder, unless that is the current one."""
        given = self.given_profiles_dir
        candidates = [given] if given else [Path.cwd(), Path.home() / ".dbt"]
        for folder in candidates:
            if (folder.expanduser() / "profiles.yml").is_file():
                return folder.expanduser().resolve()
        places = ", ".join(dict.fromkeys(map(str, candidates)))
        hint = f" {self.root}" if (self.root / "profiles.yml").is_file() else ""
        raise UsageError(
            f"There is no profiles.yml where dbt looks, in {places}. Pass --profiles-dir{hint}."
        )

    @cached_property
    def target_name(self) -> str:
        default = self._profile.get("target", "default")
        return self.given_target or str(self._render(default, "`target` in profiles.yml"))

    @cached_property
    def output(self) -> dict[str, Any]:
        """The chosen target's connection settings, credentials included."""
        # As in dbt, a password may hold Jinja's brackets by chance.
        return {
            key: self._render(value, f"`{key}` in profiles.yml", may_be_literal=key == "password")
            for key, value in self._raw_output.items()
        }

    @property
    def adapter(self) -> str:
        """The target's type, which can be read without its credentials."""
        return str(self._render(self._raw_output.get("type"), "`type` in profiles.yml"))

    def was_edited_since(self, moment: float) -> bool:
        files = (self.root / name for name in (PROJECT_FILE, "vars.yml"))
        return any(file.is_file() and file.stat().st_mtime > moment for file in files)

    def as_in(self, run: LastRun) -> "Project":
        """With the choices that dbt made for that run, where none is given here."""
        chosen = run.arguments
        folder, variables = Path(chosen.get("profiles_dir") or ""), chosen.get("vars")
        is_still_there = folder.is_absolute() and (folder / "profiles.yml").is_file()
        return replace(
            self,
            given_profiles_dir=self.given_profiles_dir or (folder if is_still_there else None),
            given_profile=self.given_profile or chosen.get("profile"),
            given_target=self.given_target or chosen.get("target"),
            given_vars=self.given_vars or (json.dumps(variables) if variables else None),
        )

    def with_vars(self, **added: object) -> "Project":
        return replace(self, given_vars=json.dumps(self._command_line_vars | added, default=str))

    def dbt_flags(self) -> list[str]:
        """The flags that make dbt choose the same project, target and vars."""
        flags = {
            "--project-dir": self.root,
            "--profiles-dir": self.profiles_dir,
            "--profile": self.given_profile,
            "--target": self.given_target,
            "--vars": self.given_vars,
            "--target-path": self.given_target_path,
        }
        return [part for flag, value in flags.items() if value for part in (flag, str(value))]

    @cached_property
    def _profile(self) -> dict[str, Any]:
        path = self.profiles_dir / "profiles.yml"
        name = self.given_profile or self.setting("profile") or ""
        remedy = f"Correct `profile` in {PROJECT_FILE}, or pass --profiles-dir."
        return _entry(read_mapping(path), name, "profile", remedy)

    @property
    def _raw_output(self) -> dict[str, Any]:
        outputs = self._profile.get("outputs")
        return _entry(outputs, self.target_name, "target", remedy="Pass one with --target.")

    @cached_property
    def _command_line_vars(self) -> dict[str, Any]:
        return parse_mapping(self.given_vars or "", "--vars")

    @cached_property
    def declared_vars(self) -> dict[str, Any]:
        path, declared = self.root / "vars.yml", self.config.get("vars")
        if not declared and path.is_file():
            declared = read_mapping(path).get("vars")
        if not isinstance(declared, dict):
            return {}
        # The package's models would see such a var and its hooks would not, or the reverse.
        if isinstance(scoped := declared.get(PACKAGE), dict) and scoped:
            raise UsageError(
                f"dbt does not show the vars under `{PACKAGE}:` to the package's hooks. "
                f"Move {', '.join(map(str, scoped))} to the top level of `vars`."
            )
        return declared

    @property
    def _target(self) -> dict[str, Any]:
        """What Jinja calls `target`."""
        database = next(filter(None, map(self.output.get, ("database", "dbname", "catalog"))), None)
        aliases = dict.fromkeys(("database", "dbname"), database) if database else {}
        return {**self.output, **aliases, "name": self.target_name}

    def _render(
        self, value: Any, what: str, with_target: bool = False, may_be_literal: bool = False
    ) -> Any:
        if isinstance(value, list):
            return [self._render(item, what, with_target) for item in value]
        if isinstance(value, dict):
            return {key: self._render(item, what, with_target) for key, item in value.items()}
        if not isinstance(value, str) or not re.search("{[{%#]", value):
            return value
        from dbt_freshness.dbt.templates import render

        # A machine with no profile can still read what does not depend on one.
        target = self._target if with_target and re.search(r"\btarget\s*[.\[]", value) else None
        return render(value, what, self._command_line_vars, target, may_be_literal)


def _entry(entries: object, name: str, kind: str, remedy: str) -> dict[str, Any]:
    entries = entries if isinstance(entries, dict) else {}
    entry = entries.get(name)
    if not isinstance(entry, dict):
        known = ", ".join(map(str, entries)) or "none"
        raise UsageError(f"profiles.yml has no {kind} {name!r}. It has: {known}. {remedy}")
    return entry
