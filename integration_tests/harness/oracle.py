"""The verdict rules in slow, plain Python: what is a table's status at one moment?

It follows the manual and shares no method with the SQL. Each question scans the rows afresh.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

BREACHES = ("warn", "error", "empty")


@dataclass(frozen=True)
class Schedule:
    weekdays: tuple
    month_days: tuple
    times: tuple
    zone: str
    max_age: timedelta
    grace: timedelta
    excepted: tuple

    def due_times(self, first: date, last: date):
        for day in (first + timedelta(days) for days in range((last - first).days + 1)):
            is_last = (day + timedelta(1)).day == 1
            is_due = day.weekday() in self.weekdays or day.day in self.month_days
            if (is_due or (is_last and -1 in self.month_days)) and day not in self.excepted:
                for at in self.times:
                    yield datetime.combine(day, at, ZoneInfo(self.zone)).astimezone(ZoneInfo("UTC"))


@dataclass
class Limits:
    after: dict = field(default_factory=dict)  # (level, measure) to timedelta
    schedule: Schedule | None = None

    def __bool__(self):
        return bool(self.after or self.schedule)

    def deadlines(self, level, fresh_at, loaded_at):
        for measure, since in (("data_age", fresh_at), ("staleness", loaded_at)):
            if (level, measure) in self.after and since:
                yield since + self.after[level, measure]
        if self.schedule and fresh_at:
            days = fresh_at.date() - timedelta(1), fresh_at.date() + timedelta(45)
            needs = self.schedule.max_age
            unmet = next(due for due in self.schedule.due_times(*days) if fresh_at <= due - needs)
            yield unmet + (self.schedule.grace if level == "error" else timedelta())


@dataclass
class Row:
    kind: str
    at: datetime
    fresh_at: datetime | None
    is_empty: bool = False
    problem: str | None = None
    is_append_only: bool = False
    observed_since: datetime | None = None


@dataclass
class Table:
    name: str
    kind: str  # observed, loader, table or view
    parents: list
    limits: list  # (since, Limits); the first holds for all history
    propagate: str = "always"
    rows: list = field(default_factory=list)

    @property
    def depth(self):
        return max((parent.depth + 1 for parent in self.parents), default=0)

    def limits_at(self, moment):
        promised = [limits for _, limits in self.limits]
        in_force = [limits for since, limits in self.limits if since <= moment]
        first = next((limits for limits in promised if limits), Limits())
        return in_force[-1] if any(in_force) else first

    def inputs(self):
        """Each stored parent that can age this table, and whether only when it is late."""
        for parent in self.parents:
            if parent.kind == "view":
                yield from parent.inputs()
            elif parent.propagate != "never":
                yield parent, parent.propagate == "when_late"

    def ancestors(self, is_gated=False):
        for parent, gated in self.inputs():
            yield parent, is_gated or gated
            yield from parent.ancestors(is_gated or gated)


@dataclass
class State:
    fresh_at: datetime | None
    loaded_at: datetime | None
    known_until: datetime | None = None  # None: known without looking
    is_empty: bool = False
    is_unreadable: bool = False


def own_state(table, moment, now):
    rows = sorted((row for row in table.rows if row.at <= now), key=lambda row: row.at)
    past = [row for row in rows if row.at <= moment]
    if not past:
        return None
    last = past[-1]
    if table.kind != "observed":
        dated = [row.fresh_at for row in past if row.fresh_at]
        return State(dated[-1] if dated else None, last.at, is_empty=last.is_empty)

    known_until = last.at
    for later in rows[len(past) : len(past) + 1]:
        if not later.problem and (later.is_append_only or later.fresh_at == last.fresh_at):
            known_until = later.at
    if last.problem:
        known_until = moment - timedelta(days=9999)
    loaded_at = None if last.is_empty else last.fresh_at
    return State(last.fresh_at, loaded_at, known_until, last.is_empty, bool(last.problem))


def state(table, moment, now):
    own = own_state(table, moment, now)
    if table.kind != "view" or not own:
        return own
    counted = []
    for parent, is_gated in table.inputs():
        its = own_state(parent, moment, now)
        if its and its.fresh_at:
            gate = parent.limits[-1][1]
            run_out = [
                deadline
                for level in ("warn", "error")
                for deadline in gate.deadlines(level, its.fresh_at, its.loaded_at)
            ]
            if not is_gated or any(deadline < moment for deadline in run_out):
                counted.append(its)
    if not counted:
        return own
    oldest = min(counted, key=lambda its: its.fresh_at)
    loads = [its.loaded_at for its in counted if its.loaded_at]
    return State(oldest.fresh_at, max(loads, default=own.loaded_at), oldest.known_until)


def broken(limits, level, its, moment):
    """Whether a limit is certainly broken, and whether one has run out unobserved."""
    passed = [at for at in limits.deadlines(level, its.fresh_at, its.loaded_at) if at < moment]
    is_certain = bool(passed) and (its.known_until is None or min(passed) < its.known_until)
    return is_certain, bool(passed) and not is_certain


def status(limits, its, moment):
    error, error_unseen = broken(limits, "error", its, moment)
    warn, warn_unseen = broken(limits, "warn", its, moment)
    measures = {measure for _, measure in limits.after}
    lacks_age = not its.fresh_at and ("data_age" in measures or limits.schedule)
    lacks_load = not its.loaded_at and "staleness" in measures
    if its.is_empty:
        return "empty"
    if error:
        return "error"
    if error_unseen or warn_unseen or its.is_unreadable or lacks_age or lacks_load:
        return "unchecked"
    return "warn" if warn else "pass" if limits else "no_limit"


def root_cause(table, verdict, moment, now):
    limits, suspects = table.limits_at(moment), []
    for ancestor, is_gated in table.ancestors():
        its = own_state(ancestor, moment, now)
        if not its or (is_gated and its.fresh_at != state(table, moment, now).fresh_at):
            continue
        lenient = None
        if its.known_until and its.fresh_at and not its.is_unreadable:
            lenient = its.known_until + (its.known_until - its.fresh_at)
        judged = State(its.fresh_at, its.loaded_at if table.kind == "view" else None, lenient)
        levels = {"error": ["error"], "warn": ["warn", "error"], "empty": []}[verdict]
        if any(broken(limits, level, judged, moment)[0] for level in levels) or (
            verdict == "empty" and its.is_empty
        ):
            suspects.append((ancestor.depth, its.fresh_at, ancestor.name, ancestor))
    return min(suspects)[-1] if suspects else table


def verdict(table, moment, now):
    """(status, cause, root cause's name), or None before the table's first row."""
    its = state(table, moment, now)
    if not its:
        return None
    found = status(table.limits_at(moment), its, moment)
    if found not in BREACHES:
        return found, None, None
    root = root_cause(table, found, moment, now)
    return found, "pipeline" if root.parents else "source", root.name


def timeline(table, now, zone):
    """(start, end, verdict) between all the moments at which anything could change."""
    lineage = [table, *(ancestor for ancestor, _ in table.ancestors())]
    rows = {(row.at, row.fresh_at) for each in lineage for row in each.rows}
    moments = {now, *(at for at, _ in rows), *(since for since, _ in table.limits)}
    for limits in [its for each in lineage for _, its in each.limits]:
        for at, fresh_at in rows:
            for level in ("warn", "error"):
                moments.update(limits.deadlines(level, fresh_at, at))
                moments.update(limits.deadlines(level, None, fresh_at))
    first = min((row.at for row in table.rows), default=now)
    for days in range((now - first).days + 3):
        midnight = datetime.combine(first.date() + timedelta(days), time(), zone)
        moments.add(midnight.astimezone(now.tzinfo))
    cuts = sorted(moment for moment in moments if first <= moment <= now)
    return [(a, b, verdict(table, a + (b - a) / 2, now)) for a, b in pairwise(cuts)]
