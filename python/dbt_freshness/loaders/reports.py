"""A loader's report, and the checks that keep an impossible one out of the ledger."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone

from dateutil.parser import isoparse

from dbt_freshness.errors import UsageError

TIME_FIELDS = ("fresh_at", "job_started_at", "job_ended_at", "highwater_start", "highwater_end")
CLOCK_TOLERANCE = timedelta(minutes=5)
MAX_LABEL_LENGTH = 200

# Epoch zero and the year 1 are what programs write for "not set".
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


@dataclass(slots=True)
class Report:
    """One finished load of one table. Times need a time zone."""

    table: str
    """`schema.table` or `database.schema.table`, as you would write it in SQL."""

    fresh_at: datetime | None = None
    """The moment up to which the table reflects its source. Default: the job's start."""

    job_started_at: datetime | None = None
    """Default: the job's end."""

    job_ended_at: datetime | None = None
    """Default: now, by the warehouse's clock."""

    highwater_start: datetime | None = None
    highwater_end: datetime | None = None
    """The range of ingestion or event time that the job covered."""

    key: str | None = None
    """Names this load. A second report with the same table and key adds nothing."""

    system: str | None = None
    """Who loaded the table. Default: the ledger's `system`."""


def parse_time(text: str) -> datetime:
    try:
        return isoparse(text.strip())
    except (ValueError, OverflowError):
        raise UsageError(
            f"{text!r:.100} is not an ISO time, such as 2026-03-10T12:00:00Z."
        ) from None


def completed(report: Report, now: datetime, system: str) -> Report:
    """A checked copy, with the defaults filled in."""
    for name in TIME_FIELDS:
        _check_time(name, getattr(report, name), now)
    started = report.job_started_at
    # A client's clock may run a little ahead of the warehouse's.
    ended = report.job_ended_at or max(now, started or now)
    report = replace(
        report,
        job_started_at=started or ended,
        job_ended_at=ended,
        fresh_at=report.fresh_at or started or ended,
        system=system if report.system is None else report.system,
    )
    _check_order(report, "job_started_at", "job_ended_at")
    _check_order(report, "highwater_start", "highwater_end")
    _check_order(report, "fresh_at", "job_ended_at", CLOCK_TOLERANCE)
    check_system(report.system)
    check_key(report.key)
    return report


def check_system(system: object) -> None:
    _check_label("system", system)
    if str(system).strip().lower() == "dbt":
        raise UsageError("The system 'dbt' is kept for dbt's own builds. Name your loader.")


def check_key(key: object) -> None:
    if key is not None:
        _check_label("key", key)


def _check_label(name: str, text: object) -> None:
    if not (isinstance(text, str) and text.strip() and text.isprintable()):
        raise UsageError(f"{name} must be one line of text, and is {text!r:.100}.")
    if len(text) > MAX_LABEL_LENGTH:
        raise UsageError(f"{name} has {len(text)} characters. Use at most {MAX_LABEL_LENGTH}.")


def _check_time(name: str, value: object, now: datetime) -> None:
    if value is None:
        return
    if not isinstance(value, datetime):
        raise UsageError(f"{name} must be a datetime with a time zone, and is {value!r:.100}.")
    if value.utcoffset() is None:
        raise UsageError(f"{name} is {value}, with no time zone. Give one, such as Z or +02:00.")
    if value > now + CLOCK_TOLERANCE:
        raise UsageError(
            f"{name} is {value}, which is in the future: the warehouse's clock says "
            f"{now:%Y-%m-%d %H:%M:%S%z}. Check the time zone, and the sender's clock."
        )
    if value <= _EPOCH:
        raise UsageError(f"{name} is {value}, which looks like an unset time. Leave it out.")


def _check_order(report: Report, first: str, last: str, slack: timedelta = timedelta()) -> None:
    earlier, later = getattr(report, first), getattr(report, last)
    if earlier and later and earlier > later + slack:
        raise UsageError(f"{first} is {earlier}, after {last}, {later}. Correct one of them.")
