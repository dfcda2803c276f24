"""What each channel has been told, and what is muted. Kept beside the views."""

import json
from dataclasses import asdict
from datetime import datetime, timedelta

from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.warehouse import Columns
from dbt_freshness.warehouse.views import Views

_ALERTS, _MUTES = "freshness_state_alerts", "freshness_state_mutes"
_COLUMNS: dict[str, Columns] = {
    _ALERTS: {"channel": str, "root_cause_fqn": str, "incident": str},
    _MUTES: {"fqn": str, "muted_until": datetime},
}


class AlertState:
    def __init__(self, views: Views) -> None:
        self._views, self._connection = views, views.connection
        self._alerts, self._mutes = views.relation(_ALERTS), views.relation(_MUTES)

    def open_for_writing(self) -> None:
        """Where the engine has locks, a second `alert` waits here until the first is done."""
        self._connection.take_turn(self._alerts)
        for table, columns in _COLUMNS.items():
            self._views.ensure_table(table, columns)

    def told(self, channel: str) -> dict[str, Incident]:
        if not self._views.has(_ALERTS):
            return {}
        sql = f"select root_cause_fqn, incident from {self._alerts} where channel = ?"
        rows = self._connection.query(sql, [channel])
        return {row["root_cause_fqn"]: Incident(**json.loads(row["incident"])) for row in rows}

    def remember(self, channel: str, incident: Incident) -> None:
        key = {"channel": channel, "root_cause_fqn": incident.root_cause_fqn}
        row = {**key, "incident": json.dumps(asdict(incident))}
        self._connection.replace_rows(self._alerts, _COLUMNS[_ALERTS], list(key), [row])

    def forget(self, channel: str, incident: Incident) -> None:
        self._connection.query(
            f"delete from {self._alerts} where channel = ? and root_cause_fqn = ?",
            [channel, incident.root_cause_fqn],
        )

    def mutes(self) -> dict[str, datetime]:
        if not self._views.has(_MUTES):
            return {}
        sql = f"select fqn, muted_until from {self._mutes} where muted_until > ?"
        rows = self._connection.query(sql, [self._connection.now()])
        return {row["fqn"]: row["muted_until"] for row in rows}

    def mute(self, fqn: str, duration: timedelta) -> datetime:
        """Replaces an earlier mute, so a duration of zero lifts it."""
        now = self._connection.now()
        self._connection.query(f"delete from {self._mutes} where muted_until <= ?", [now])
        row = {"fqn": fqn, "muted_until": now + duration}
        self._connection.replace_rows(self._mutes, _COLUMNS[_MUTES], ["fqn"], [row])
        return now + duration
