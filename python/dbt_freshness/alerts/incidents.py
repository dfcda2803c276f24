"""An incident: one cause with all that it holds up, and when a channel must hear of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from dbt_freshness.alerts.situation import Situation

Event = Literal["opened", "escalated", "recovered", "closed"]
Kind = Literal["table", "job", "failure"]

ENDINGS = ("recovered", "closed")


@dataclass
class Incident:
    """As a webhook gets it and as it is stored, so times are ISO text."""

    id: str
    root_cause_fqn: str
    severity: str  # warn or error
    cause: str | None
    owner: str | None  # of the root cause
    data_age_seconds: float | None  # of the root cause
    tables: list[str]
    exposures: list[str] = field(default_factory=list)
    owners: list[str] = field(default_factory=list)  # of all of the above
    problem: str | None = None  # with its remedy
    kind: Kind = "table"
    root_causes: list[str] = field(default_factory=list)  # a job or a failed run can have several
    since: str | None = None
    failed_check: str | None = None
    failed_nodes: list[str] = field(default_factory=list)
    invocation_id: str | None = None
    late_at: dict[str, str] = field(default_factory=dict)  # of the tables that a failure starves

    # Kept for the next round, and not sent.
    is_told: bool = False
    is_silent: bool = False
    waiting_since: dict[str, str] = field(default_factory=dict)  # tables that lack only a build

    def __post_init__(self) -> None:
        self.root_causes = self.root_causes or [self.root_cause_fqn]

    def renamed(self, moves: Mapping[str, str]) -> "Incident":
        def present(fqn: str) -> str:
            return moves.get(fqn, fqn)

        return replace(
            self,
            root_cause_fqn=present(self.root_cause_fqn),
            root_causes=list(map(present, self.root_causes)),
            tables=sorted(map(present, self.tables)),
            late_at={present(fqn): at for fqn, at in self.late_at.items()},
            waiting_since={present(fqn): at for fqn, at in self.waiting_since.items()},
        )

    @property
    def members(self) -> tuple[object, ...]:
        """What the next round needs to know the incident again."""
        return self.tables, self.root_causes, self.failed_nodes, self.waiting_since, self.cause


def changes(
    known: Mapping[str, Incident], now: Mapping[str, Incident], situation: Situation, on: set[str]
) -> Iterator[tuple[Event, Incident]]:
    """What has happened since the last round. `on` are the statuses that count as a breach."""
    for id, incident in now.items():
        if incident.is_silent:
            continue
        if id not in known or not known[id].is_told:
            yield "opened", incident
        elif (known[id].severity, incident.severity) == ("warn", "error"):
            yield "escalated", incident
    for id in sorted(known.keys() - now.keys()):
        incident = known[id]
        # A root cause that now blames something else has not recovered.
        statuses = {situation.row(fqn).get("status") for fqn in incident.root_causes}
        if incident.kind == "failure" or not statuses & on:
            yield "closed" if _is_abandoned(incident, situation) else "recovered", incident


def _is_abandoned(incident: Incident, situation: Situation) -> bool:
    """Whether it ended only because its tables, or their limits, were removed."""
    if incident.kind == "failure":
        lists = (incident.root_causes, incident.tables)
        return not all(any(map(situation.row, fqns)) for fqns in lists)
    unjudged = (None, "no_limit")
    return all(situation.row(fqn).get("status") in unjudged for fqn in incident.tables)
