"""A verdict in words, for `status TABLE` and the report alike. Nothing is judged here."""

from collections.abc import Sequence
from datetime import date, time
from itertools import groupby

from dbt_freshness.console.durations import format_duration
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import listed

_VALUES = {
    "data_age": "its data is {} old",
    "freshness": "its newest event is {} old",
    "staleness": "its last load was {} ago",
    "ingestion_delay": "its ingestion delay is {}",
}
_CAUSES = {"source": "nothing newer has landed in {}", "pipeline": "no job has updated {}"}
_MOST_NAMES = 3
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def why(table: Row, causes: Sequence[Row], prefix: str) -> str:
    """Why a table has its status. `causes` are its rows of `freshness_causes`."""
    status, age = table["status"], format_duration(table["data_age_seconds"])
    known = f"its data is {age} old" if age else "its age is unknown"
    if table["basis"] == "static":
        known = "it is static"
    if status in ("warn", "error"):
        reason = _breach(table, causes, prefix)
    else:
        reason = {
            "pass": f"{known}, and it is within all its limits",
            "no_limit": f"{known}, and it has no limit to be judged by",
            "unchecked": f"it cannot be judged: {table['problem'] or known}",
            "empty": "it is empty",
            "missing": "it has been dropped since it was built",
            "never_built": "it is declared, and no build or load of it has been recorded",
        }[status]
    return f"{reason[0].upper()}{reason[1:].removesuffix('.')}."


def _breach(table: Row, causes: Sequence[Row], prefix: str) -> str:
    check, level = table["failed_check"], table["status"]
    if check == "schedule":
        late = format_duration((table["checked_at"] - table["next_due_at"]).total_seconds())
        broken = f"its schedule wanted newer data {late} ago"
    elif check in _VALUES and table[f"{check}_seconds"] is not None:
        value = _VALUES[check].format(format_duration(table[f"{check}_seconds"]))
        limit = table[f"{check}_{level}_after_seconds".removeprefix("data_age_")]
        name = "warning" if level == "warn" else level
        broken = f"{value}, over the {name} limit of {format_duration(limit)}"
    else:  # A group, a partition, or an age of which only a bound is known.
        return str(table["problem"] or "it has broken a limit")
    if check == "ingestion_delay":
        return broken
    blames = [
        words.format(_names(roots, table, prefix)).removesuffix(" in it")
        for kind, words in _CAUSES.items()
        if (roots := [cause["root_cause_fqn"] for cause in causes if cause["cause"] == kind])
    ]
    return f"{broken}, because {', and '.join(blames)}" if blames else broken


def _names(fqns: list[str], table: Row, prefix: str) -> str:
    names = ["it" if fqn == table["fqn"] else fqn.removeprefix(prefix) for fqn in fqns]
    if len(names) > _MOST_NAMES + 1:
        names[_MOST_NAMES:] = [f"{len(names) - _MOST_NAMES} others"]
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def failure_in_words(table: Row) -> str | None:
    if not table["failed_node"]:
        return None
    is_own = table["failed_node"] == table["unique_id"]
    return "Its build failed." if is_own else f"It was skipped, as {table['failed_node']} failed."


def schedule_in_words(table: Row) -> str | None:
    if table["schedule_days"] is None:
        return None
    seconds = map(int, listed(table["schedule_times"]))
    times = [time(each // 3600, each // 60 % 60, each % 60).isoformat() for each in seconds]
    parts = [
        f"Due at {', '.join(each.removesuffix(':00') for each in times)}"
        f" ({table['schedule_timezone']}) {_days(listed(table['schedule_days']))}",
        f"with data at most {format_duration(table['schedule_max_age_seconds'])} old",
    ]
    if table["schedule_grace_seconds"]:
        parts.append(f"and {format_duration(table['schedule_grace_seconds'])} of grace")
    if days := listed(table["schedule_except"]):
        # A yearly day is placed in a leap year, so that 02-29 exists.
        numbers = [date.fromisoformat(f"2024-{day}"[-10:]).toordinal() for day in days]
        parts.append(f"except on {_runs(list(zip(numbers, days, strict=True)))}")
    return ", ".join(parts) + "."


def _days(tokens: list[str]) -> str:
    weekdays = sorted(int(token[1:]) for token in tokens if token[0] == "w")
    if len(weekdays) == len(_WEEKDAYS):
        return "every day"
    of_month = sorted((int(token[1:]) for token in tokens if token[0] == "d"), key=lambda n: n % 63)
    dates = ", ".join(
        f"day {day}" if day > 0 else "the last day" if day == -1 else f"day {-day} from the end"
        for day in of_month
    )
    named = [
        _runs([(day, _WEEKDAYS[day - 1]) for day in weekdays]),
        dates and f"{dates} of a month",
    ]
    return "on " + " and ".join(filter(None, named))


def _runs(numbered: list[tuple[int, str]]) -> str:
    """Names whose numbers follow one another become a range: `Mon to Wed, Fri`."""
    runs = groupby(enumerate(numbered), key=lambda item: item[1][0] - item[0])
    names = ([name for _, (_, name) in run] for _, run in runs)
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in names)
