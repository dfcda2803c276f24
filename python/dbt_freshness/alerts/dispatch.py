"""One round of alerting: tell each channel what has changed since it was last told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dbt_freshness.alerts import incidents, messages
from dbt_freshness.alerts.channels import Channel, DeliveryError
from dbt_freshness.alerts.incidents import Event, Incident
from dbt_freshness.alerts.state import AlertState
from dbt_freshness.warehouse.views import Views


@dataclass
class Delivery:
    channel: Channel
    event: Event
    incident: Incident
    error: DeliveryError | None = None


def dispatch(
    views: Views, channels: Sequence[Channel], statuses: set[str], dry_run: bool
) -> Iterator[Delivery]:
    state = AlertState(views)
    if not dry_run:
        state.open_for_writing()
    tables, exposures, muted = views.current(), views.tables_behind_exposures(), state.mutes()
    breaches = [row for row in tables if row["status"] in statuses]

    # Owners may share a URL, which then hears of an incident once.
    for channel in {channel.id: channel for channel in channels}.values():
        routes = [route for route in channels if route.id == channel.id]
        told = state.told(channel.id)
        open_now = {
            root: incident
            for root, incident in incidents.group(breaches, tables, exposures, told).items()
            if root in told or any(route.wants(incident, channels) for route in routes)
        }
        due = [
            Delivery(channel, event, incident)
            for event, incident in incidents.changes(told, open_now, breaches)
            if event == "recovered" or not _is_muted(incident, set(muted))
        ]
        if not dry_run:
            _track_open_incidents(state, channel, told, open_now)
            _deliver(state, due)
        yield from due


def _is_muted(incident: Incident, muted: set[str]) -> bool:
    return incident.root_cause_fqn in muted or muted.issuperset(incident.tables)


def _track_open_incidents(
    state: AlertState, channel: Channel, told: dict[str, Incident], open_now: dict[str, Incident]
) -> None:
    """Tables join and leave an incident with no message. Its severity stays as it was told."""
    for root in told.keys() & open_now.keys():
        if told[root].tables != open_now[root].tables:
            state.remember(channel.id, replace(open_now[root], severity=told[root].severity))


def _deliver(state: AlertState, deliveries: list[Delivery]) -> None:
    """The state changes only after a delivery, so the next round repeats what failed."""
    outage = None
    for delivery in deliveries:
        channel, event, incident = delivery.channel, delivery.event, delivery.incident
        try:
            if outage:
                raise outage  # Do not wait out the timeouts again for every message.
            channel.send(messages.payload(channel.style, event, incident))
        except DeliveryError as error:
            delivery.error = error
            outage = error if error.channel_is_down else None
        else:
            (state.forget if event == "recovered" else state.remember)(channel.id, incident)
