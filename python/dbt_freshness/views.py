"""Reads the package's views, where every verdict has already been made."""

from dataclasses import dataclass

from dbt_freshness.errors import UsageError
from dbt_freshness.names import split_name
from dbt_freshness.warehouse import Connection, Row, quote

# Worst first.
STATUSES = ("error", "missing", "empty", "never_built", "unchecked", "warn", "pass", "no_limit")
BREACHES = STATUSES[:5]


@dataclass
class Views:
    connection: Connection
    schema: str

    def relation(self, name: str) -> str:
        """The quoted name of one of the package's views or state tables."""
        return quote(self.connection.database, self.schema, name)

    def current(self) -> list[Row]:
        return self._worst_first("freshness_current", "fqn")

    def exposures(self) -> list[Row]:
        return self._worst_first("freshness_exposures", "exposure_name")

    def find(self, name: str, rows: list[Row]) -> Row | None:
        """The row of the table that a person means by `orders`, `RAW.Orders` or an fqn."""
        exact = [row for row in rows if f".{row['fqn']}".endswith(f".{name}")]
        ending = "." + ".".join(split_name(name)) if not exact else ""
        fold = str.lower if self.connection.ignores_case else str
        found = exact or [row for row in rows if fold(f".{row['fqn']}").endswith(fold(ending))]
        if len(found) > 1:
            choices = ", ".join(row["fqn"] for row in found)
            raise UsageError(f"{name!r} fits several tables: {choices}. Name its schema too.")
        return found[0] if found else None

    def _worst_first(self, view: str, name_column: str) -> list[Row]:
        rows = self.connection.query(f"select * from {self.relation(view)}")
        return sorted(rows, key=lambda row: (STATUSES.index(row["status"]), row[name_column]))
