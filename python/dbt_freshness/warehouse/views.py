"""Reads the package's views, where every verdict has already been made."""

from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import unquote

from dbt_freshness.errors import UsageError
from dbt_freshness.warehouse import Connection, Row, quote
from dbt_freshness.warehouse.names import split_name

# Worst first.
STATUSES = ("error", "missing", "empty", "never_built", "unchecked", "warn", "pass", "no_limit")
BREACHES = STATUSES[:5]
MEASURES = ("data_age", "freshness", "staleness", "ingestion_delay")


def listed(fqns: str | None) -> list[str]:
    """The items of `unknown_parents` or `rests_on`, where a name's own comma is written %2C."""
    return [unquote(item) for item in (fqns or "").split(",") if item]


@dataclass
class Views:
    connection: Connection
    schema: str
    database: str | None = None  # If it is not the one that dbt builds in.

    def relation(self, name: str) -> str:
        """The quoted name of one of the package's views or state tables."""
        return quote(self.database or self.connection.database, self.schema, name)

    def current(self) -> list[Row]:
        return self._worst_first("freshness_current", "fqn")

    def exposures(self) -> list[Row]:
        return self._worst_first("freshness_exposures", "exposure_name")

    def parents(self) -> defaultdict[str, set[str]]:
        """The stored tables whose age each table inherits."""
        parents = defaultdict(set)
        for edge in self._rows("freshness_state_edges"):
            if edge.get("valid_to") is None:
                parents[edge["fqn"]].add(edge["parent_fqn"])
        return parents

    def causes(self) -> list[Row]:
        """For each table, the root cause to look at first comes first."""
        rows = self._rows("freshness_causes")
        return sorted(rows, key=lambda r: (r["fqn"], not r["is_first"], r["root_cause_fqn"]))

    def tables_behind_exposures(self) -> list[Row]:
        """A row for each exposure and each table that it depends on, however indirectly.

        `freshness_hops` has the same parents, but only by reading the whole ledger.
        """
        parents, behind = self.parents(), []
        for exposure in self._rows("freshness_state_exposures", "exposure_name, owner, fqn"):
            fqns = nearest = {exposure["fqn"]}
            while nearest := {parent for fqn in nearest for parent in parents[fqn]} - fqns:
                fqns = fqns | nearest
            behind += [{**exposure, "fqn": fqn} for fqn in fqns]
        return behind

    def fqns_of_views(self) -> set[str]:
        """The models that store no rows. No public view says which those are."""
        declared = self._rows("freshness_state_declarations", "fqn, is_view")
        return {row["fqn"] for row in declared if row["is_view"]}

    def moves(self) -> dict[str, str]:
        """The present fqn of each table that has moved, by each name that it was the last to leave.

        A name that is in use again may be among them.
        """
        spans = [row for row in self._rows("freshness_state_moves") if row["fqn"] != row["old_fqn"]]
        spans.sort(key=lambda row: row["valid_to"])
        return {row["old_fqn"]: row["fqn"] for row in spans}

    def find(self, name: str, rows: list[Row]) -> Row | None:
        """The row of the table that a person means by `orders`, `RAW.Orders` or an fqn."""
        as_stored = self.connection.stored_name(name)
        exact = [row for row in rows if f".{row['fqn']}".endswith(f".{as_stored}")]
        ending = "." + ".".join(split_name(name)) if not exact else ""
        fold = str.lower if self.connection.ignores_case else str
        found = exact or [row for row in rows if fold(f".{row['fqn']}").endswith(fold(ending))]
        if len(found) > 1:
            choices = ", ".join(row["fqn"] for row in found)
            raise UsageError(f"{name!r} fits several tables: {choices}. Name its schema too.")
        return found[0] if found else None

    def table(self, name: str, current: list[Row] | None = None) -> Row:
        """As `find`, for a table that must be in `freshness_current`."""
        if row := self.find(name, current or self.current()):
            return row
        raise UsageError(f"No table is called {name!r}. `dbt-freshness status` lists them all.")

    def _rows(self, name: str, columns: str = "*") -> list[Row]:
        return self.connection.query(f"select {columns} from {self.relation(name)}")

    def _worst_first(self, view: str, name_column: str) -> list[Row]:
        rows = self._rows(view)
        return sorted(rows, key=lambda row: (STATUSES.index(row["status"]), row[name_column]))
