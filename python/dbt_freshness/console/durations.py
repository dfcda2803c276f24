"""Durations on the command line and on the screen."""

import re
from datetime import timedelta

from dbt_freshness.errors import UsageError

# The same spellings as in settings, which macros/project/settings/duration.sql reads.
_UNITS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": 60,
    "h|hrs?|hours?": 3600,
    "d|days?": 86400,
    "w|weeks?": 604800,
}
_TERM = rf"(\d+(?:\.\d+)?)\s*({'|'.join(_UNITS)})(?![a-z])\s*"
_LONGEST = timedelta(days=36500)


def parse_duration(text: str) -> timedelta:
    typed = text.strip()
    if re.fullmatch(r"[\d.]+\s*M", typed):
        raise UsageError(f"{text!r} could be minutes or months. Write minutes as m, months in d.")
    if not re.fullmatch(f"(?:{_TERM})+", typed.lower()):
        raise UsageError(f"{text!r} is not a duration. Write 90s, 15m, 6h, 2d, 1w or '2 days'.")
    seconds = sum(
        float(count) * size
        for count, unit in re.findall(_TERM, typed.lower())
        for spellings, size in _UNITS.items()
        if re.fullmatch(spellings, unit)
    )
    if seconds > _LONGEST.total_seconds():
        raise UsageError(f"{text!r} is over a hundred years. Give a shorter duration.")
    return timedelta(seconds=seconds)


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
