"""Writes and withdraws notes, through the package's operation, which has all the rules."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from dbt_freshness.dbt.calls import operation
from dbt_freshness.errors import DbtError
from dbt_freshness.target import Target

_REFUSAL = re.compile(r"(?<=dbt_freshness: )the note .*")
_ANSWER = re.compile(r'dbt_freshness: (note (\d+) .*?) (\[".*\])')


@dataclass(frozen=True)
class Written:
    note_id: int
    fqns: list[str]
    outcome: str  # A sentence that the tables complete.


def write_note(
    target: Target,
    tables: Sequence[str],
    *,
    start: datetime | str | None,
    end: datetime | str | None,
    reason: str | None,
    excuse: bool = False,
    author: str | None = None,
) -> Written:
    """Raises a UsageError with the cause, if the note is refused."""
    period = {"from": start and str(start), "until": end and str(end)}
    return _run(target, select=list(tables), reason=reason, excuse=excuse, author=author, **period)


def withdraw_note(
    target: Target, note_id: int, *, reason: str | None = None, author: str | None = None
) -> Written:
    return _run(target, withdraw=note_id, reason=reason, author=author)


def _run(target: Target, **arguments: object) -> Written:
    try:
        lines = target.dbt.capture(*operation("note", **arguments), refusal=_REFUSAL)
    except DbtError:
        target.check_reachable()
        raise
    for line in lines:
        if answer := _ANSWER.fullmatch(line):
            return Written(int(answer[2]), json.loads(answer[3]), answer[1].replace("n", "N", 1))
    raise DbtError("dbt did not say whether it wrote the note. See the view freshness_notes.")
