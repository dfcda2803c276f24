"""Between a table's settings and the texts of its form. The macros say which values are good."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from dbt_freshness.console.durations import format_duration
from dbt_freshness.install.yaml_edit import Remarked, inline

SCHEDULE = "freshness_schedule"
_LIMITS = ("freshness_warn_after", "freshness_error_after")
_PLAIN = (
    "freshness_ingestion_time",
    "freshness_event_time",
    "freshness_timezone",
    *_LIMITS,
    "freshness_propagate",
)
_LISTS = ("days", "at", "except")
_PARTS = (*_LISTS, "timezone", "max_age", "grace")
FIELDS = (*_PLAIN, *(f"{SCHEDULE}.{part}" for part in _PARTS))


def by_field(settings: Mapping[str, Any]) -> dict[str, Any]:
    values = {key: settings[key] for key in _PLAIN if key in settings}
    return values | {f"{SCHEDULE}.{part}": value for part, value in _parts(settings).items()}


def texts_of(typed: Mapping[str, Any], in_force: Mapping[str, Any]) -> dict[str, str]:
    """Where nothing is typed, a value may be in force through dbt's own settings."""
    from_dbt = {
        key: format_duration(value.get("data_age")) if key in _LIMITS else value
        for key, value in in_force.items()
    }
    values = by_field({**from_dbt, **typed})
    return {field: as_text(field, values.get(field)) for field in FIELDS}


def as_text(field: str, value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(as_text(field, item) for item in value)
    if field == f"{SCHEDULE}.at" and isinstance(value, int):  # YAML reads a bare 16:00 as 960.
        seconds = value * 60 if value < 1440 else value
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")
    return "" if value is None else inline(value) if isinstance(value, dict) else str(value)


def changes_of(typed: Mapping[str, Any], edited: Mapping[str, str]) -> dict[str, Any]:
    """An emptied field gives a null, which also cancels what a folder or a source passes down."""
    values = {field: _as_value(field, text.strip()) for field, text in edited.items()}
    changes = {key: values[key] for key in _PLAIN if key in values}
    if parts := {part: values[f] for part in _PARTS if (f := f"{SCHEDULE}.{part}") in values}:
        schedule = _parts(typed) | parts
        changes[SCHEDULE] = {k: v for k, v in schedule.items() if v is not None} or None
    return {key: value for key, value in changes.items() if key not in typed or typed[key] != value}


def beside_fields(mistakes: Mapping[str, str]) -> dict[str, str]:
    """From sentences such as `has freshness_schedule.at: '25:00'. It takes a time of day.`"""
    placed = {}
    for key, sentence in mistakes.items():
        field = re.split("[ :]", sentence)[1]
        placed[field if field in FIELDS else key] = sentence[sentence.rfind("It takes") :]
    return placed


def _parts(settings: Mapping[str, Any]) -> dict[str, Any]:
    schedule = settings.get(SCHEDULE)
    schedule = schedule.value if isinstance(schedule, Remarked) else schedule
    given = schedule if isinstance(schedule, dict) else {}
    parts = {re.sub("[ -]", "_", str(part).lower()): value for part, value in given.items()}
    return {part: value for part, value in parts.items() if part in _PARTS}


def _as_value(field: str, text: str) -> Any:
    if field.removeprefix(f"{SCHEDULE}.") in _LISTS:
        return [item.strip() for item in text.split(",") if item.strip()] or None
    if field in _LIMITS and text.startswith("{"):
        try:
            limits = yaml.load(text, yaml.BaseLoader)  # Every value stays text.
        except yaml.YAMLError:
            return text
        return limits
    return text or None
