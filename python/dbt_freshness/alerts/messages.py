"""What a message says."""

import html
from dataclasses import asdict

from dbt_freshness.alerts.incidents import Event, Incident
from dbt_freshness.console.durations import format_duration
from dbt_freshness.console.output import counted

_NAMES_SHOWN = 10
_CAUSES = {
    "source": "The data has not landed: look to the publisher or its loader.",
    "pipeline": "The data has landed and has not been processed: look at this table's job.",
}


def payload(style: str, event: Event, incident: Incident) -> dict[str, object]:
    message = text(event, incident)
    if style == "slack":
        # Escaped, a name such as <!channel> stays text.
        return {"text": html.escape(message, quote=False), "mrkdwn": False}
    return {"event": event, **asdict(incident), "text": message}


def text(event: Event, incident: Incident) -> str:
    root = incident.root_cause_fqn
    if event == "recovered":
        return f"RECOVERED: {root} is in order again, and holds no table up."
    headline = f"{'ESCALATED TO ' if event == 'escalated' else ''}{incident.severity.upper()}"
    age = format_duration(incident.data_age_seconds)
    lines = [
        f"{headline}: {root}" + (f" is {age} old." if age else "."),
        _CAUSES.get(
            incident.cause or "", "" if incident.problem else "See `dbt-freshness status`."
        ),
        f"Problem: {incident.problem}" if incident.problem else "",
        _listing("table", incident.tables),
        _listing("exposure", incident.exposures),
        f"Owner: {incident.owner}" if incident.owner else "",
    ]
    return "\n".join(filter(None, lines))


def _listing(noun: str, names: list[str]) -> str:
    if not names:
        return ""
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return f"{counted(len(names), noun)} affected: {', '.join(names[:_NAMES_SHOWN])}{more}"
