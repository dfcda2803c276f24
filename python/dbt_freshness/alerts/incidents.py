"""Groups breaches by root cause, and compares them with what a channel has been told."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from dbt_freshness.warehouse import Row

Event = Literal["opened", "escalated", "recovered"]

_WARNINGS = ("warn", "unchecked", "never_built")


@dataclass
class Incident:
    root_cause_fqn: str
    severity: str  # warn or error
    cause: str | None
    owner: str | None  # of the root cause
    data_age_seconds: float | None  # of the root cause
    tables: list[str]
    exposures: list[str] = field(default_factory=list)
    owners: list[str] = field(default_factory=list)  # of all of the above
    problem: str | None = None  # with its remedy


def group(
    breaches: list[Row], tables: list[Row], exposures: list[Row], told: Mapping[str, Incident]
) -> dict[str, Incident]:
    """Incidents by root cause. `exposures` has a row for each exposure and table that it reads."""
    earlier_root = {fqn: root for root, incident in told.items() for fqn in incident.tables}
    earlier_root |= {root: root for root in told}
    by_root = defaultdict(list)
    for row in breaches:
        by_root[_root(row, earlier_root)].append(row)
    by_fqn = {row["fqn"]: row for row in tables}
    return {
        root: _incident(root, by_fqn.get(root, {}), rows, exposures)
        for root, rows in sorted(by_root.items())
    }


def _root(row: Row, earlier_root: Mapping[str, str]) -> str:
    root: str = row["root_cause_fqn"] or row["fqn"]
    if row["cause"] == "pipeline":
        # When a dead source is back, each table that it held up blames the pipeline until the next
        # run. That is the end of the old incident, and not a new one for every table.
        return earlier_root.get(row["fqn"]) or earlier_root.get(root) or root
    return root


def _incident(root: str, root_row: Row, rows: list[Row], exposures: list[Row]) -> Incident:
    fqns = {row["fqn"] for row in rows}
    touched = [row for row in exposures if row["fqn"] in fqns]
    return Incident(
        root_cause_fqn=root,
        severity="warn" if all(row["status"] in _WARNINGS for row in rows) else "error",
        cause=next((row["cause"] for row in rows if row["cause"]), None),
        owner=root_row.get("owner"),
        data_age_seconds=root_row.get("data_age_seconds") and float(root_row["data_age_seconds"]),
        tables=sorted(fqns),
        exposures=sorted({row["exposure_name"] for row in touched}),
        owners=sorted({row.get("owner") or "" for row in [root_row, *rows, *touched]} - {""}),
        problem=next((row["problem"] for row in rows if row.get("problem")), None),
    )


def changes(
    told: Mapping[str, Incident], now: Mapping[str, Incident], breaches: list[Row]
) -> Iterator[tuple[Event, Incident]]:
    for root, incident in now.items():
        if root not in told:
            yield "opened", incident
        elif (told[root].severity, incident.severity) == ("warn", "error"):
            yield "escalated", incident
    # A root cause that now blames a table further upstream has not recovered.
    for root in sorted(told.keys() - now.keys() - {row["fqn"] for row in breaches}):
        yield "recovered", told[root]
