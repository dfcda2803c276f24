"""What each channel has been told, and what is muted. Kept beside the views."""

import json
from dataclasses import asdict
from datetime import datetime, timedelta

from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.warehouse.own_table import OwnTable
from dbt_freshness.warehouse.views import Views


class AlertState:
    def __init__(self, views: Views) -> None:
        self._now = views.connection.now
        key = ("channel", "root_cause_fqn")
        self._alerts = OwnTable(views, "freshness_state_alerts", key, {"incident": str})
        self._mutes = OwnTable(views, "freshness_state_mutes", ["fqn"], {"muted_until": datetime})

    def open_for_writing(self) -> None:
        self._alerts.take_turn()
        self._alerts.open_for_writing()
        self._mutes.open_for_writing()

    def told(self, channel: str) -> dict[str, Incident]:
        rows = self._alerts.select("channel = ?", channel)
        return {row["root_cause_fqn"]: Incident(**json.loads(row["incident"])) for row in rows}

    def remember(self, channel: str, incident: Incident) -> None:
        self._alerts.store((channel, incident.root_cause_fqn, json.dumps(asdict(incident))))

    def forget(self, channel: str, incident: Incident) -> None:
        self._alerts.delete("channel = ? and root_cause_fqn = ?", channel, incident.root_cause_fqn)

    def mutes(self) -> dict[str, datetime]:
        rows = self._mutes.select("muted_until > ?", self._now())
        return {row["fqn"]: row["muted_until"] for row in rows}

    def mute(self, fqn: str, duration: timedelta) -> datetime:
        """Replaces an earlier mute, so a duration of zero lifts it."""
        now = self._now()
        self._mutes.delete("muted_until <= ?", now)
        self._mutes.store((fqn, now + duration))
        return now + duration
