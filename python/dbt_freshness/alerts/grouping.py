"""Sorts the breaches and failures of the moment into incidents, by what has to be mended."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, timezone

from dbt_freshness.alerts.incidents import Incident, Kind
from dbt_freshness.alerts.situation import Situation, is_about_rows, is_unobserved, late_at
from dbt_freshness.warehouse import Row

_WARNINGS = ("warn", "unchecked", "never_built")
_NEVER_BUILT = "job:never_built"


@dataclass(frozen=True)
class Rules:
    on: set[str]  # the statuses that alert
    grace: timedelta  # how long a table may wait for its build, once what held it up is mended
    with_failures: bool = True  # whether a failure is told before it makes a table late


@dataclass
class _Group:
    kind: Kind
    breaches: list[Row] = field(default_factory=list)
    failures: list[Row] = field(default_factory=list)
    waiting_since: dict[str, str] = field(default_factory=dict)


def group(situation: Situation, known: Mapping[str, Incident], rules: Rules) -> dict[str, Incident]:
    """The open incidents by id. One that is `known` from the last round keeps its id."""
    sorter = _Sorter(situation, known, rules.grace)
    sorter.add_failures()
    by_root = defaultdict(list)
    for table in situation.tables.values():
        if table["status"] in rules.on:
            for row in situation.once_for_each_cause(table):
                by_root[_root(row)].append(row)
    for root, rows in sorted(by_root.items()):
        sorter.add_breaches(root, rows)
    return {
        id: _incident(id, found, situation, known.get(id), rules)
        for id, found in sorted(sorter.groups.items())
    }


class _Sorter:
    def __init__(
        self, situation: Situation, known: Mapping[str, Incident], grace: timedelta
    ) -> None:
        self.groups: dict[str, _Group] = {}
        self._situation, self._known, self._grace = situation, known, grace
        self._failure_of: dict[str, str] = {}
        # A table leaves those that were never built when it is late, as a moved one can be.
        self._ids = {
            (each.kind, root): each.id
            for each in known.values()
            for root in each.root_causes
            if each.id != _NEVER_BUILT
        }
        self._held_by = {
            fqn: each
            for each in known.values()
            if each.kind == "failure" or (each.kind, each.cause) == ("table", "source")
            for fqn in each.tables
        }

    def add_failures(self) -> None:
        """A run's new failures are one incident. One that is repeated stays where it is."""
        ids = {node: each.id for each in self._known.values() for node in each.failed_nodes}
        for failure in self._situation.failures:
            id = ids.setdefault(failure["failed_node"], f"failure:{failure['invocation_id']}")
            self._group(id, "failure").failures.append(failure)
            row = self._situation.row(failure["fqn"])
            if row["materialized"] != "view" or row["status"] in ("never_built", "missing"):
                self._failure_of.setdefault(failure["fqn"], id)

    def add_breaches(self, root: str, rows: list[Row]) -> None:
        others = []
        for row in rows:
            failure = self._failure_of.get(root) or self._failure_of.get(row["fqn"])
            if failure and _needs_a_build(row):
                self._group(failure, "failure").breaches.append(row)
            else:
                others.append(row)
        if others:
            self._group_of_root(root, others).breaches.extend(others)

    def _group_of_root(self, root: str, rows: list[Row]) -> _Group:
        root_row = self._situation.row(root)
        is_unseen = any(map(is_unobserved, [root_row, *rows]))
        is_unbuilt = all(map(_needs_a_build, rows)) and root_row.get("status") != "missing"
        own = self._ids.get(("table", root))
        if own or not (is_unseen or is_unbuilt) or is_about_rows(root_row):
            return self._group(own or root, "table")
        if job := self._ids.get(("job", root)):
            return self._group(job, "job")
        if is_unbuilt and (waiting := self._group_to_wait_in(root, rows)):
            return waiting
        # What one dbt invocation last built or observed is taken to be one job's.
        if root_row.get("status") == "never_built":
            return self._group(_NEVER_BUILT, "job")
        if invocation := root_row.get("last_invocation_id"):
            return self._group(f"job:{invocation}", "job")
        return self._group(root, "table")

    def _group_to_wait_in(self, root: str, rows: list[Row]) -> _Group | None:
        """When a source is back, the tables that it held up blame the pipeline until their next
        run. For a while that is the end of the old incident, and no new one."""
        earlier = next(filter(None, (self._held_by.get(row["fqn"]) for row in rows)), None)
        if not earlier:
            return None
        now = self._situation.now
        since = earlier.waiting_since.get(root, _iso(now))
        if now - datetime.fromisoformat(since) >= self._grace:
            return None
        found = self._group(earlier.id, earlier.kind)
        found.waiting_since[root] = since
        return found

    def _group(self, id: str, kind: Kind) -> _Group:
        return self.groups.setdefault(id, _Group(kind))


