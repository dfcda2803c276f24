"""What each channel has been told, and what is muted. Kept beside the views."""

import json
from dataclasses import asdict
from datetime import datetime, timedelta

from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.views import Views

_ALERTS, _MUTES = "freshness_state_alerts", "freshness_state_mutes"
_COLUMNS = {
    _ALERTS: "channel text not null, root_cause_fqn text not null, incident text not null",
    _MUTES: "fqn text not null, muted_until timestamptz not null",
}


class AlertState:
    def __init__(self, views: Views) -> None:
        self._views, self._connection = views, views.connection
        self._alerts, self._mutes = views.relation(_ALERTS), views.relation(_MUTES)

    def open_for_writing(self) -> None:
        """A second `alert` waits here, and then finds that the first has sent everything."""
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
        with self._connection.transaction():
            self.forget(channel, incident)
            self._connection.query(
                f"insert into {self._alerts} values (?, ?, ?)",
                [channel, incident.root_cause_fqn, json.dumps(asdict(incident))],
            )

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
        with self._connection.transaction():
            sql = f"delete from {self._mutes} where fqn = ? or muted_until <= ?"
            self._connection.query(sql, [fqn, now])
            self._connection.query(
                f"insert into {self._mutes} values (?, ?)", [fqn, now + duration]
            )
        return now + duration
