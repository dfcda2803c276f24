"""What a message says: what broke, since when, what to do, and what it holds up."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timezone

from dateutil import tz

from dbt_freshness.alerts.incidents import Event, Incident
from dbt_freshness.alerts.situation import Situation, is_about_rows, is_unobserved, late_at
from dbt_freshness.console.durations import format_duration
from dbt_freshness.console.output import counted
from dbt_freshness.warehouse import Row

_NAMES_SHOWN = 10
_NOT_SENT = ("is_told", "is_silent", "waiting_since")
_MEASURES = {
    "data_age": "data age",
    "freshness": "freshness",
    "staleness": "staleness",
    "ingestion_delay": "ingestion delay",
}


@dataclass(frozen=True)
class Message:
    event: Event
    incident: Incident
    text: str  # Its first line can stand alone, as a subject.

    def as_json(self) -> dict[str, object]:
        fields = {key: each for key, each in asdict(self.incident).items() if key not in _NOT_SENT}
        return {"event": self.event, **fields, "text": self.text}


def compose(event: Event, incident: Incident, situation: Situation) -> Message:
    writer = _Writer(incident, situation)
    if event == "closed":
        lines = writer.closing()
    elif event == "recovered":
        lines = writer.recovery()
    else:
        lines = writer.alarm(is_escalation=event == "escalated")
    return Message(event, incident, "\n".join(filter(None, lines)))


class _Writer:
    def __init__(self, incident: Incident, situation: Situation) -> None:
        self._incident, self._situation = incident, situation
        self._root, self._row = incident.root_cause_fqn, situation.row(incident.root_cause_fqn)
        any_row = next(iter(situation.tables.values()), {})
        self._zone = tz.gettz(any_row.get("reporting_timezone") or "UTC") or timezone.utc

    def alarm(self, is_escalation: bool) -> list[str]:
        incident = self._incident
        level = incident.severity.upper()
        if incident.kind == "failure":
            failed, *details = self._failure()
            level, headline = (
                (level, f"{failed} failed.") if is_escalation else ("FAILED", f"{failed}.")
            )
        elif incident.kind == "job" and len(incident.root_causes) > 1:
            headline, *details = self._job()
        else:
            headline, *details = self._table()
        owners = {self._situation.row(fqn).get("owner") or "" for fqn in incident.root_causes}
        return [
            f"{'ESCALATED TO ' if is_escalation else ''}{level}: {headline}",
            *details,
            _affected("table", incident.tables),
            _affected("exposure", incident.exposures),
            _labelled("Owner", sorted(owners - {""})),
        ]

    def recovery(self) -> list[str]:
        incident, row = self._incident, self._situation.row
        if incident.kind == "failure":
            headline = f"the failure of {_listed(incident.failed_nodes)} is over."
        elif in_order := [fqn for fqn in incident.root_causes if row(fqn).get("status") == "pass"]:
            headline = f"{subject(in_order)} in order again."
        else:
            headline = f"no alert is left for {_listed(incident.root_causes)}."
        troubled = [
            f"{fqn} ({row(fqn)['status']})"
            for fqn in incident.tables
            if row(fqn).get("status") not in (None, "pass", "no_limit")
        ]
        return [
            f"RECOVERED: {headline}",
            _labelled("Still not in order", troubled),
            _labelled("No longer in the project", [fqn for fqn in incident.tables if not row(fqn)]),
        ]

    def closing(self) -> list[str]:
        incident = self._incident
        gone = [fqn for fqn in incident.tables if not self._situation.row(fqn)]
        unlimited = [] if incident.kind == "failure" else sorted({*incident.tables} - {*gone})
        gone = gone or ([] if unlimited else incident.root_causes)
        facts = [f"{subject(gone)} no longer in the project"] if gone else []
        facts += [f"{subject(unlimited)} no longer limited"] if unlimited else []
        return [f"CLOSED: {', and '.join(facts)}.", "This is no recovery: nothing was mended."]

    def _failure(self) -> list[str]:
        incident, now = self._incident, self._situation.now
        failures = [
            row for row in self._situation.failures if row["failed_node"] in incident.failed_nodes
        ]
        moments = sorted((datetime.fromisoformat(at), fqn) for fqn, at in incident.late_at.items())
        coming = [f"{fqn} at {self._time(at)}" for at, fqn in moments if at >= now]
        return [
            _listed(sorted(set(map(_what_failed, failures)))),
            f"Failing since {self._time(incident.since)}.",
            f"To do: read dbt's log of the invocation {incident.invocation_id}, mend it, and run "
            "the job again.",
            _labelled("Not built", sorted({row["fqn"] for row in failures})),
            _labelled("Late already", [fqn for at, fqn in moments if at < now]),
            _labelled("Will be late", coming),
        ]

    def _job(self) -> list[str]:
        incident = self._incident
        rows = [self._situation.row(fqn) for fqn in incident.root_causes]
        names = _labelled("Look first at", incident.root_causes)
        if all(row.get("status") == "never_built" for row in rows):
            headline = f"{counted(len(rows), 'table')} have never been built or loaded."
            return [headline, "To do: add them to a job, and check the post-hook.", names]
        sources = [row for row in rows if row.get("resource_type") == "source"]
        last_run = max(filter(None, map(_last_run_at, rows)), default=None)
        work = [
            f"{verb} {counted(count, noun)}"
            for verb, count, noun in [
                ("built", len(rows) - len(sources), "table"),
                ("observed", len(sources), "source"),
            ]
            if count
        ]
        return [
            f"a job is overdue. It last {' and '.join(work)} at {self._time(last_run)}.",
            self._since("Overdue"),
            "To do: check that the job is still scheduled, and run it. Its last invocation was "
            f"{incident.invocation_id}.",
            names,
        ]

    def _table(self) -> list[str]:
        incident, row = self._incident, self._row
        status, check = row.get("status"), incident.failed_check or ""
        problem = f"Problem: {incident.problem}" if incident.problem else ""
        if status == "missing":
            to_do = "To do: build it again, or remove its model."
            return [f"{self._root} is missing: its table has been dropped.", to_do]
        if status == "never_built":
            to_do = "To do: add it to a job, and check the post-hook."
            return [f"{self._root} has never been built or loaded.", problem, to_do]
        if status == "empty":
            where = "its loader" if incident.cause == "source" else "its SQL and its inputs"
            to_do = f"To do: check {where}. If that is right, set `freshness_may_be_empty: true`."
            return [f"{self._root} is empty.", self._last_load(), problem, to_do]
        if check.startswith(("group:", "partition:")):
            part, _, name = check.partition(":")
            to_do = f"To do: find the {part} in `freshness_{part}s`, and load what it lacks."
            return [f"{self._root} fails the {part} check {name}.", self._since(), problem, to_do]

        age = format_duration(incident.data_age_seconds)
        if incident.cause is None or is_unobserved(row):
            to_do = "" if problem else f"To do: see `dbt-freshness status {self._root}`."
            return [f"{self._root} cannot be checked.", problem, to_do]
        headline = f"{self._root} is {age} old." if age and check in ("", "data_age") else ""
        since = " ".join(filter(None, [self._since(), self._limit()]))
        why, to_do = self._cause()
        return [headline or f"{self._root} is late.", since, why, problem, f"To do: {to_do}"]

    def _cause(self) -> tuple[str, str]:
        """Only what the views show: that data has landed is said of a parent that is fresher."""
        row, situation = self._row, self._situation
        if is_about_rows(row):
            return "Its rows arrive too long after their events.", "check its loader or its job."
        if self._incident.cause == "source":
            seen = row.get("last_observed_at")
            why = f"The data had not landed when it was observed at {self._time(seen)}."
            return why if seen else "The data has not landed.", "ask its publisher or its loader."
        parents = sorted(situation.parents.get(self._root, ()))
        fresher = [
            fqn
            for fqn in parents
            if row.get("fresh_at")
            and (situation.row(fqn).get("fresh_at") or row["fresh_at"]) > row["fresh_at"]
        ]
        why = "The pipeline is at fault."
        if fresher:
            why = f"The pipeline is at fault: newer data has landed in {_listed(fresher)}."
        elif not parents and row.get("basis") in ("static", "job_start"):
            why = "The pipeline is at fault: this table is as old as its last build."
        loaded_at, limit_at = row.get("last_loaded_at"), late_at(row)
        if row.get("basis") == "ingestion_time" and loaded_at and limit_at and loaded_at > limit_at:
            return f"{why} {self._last_load()}", "check why its builds add no newer rows."
        return f"{why} {self._last_load()}".strip(), "check that its job is scheduled, and run it."

    def _limit(self) -> str:
        row = self._row
        check, level = row.get("failed_check"), row.get("status")
        if check == "schedule":
            return f"Its schedule wanted data by {self._time(row['next_due_at'])}."
        if check not in _MEASURES:
            return ""
        limit = row[f"{check}_{level}_after_seconds".removeprefix("data_age_")]
        value = format_duration(row[f"{check}_seconds"])
        return f"Its {_MEASURES[check]} is {value}, and the limit is {format_duration(limit)}."

    def _since(self, word: str = "Late") -> str:
        since = self._incident.since
        return f"{word} since {self._time(since)}." if since else ""

    def _last_load(self) -> str:
        at = self._row.get("last_loaded_at")
        verb = "loaded" if self._row.get("resource_type") in ("source", "external") else "built"
        return f"It was last {verb} at {self._time(at)}." if at else ""

    def _time(self, moment: datetime | str | None) -> str:
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        return f"{moment.astimezone(self._zone):%Y-%m-%d %H:%M %Z}" if moment else "an unknown time"


def _what_failed(failure: Row) -> str:
    """A test's id may end with a hash, and a unit test's has its model before its name."""
    kind, _, *names = failure["failed_node"].split(".")
    test = {"test": f"test {names[0]} on", "unit_test": f"unit test {names[-1]} of"}.get(kind)
    return f"the {test or 'build of'} {failure['failed_fqn']}"


def _last_run_at(row: Row) -> datetime | None:
    return row.get("last_observed_at" if row.get("resource_type") == "source" else "last_loaded_at")


def subject(names: Sequence[str]) -> str:
    return f"{_listed(names)} {'is' if len(names) == 1 else 'are'}"


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def _labelled(label: str, names: Sequence[str]) -> str:
    return f"{label}: {_listed(names)}" if names else ""


def _affected(noun: str, names: Sequence[str]) -> str:
    return _labelled(f"{counted(len(names), noun)} affected", names)
