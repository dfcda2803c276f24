"""All that one round of alerting reads, once for every channel."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import Views


@dataclass
class Situation:
    tables: dict[str, Row]  # freshness_current, by fqn
    failures: list[Row] = field(default_factory=list)  # for each unbuilt table and node at fault
    parents: dict[str, set[str]] = field(default_factory=dict)
    exposures: list[Row] = field(default_factory=list)  # for each exposure and table behind it
    silenced: set[str] = field(default_factory=set)  # muted, or excused by a note
    causes: list[Row] = field(default_factory=list)  # freshness_causes

    @classmethod
    def read(cls, views: Views, muted: Iterable[str]) -> "Situation":
        tables = {row["fqn"]: row for row in views.current()}
        failures = views.connection.query(
            f"select * from {views.relation('freshness_state_failures')}"
            " where ended_at is null order by failed_at, failed_node, fqn"
        )
        excused = views.connection.query(
            f"select fqn from {views.relation('freshness_notes')}"
            " where state = 'active' and excuses"
        )
        return cls(
            tables,
            [row for row in failures if row["fqn"] in tables],
            views.parents(),
            views.tables_behind_exposures(),
            {*muted, *(row["fqn"] for row in excused)},
            views.causes() if any(row["cause"] for row in tables.values()) else [],
        )

    @cached_property
    def now(self) -> datetime:
        """The views' clock."""
        moment: datetime = next(iter(self.tables.values()))["checked_at"]
        return moment

    def row(self, fqn: str) -> Row:
        """Empty for a table that is not listed, such as a deferred or a deleted one."""
        return self.tables.get(fqn, {})

    def once_for_each_cause(self, row: Row) -> list[Row]:
        """A late table's row for each thing that holds it up, with that one's `started_at`."""
        causes = dict(self._causes_of[row["fqn"]]) if row["cause"] else {}
        first = causes.pop(row["root_cause_fqn"], {})
        # Its `problem` is about the first cause.
        further = [row | cause | {"problem": None} for cause in causes.values()]
        return [row | {"started_at": first.get("started_at")}, *further]

    def starved_by(self, unbuilt: Iterable[str]) -> set[str]:
        """The tables that get no new data while these are not built. A view needs no build."""
        found = nearest = {fqn for fqn in unbuilt if self.row(fqn).get("materialized") != "view"}
        while nearest := {child for fqn in nearest for child in self._children[fqn]} - found:
            found = found | nearest
        return found & self.tables.keys()

    @cached_property
    def _causes_of(self) -> defaultdict[str, dict[str, Row]]:
        causes: defaultdict[str, dict[str, Row]] = defaultdict(dict)
        for row in self.causes:
            causes[row["fqn"]][row["root_cause_fqn"]] = row
        return causes

    @cached_property
    def _children(self) -> defaultdict[str, set[str]]:
        children = defaultdict(set)
        for fqn, parents in self.parents.items():
            for parent in parents:
                children[parent].add(fqn)
        return children


def late_at(row: Row) -> datetime | None:
    """When the table's first limit runs out, or did."""
    return min(filter(None, [row.get("warn_at"), row.get("error_at")]), default=None)


def is_unobserved(row: Row) -> bool:
    return row.get("status") == "unchecked" and "not been observed lately" in (row["problem"] or "")


def is_about_rows(row: Row) -> bool:
    """Whether the check that failed is about the rows that the table holds, and not their age."""
    check = row.get("failed_check") or ""
    return row.get("status") == "empty" or check.startswith(("group:", "partition:", "ingestion"))
