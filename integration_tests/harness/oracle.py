"""The verdict rules in slow, plain Python: what is a table's status at one moment?

It follows the manual and shares no method with the SQL. Each question scans the rows afresh.
"""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

BREACHES = ("warn", "error", "empty")
LONG_AGO = datetime(1900, 1, 1, tzinfo=ZoneInfo("UTC"))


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

    def deadlines_of_times(self, level, event_at, ingested_at):
        if (level, "freshness") in self.after and event_at:
            yield event_at + self.after[level, "freshness"]
        limit = self.after.get((level, "ingestion_delay"))
        if limit and event_at and ingested_at and ingested_at - event_at > limit:
            yield LONG_AGO


@dataclass
class Row:
    kind: str
    at: datetime
    fresh_at: datetime | None
    is_empty: bool = False
    problem: str | None = None
    is_append_only: bool = False
    observed_since: datetime | None = None
    event_at: datetime | None = None
    ingested_at: datetime | None = None
    is_unknown: bool = False  # fresh_at is then only the latest that it can be


@dataclass
class Table:
    name: str
    kind: str  # observed, loader, table or view
    parents: list
    limits: list  # (since, Limits); the first holds for all history
    propagate: list = field(default_factory=lambda: [(LONG_AGO, "always")])  # (since, setting)
    rows: list = field(default_factory=list)
    move: str | None = None  # alias or rename; no verdict depends on it

    @property
    def depth(self):
        return max((parent.depth + 1 for parent in self.parents), default=0)

    def limits_at(self, moment):
        promised = [limits for _, limits in self.limits]
        in_force = [limits for since, limits in self.limits if since <= moment]
        first = next((limits for limits in promised if limits), Limits())
        return in_force[-1] if any(in_force) else first

    def inputs(self, moment):
        """Each stored parent that can age this table, and whether only when it is late."""
        for parent in self.parents:
            propagate = [setting for since, setting in parent.propagate if since <= moment][-1]
            promised = [limits for since, limits in parent.limits if since <= moment][-1]
            if parent.kind == "view":
                yield from parent.inputs(moment)
            elif propagate == "always" or (propagate == "when_late" and promised):
                yield parent, propagate == "when_late"

    def ancestors(self, moment, is_gated=False):
        for parent, gated in self.inputs(moment):
            yield parent, is_gated or gated
            yield from parent.ancestors(moment, is_gated or gated)


@dataclass
class Note:
    number: int
    names: list
    start: datetime
    end: datetime
    excuses: bool
    written_at: datetime
    withdrawn_at: datetime | None = None


@dataclass
class State:
    fresh_at: datetime | None
    loaded_at: datetime | None
    known_until: datetime | None = None  # None: known without looking
    is_empty: bool = False
    is_unreadable: bool = False
    is_unknown: bool = False
    event_at: datetime | None = None
    ingested_at: datetime | None = None
    times_known_until: datetime | None = None
    undated: tuple = ()  # a view's parents that cannot be dated, in the order of their fqns
    rests_on: str | None = None  # the observed source that a view is as old as


def own_state(table, moment, now):
    rows = [row for row in table.rows if row.at <= now]
    past = [row for row in rows if row.at <= moment]
    if not past:
        return None
    last = past[-1]
    seen = State(
        last.fresh_at,
        last.at,
        is_empty=last.is_empty,
        is_unreadable=bool(last.problem),
        is_unknown=last.is_unknown,
        event_at=last.event_at,
        ingested_at=last.ingested_at,
    )
    if table.kind != "observed":
        dated = [row.fresh_at for row in past if row.fresh_at]
        return replace(seen, fresh_at=dated[-1] if dated else None)

    known_until = last.at
    for later in rows[len(past) : len(past) + 1]:
        has_new_event = later.event_at and last.event_at and later.event_at > last.event_at
        is_unchanged = later.fresh_at == last.fresh_at and not has_new_event
        if not later.problem and (later.is_append_only or is_unchanged):
            known_until = later.at
    if last.problem:
        known_until = LONG_AGO
    return replace(
        seen, loaded_at=last.ingested_at, known_until=known_until, times_known_until=known_until
    )


def is_late(limits, its, moment):
    return any(any(broken(limits, level, its, moment)) for level in ("warn", "error"))


def state(table, moment, now):
    own = own_state(table, moment, now)
    if table.kind != "view" or not own:
        return own
    counted, undated = [], []
    # Models are in the schema `analytics`, which sorts before the sources' `raw`.
    inputs = sorted(table.inputs(moment), key=lambda each: (not each[0].parents, each[0].name))
    for parent, is_gated in inputs:
        its = own_state(parent, moment, now) or State(None, None)
        if its.is_unknown or not its.fresh_at:
            undated.append(parent.name)
        if not is_gated or is_late(parent.limits_at(moment), its, moment):
            counted.append(replace(its, rests_on=parent.name if its.known_until else None))
    dated = [its for its in counted if its.fresh_at]
    loaded_at = max((its.loaded_at for its in counted if its.loaded_at), default=own.loaded_at)
    if not dated and not undated:
        return replace(own, loaded_at=loaded_at)
    # Of two that are equally old, the one that is known for longer speaks.
    oldest = min(
        dated,
        key=lambda its: (its.fresh_at, now - (its.known_until or now + timedelta(1))),
        default=State(None, None),
    )
    return replace(
        own,
        fresh_at=oldest.fresh_at,
        loaded_at=loaded_at,
        known_until=oldest.known_until,
        is_unknown=bool(undated),
        undated=tuple(undated),
        rests_on=oldest.rests_on,
    )


