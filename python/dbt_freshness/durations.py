"""Durations on the command line and on the screen."""

import re
from datetime import timedelta

from dbt_freshness.errors import UsageError

_UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_LONGEST = timedelta(days=36525)
_SPELLINGS = {
    spelling: seconds
    for word, seconds in _UNITS.items()
    for spelling in (word[0], word, word + "s")
}


def parse_duration(text: str) -> timedelta:
    match = re.fullmatch(r"([0-9]{1,8}(?:\.[0-9]+)?)\s*([a-z]+)", text.strip().lower())
    if not match or match[2] not in _SPELLINGS:
        raise UsageError(f"{text!r} is not a duration. Write 90s, 15m, 6h, 2d, 1w or '2 days'.")
    duration = timedelta(seconds=float(match[1]) * _SPELLINGS[match[2]])
    if duration > _LONGEST:
        raise UsageError(f"{text!r} is over a hundred years. Give a shorter duration.")
    return duration


def format_duration(seconds: float | None) -> str:
    """The two largest units, such as `3d 4h`."""
    if seconds is None:
        return ""
    minutes, second = divmod(max(0, int(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    day, hour = divmod(hours, 24)
    parts = [(day, "d"), (hour, "h"), (minute, "m"), (second, "s")]
    while parts and not parts[0][0]:
        parts.pop(0)
    return " ".join(f"{count}{unit}" for count, unit in parts[:2] if count) or "0s"
