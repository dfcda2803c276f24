"""What each channel has been told, what is muted, and who asked to wait. Kept beside the views."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import cached_property

from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.warehouse.own_table import OwnTable
from dbt_freshness.warehouse.views import Views


class AlertState:
    def __init__(self, views: Views) -> None:
        self._views, self._now = views, views.connection.now
        key = ("channel", "root_cause_fqn")  # The second holds the incident's id.
        self._alerts = OwnTable(views, "freshness_state_alerts", key, {"incident": str})
        self._mutes = OwnTable(views, "freshness_state_mutes", ["fqn"], {"muted_until": datetime})
        self._pauses = OwnTable(views, "freshness_state_pauses", ["channel"], {"ends_at": datetime})

    def open_for_writing(self) -> None:
        self._alerts.take_turn()
        self._alerts.open_for_writing()
        self._mutes.open_for_writing()

    def known(self, channel: str) -> dict[str, Incident]:
        incidents = [
            Incident(**{"id": row["root_cause_fqn"], "is_told": True} | json.loads(row["incident"]))
            for row in self._alerts.select("channel = ?", channel)
        ]
        return {it.id: it.renamed(self._moves) for it in sorted(incidents, key=lambda it: it.id)}

    def remember(self, channel: str, *incidents: Incident) -> None:
        if incidents:
            self._alerts.store(*((channel, it.id, json.dumps(asdict(it))) for it in incidents))

    def forget(self, channel: str, *incidents: Incident) -> None:
        for incident in incidents:
            self._alerts.delete("channel = ? and root_cause_fqn = ?", channel, incident.id)

    def mutes(self) -> dict[str, datetime]:
        rows = self._mutes.select("muted_until > ?", self._now())
        return {self._moves.get(row["fqn"]) or row["fqn"]: row["muted_until"] for row in rows}

    def mute(self, fqns: Sequence[str], duration: timedelta) -> datetime:
        """Replaces earlier mutes, so a duration of zero lifts them."""
        now = self._now()
        self._mutes.delete("muted_until <= ?", now)
        for former in (former for former, fqn in self._moves.items() if fqn in fqns):
            self._mutes.delete("fqn = ?", former)
        self._mutes.store(*((fqn, now + duration) for fqn in fqns))
        return now + duration

    def paused_until(self, channel: str) -> datetime | None:
        rows = self._pauses.select("channel = ? and ends_at > ?", channel, self._now())
        return rows[0]["ends_at"] if rows else None

    def pause(self, channel: str, duration: timedelta) -> None:
        self._pauses.open_for_writing()
        self._pauses.store((channel, self._now() + duration))

    @cached_property
    def _moves(self) -> dict[str, str]:
        """The present name of each table that has moved, by former names that are not in use."""
        moves = self._views.moves()
        in_use = f"select distinct fqn from {self._views.relation('freshness_selectors')}"
        taken = {row["fqn"] for row in self._views.connection.query(in_use)} if moves else set()
        return {former: fqn for former, fqn in moves.items() if former not in taken}