def broken(limits, level, its, moment):
    """Whether a limit is certainly broken, and whether one has run out unobserved."""
    is_certain = is_unseen = False
    for deadlines, known_until in (
        (limits.deadlines(level, its.fresh_at, its.loaded_at), its.known_until),
        (limits.deadlines_of_times(level, its.event_at, its.ingested_at), its.times_known_until),
    ):
        passed = [at for at in deadlines if at < moment]
        if passed and (known_until is None or min(passed) < known_until):
            is_certain = True
        elif passed:
            is_unseen = True
    return is_certain, is_unseen


def status(limits, its, moment):
    error, error_unseen = broken(limits, "error", its, moment)
    warn, warn_unseen = broken(limits, "warn", its, moment)
    measures = {measure for _, measure in limits.after} | {"data_age" if limits.schedule else ""}
    needed = {
        "data_age": its.fresh_at,
        "staleness": its.loaded_at,
        "freshness": its.event_at,
        "ingestion_delay": its.event_at and its.ingested_at,
    }
    lacks_time = any(measure in measures and not time for measure, time in needed.items())
    if its.is_empty and limits:
        return "empty"
    if error:
        return "error"
    if warn and not error_unseen:
        return "warn"
    if error_unseen or warn_unseen or its.is_unreadable or lacks_time:
        return "unchecked"
    if its.is_unknown and "data_age" in measures:
        return "unchecked"
    return "pass" if limits else "no_limit"


def root_cause(table, verdict, moment, now):
    limits, suspects = table.limits_at(moment), []
    for ancestor, is_gated in table.ancestors(moment):
        its = own_state(ancestor, moment, now)
        if not its or (is_gated and not its.fresh_at):
            continue
        if is_gated and its.fresh_at != state(table, moment, now).fresh_at:
            continue
        lenient = None
        if its.known_until and its.fresh_at and not its.is_unreadable:
            lenient = its.known_until + (its.known_until - its.fresh_at)
        judged = replace(
            its,
            loaded_at=its.loaded_at if table.kind == "view" else None,
            known_until=lenient,
            event_at=its.event_at or its.fresh_at,
            times_known_until=None if its.is_unreadable else its.times_known_until,
        )
        levels = {"error": ["error"], "warn": ["warn", "error"], "empty": []}[verdict]
        if any(broken(limits, level, judged, moment)[0] for level in levels) or (
            verdict == "empty" and its.is_empty
        ):
            suspects.append((ancestor.depth, its.fresh_at or now, ancestor.name, ancestor))
    return min(suspects)[-1] if suspects else table


def held_up_by(table, its, found, moment):
    """The table to mend or to observe, where one that is not in breach lacks an age or a check."""
    if its.undated:
        return its.undated[0]
    if found != "unchecked":
        return None
    if its.fresh_at and not its.is_unknown:
        return its.rests_on
    propagate = [setting for since, setting in table.propagate if since <= moment][-1]
    return table.name if table.limits_at(moment) or propagate != "never" else None


def verdict(table, moment, now):
    """(status, cause, root cause's name), or None before the table's first row."""
    its = state(table, moment, now)
    if not its:
        return None
    found = status(table.limits_at(moment), its, moment)
    if found not in BREACHES:
        return found, None, None if found == "pass" else held_up_by(table, its, found, moment)
    root = root_cause(table, found, moment, now)
    return found, "pipeline" if root.parents else "source", root.name


def notes_on(table, its_verdict, moment, notes):
    """Those of the notes that hold at a moment, for the table or for its root cause."""
    names = {table.name, its_verdict[2]}
    return [note for note in notes if note.start <= moment < note.end and names & set(note.names)]


def is_excused(table, its_verdict, moment, notes):
    is_breach = its_verdict[0] in BREACHES and bool(table.limits_at(moment))
    return is_breach and any(note.excuses for note in notes_on(table, its_verdict, moment, notes))


def timeline(table, now, zone, notes=()):
    """(start, end, verdict) between all the moments at which anything could change."""
    lineage = [table]
    for each in lineage:
        lineage += [parent for parent in each.parents if not any(parent is t for t in lineage)]
    rows = {(row.at, row.fresh_at, row.event_at) for each in lineage for row in each.rows}
    moments = {now, *(at for at, *_ in rows)}
    moments.update(since for each in lineage for since, _ in each.limits + each.propagate)
    moments.update(moment for note in notes for moment in (note.start, note.end))
    gates = [each for each in lineage if "when_late" in dict(each.propagate).values()]
    for limits in [its for each in [table, *gates] for _, its in each.limits]:
        for at, fresh_at, event_at in rows:
            for level in ("warn", "error"):
                moments.update(limits.deadlines(level, fresh_at, at))
                moments.update(limits.deadlines(level, None, fresh_at))
                moments.update(limits.deadlines_of_times(level, event_at or fresh_at, None))
    first = min((row.at for row in table.rows), default=now)
    for days in range((now - first).days + 3):
        midnight = datetime.combine(first.date() + timedelta(days), time(), zone)
        moments.add(midnight.astimezone(now.tzinfo))
    cuts = sorted(moment for moment in moments if first <= moment <= now)
    return [(a, b, verdict(table, a + (b - a) / 2, now)) for a, b in pairwise(cuts)]