def _root(row: Row) -> str:
    return str(row["root_cause_fqn"] or row["fqn"])


def _needs_a_build(row: Row) -> bool:
    return row["status"] == "never_built" or (row["cause"] == "pipeline" and not is_about_rows(row))


def _incident(
    id: str, found: _Group, situation: Situation, before: Incident | None, rules: Rules
) -> Incident:
    unbuilt = {failure["fqn"] for failure in found.failures}
    starved = situation.starved_by(unbuilt)
    fqns = {row["fqn"] for row in found.breaches} | unbuilt | starved
    breaches = [row for row in found.breaches if _root(row) not in found.waiting_since]
    if before and not breaches and not found.failures:
        return replace(
            before, tables=sorted(fqns), waiting_since=found.waiting_since, is_silent=True
        )

    silenced, now = situation.silenced, situation.now
    heard = [
        row
        for row in breaches
        if not row.get("is_excused") and silenced.isdisjoint([row["fqn"], _root(row)])
    ]
    heard_failures = [
        row for row in found.failures if silenced.isdisjoint([row["fqn"], row["failed_fqn"]])
    ]
    # What is heard comes first, and so gives the incident its name.
    failures, rows = heard_failures + found.failures, heard + breaches
    roots = [row["failed_fqn"] for row in failures] or [_root(row) for row in rows]
    root_row, roots = situation.row(roots[0]), list(dict.fromkeys(roots))
    touched = [row for row in situation.exposures if row["fqn"] in fqns]
    involved = [*map(situation.row, {*roots, *fqns}), *touched]
    starts = [row["failed_at"] for row in failures] or [
        start for row in rows if (start := row["started_at"] or late_at(row)) and start < now
    ]
    age = root_row.get("data_age_seconds")
    return Incident(
        id=id,
        kind=found.kind,
        root_cause_fqn=roots[0],
        root_causes=roots,
        severity="warn" if all(row["status"] in _WARNINGS for row in heard) else "error",
        cause="pipeline" if failures else _first(rows, "cause"),
        owner=root_row.get("owner"),
        data_age_seconds=None if age is None else float(age),
        tables=sorted(fqns),
        exposures=sorted({row["exposure_name"] for row in touched}),
        owners=sorted({row["owner"] for row in involved if row.get("owner")}),
        problem=_first([row for row in rows if row["fqn"] == roots[0]] + rows, "problem"),
        since=_iso(min(starts)) if starts else None,
        failed_check=_first([root_row, *rows], "failed_check"),
        failed_nodes=sorted({row["failed_node"] for row in failures}),
        invocation_id=_first(failures, "invocation_id") or root_row.get("last_invocation_id"),
        late_at={
            fqn: _iso(moment) for fqn in sorted(starved) if (moment := late_at(situation.row(fqn)))
        },
        is_silent=not heard and not (heard_failures and rules.with_failures),
        waiting_since=found.waiting_since,
    )


def _first(rows: list[Row], column: str) -> str | None:
    return next((row[column] for row in rows if row.get(column)), None)


def _iso(moment: datetime) -> str:
    return moment.astimezone(timezone.utc).isoformat()
