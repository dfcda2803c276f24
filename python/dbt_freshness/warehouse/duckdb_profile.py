"""Which files a dbt-duckdb profile names, and how it attaches them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dbt_freshness.errors import UnsupportedError, UsageError
from dbt_freshness.warehouse.base import quote

MEMORY = ":memory:"
_SCHEME = re.compile(r"([a-z][a-z0-9+_]+):", re.IGNORECASE)  # One letter is a Windows drive.
_KINDS = {"md": "MotherDuck", "motherduck": "MotherDuck", "ducklake": "DuckLake"}


@dataclass
class Database:
    path: str = field(repr=False)  # It may hold a token.
    alias: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        if self.alias:
            return self.alias.strip('"')
        if self.path.startswith(MEMORY):
            return "memory"
        file_name = Path(_SCHEME.sub("", self.path, count=1).partition("?")[0]).name
        return file_name.lstrip(".").partition(".")[0]

    @property
    def other_kind(self) -> str | None:
        """What it is, if it is not a DuckDB database of this machine."""
        scheme = _SCHEME.match(self.path)
        kind = (scheme[1] if scheme else str(self.options.get("type") or "duckdb")).lower()
        return None if kind == "duckdb" and not scheme else _KINDS.get(kind, kind)

    @property
    def file(self) -> Path | None:
        if self.other_kind or not self.path or self.path.startswith(MEMORY):
            return None
        return Path(self.path).expanduser().absolute()

    def attach_sql(self, read_only: bool) -> str:
        options = {**self.options, "read_only": True} if read_only else self.options
        listed = ", ".join(f"{quote(key)} {_literal(value)}" for key, value in options.items())
        statement = f"attach if not exists {_literal(self.file)} as {quote(self.name)}"
        return f"{statement} ({listed})" if listed else statement

    def check_holds_a_ledger(self) -> None:
        if self.other_kind:
            raise UnsupportedError(
                f"The ledger would be in a {self.other_kind} database, which is not supported: "
                "it must be in a local DuckDB file. Name one in the var dbt_freshness_database: "
                "the profile's `path`, or one under its `attach`."
            )
        if not self.file:
            raise UsageError(
                "An in-memory DuckDB database keeps no ledger. Name a file as its path."
            )


def attachments(output: Mapping[str, Any]) -> list[Database]:
    return [
        Database(str(entry.get("path", "")), entry.get("alias"), _options(entry))
        for entry in output.get("attach") or []
    ]


def _options(entry: Mapping[str, Any]) -> dict[str, Any]:
    options = {str(key).lower(): value for key, value in (entry.get("options") or {}).items()}
    options |= {key: entry[key] for key in ("type", "read_only") if entry.get(key)}
    # A value from env_var() is text here.
    if str(options.pop("read_only", "")).lower() in ("true", "1"):
        options["read_only"] = True
    return {key: value for key, value in options.items() if value is not None}


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return str(value)
    text = re.sub(r"""^(['"])(.*)\1$""", r"\2", str(value))  # dbt lets a value come quoted.
    return "'" + text.replace("'", "''") + "'"
