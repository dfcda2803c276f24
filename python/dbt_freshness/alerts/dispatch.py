"""One round of alerting: tell each channel what has changed since it was last told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from dbt_freshness.alerts.channels import Channel, DeliveryError
from dbt_freshness.alerts.courier import Courier
from dbt_freshness.alerts.grouping import Rules, group
from dbt_freshness.alerts.incidents import ENDINGS, Incident, changes
from dbt_freshness.alerts.messages import Message, compose
from dbt_freshness.alerts.situation import Situation
from dbt_freshness.alerts.state import AlertState
from dbt_freshness.warehouse.views import Views


@dataclass
class Delivery:
    channel: Channel
    message: Message
    error: DeliveryError | None = None


@dataclass
class Round:
    """What one channel is to hear, and what changes in its state with no message."""

    messages: list[Message]
    changed: list[Incident]
    ended_unheard: list[Incident]


def dispatch(
    views: Views, channels: Sequence[Channel], rules: Rules, dry_run: bool
) -> Iterator[Delivery]:
    state = AlertState(views)
    if not dry_run:
        state.open_for_writing()
    situation = Situation.read(views, state.mutes())

    # Owners may share a URL, which then hears of an incident once.
    for channel in {channel.id: channel for channel in channels}.values():
        planned = plan(situation, state.known(channel.id), rules, channel, channels)
        due = [Delivery(channel, message) for message in planned.messages]
        if not dry_run:
            state.remember(channel.id, *planned.changed)
            state.forget(channel.id, *planned.ended_unheard)
            _deliver(state, channel, due)
        yield from due


def plan(
    situation: Situation,
    known: dict[str, Incident],
    rules: Rules,
    channel: Channel,
    channels: Sequence[Channel],
) -> Round:
    routes = [route for route in channels if route.id == channel.id]

    def is_wanted(incident: Incident) -> bool:
        root_owners = [situation.row(fqn).get("owner") for fqn in incident.root_causes]
        return any(route.wants(incident.owners, root_owners, channels) for route in routes)

    now = {
        id: incident
        for id, incident in group(situation, known, rules).items()
        if id in known or is_wanted(incident)
    }
    planned = Round([], [], [])
    for event, incident in changes(known, now, situation, rules.on):
        if event not in ENDINGS or incident.is_told:
            planned.messages.append(compose(event, incident, situation))
        else:
            planned.ended_unheard.append(incident)
    for id, incident in now.items():
        # Tables join and leave with no message, and the severity stays as it was told.
        if (before := known.get(id)) and before.members != incident.members:
            kept = replace(incident, severity=before.severity, is_told=before.is_told)
            planned.changed.append(kept)
        # A silent incident is followed too, so that its tables get their grace when it ends.
        elif not before and incident.is_silent:
            planned.changed.append(incident)
    return planned


def _deliver(state: AlertState, channel: Channel, deliveries: list[Delivery]) -> None:
    """The state changes only after a delivery, so the next round repeats what failed."""
    courier, outage = Courier(channel), None
    if deliveries and (until := state.paused_until(channel.id)):
        outage = DeliveryError(f"{channel} asked to wait until {until:%H:%M:%S %Z}.", True)
    for delivery in deliveries:
        event, incident = delivery.message.event, delivery.message.incident
        if outage:
            delivery.error = outage  # Do not wait out the timeouts again for every message.
            continue
        try:
            courier.deliver(delivery.message)
        except DeliveryError as error:
            delivery.error = error
            outage = error if error.channel_is_down else None
            if error.wait_seconds:
                state.pause(channel.id, timedelta(seconds=error.wait_seconds))
        else:
            store = state.forget if event in ENDINGS else state.remember
            store(channel.id, replace(incident, is_told=True))
