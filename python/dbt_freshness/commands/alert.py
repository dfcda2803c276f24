"""`alert`: tell people, once for each thing that has to be mended."""

from datetime import datetime, timedelta
from typing import Annotated, Any

import typer

from dbt_freshness.alerts import messages, services
from dbt_freshness.alerts.channels import Channel
from dbt_freshness.alerts.dispatch import Delivery, dispatch
from dbt_freshness.alerts.grouping import Rules
from dbt_freshness.alerts.state import AlertState
from dbt_freshness.commands.options import (
    DEFAULT_FAIL_ON,
    FormatOption,
    duration_option,
    on_project_or_url,
    parse_statuses,
)
from dbt_freshness.console.output import Format, counted, note, show
from dbt_freshness.errors import FreshnessError, UsageError
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.selection import select_tables

_COLUMNS = ("channel", "event", "severity", "root_cause_fqn", "tables", "result")
_DEFAULT_STATUSES = f"{DEFAULT_FAIL_ON}, warn"
_DEFAULT_GRACE = timedelta(hours=1)
_PREVIEW = Channel("preview", owner=None, url="")  # For a dry run that names no channel.


def _channels(variable: str, help: str) -> Any:
    return typer.Option(metavar="[OWNER=]URL", envvar=variable, help=help)


@on_project_or_url
def alert(
    target: Target,
    slack: Annotated[
        list[str] | None, _channels("DBT_FRESHNESS_SLACK", "A Slack-style webhook. Repeatable.")
    ] = None,
    webhook: Annotated[
        list[str] | None, _channels("DBT_FRESHNESS_WEBHOOK", "A webhook for JSON. Repeatable.")
    ] = None,
    notify: Annotated[
        list[str] | None,
        _channels("DBT_FRESHNESS_NOTIFY", "Email, Teams, PagerDuty: Apprise's URL. Repeatable."),
    ] = None,
    on: Annotated[str, typer.Option(metavar="STATUSES", help="What alerts.")] = _DEFAULT_STATUSES,
    failures: Annotated[
        bool, typer.Option(help="Tell of a failed run at once, before a table is late.")
    ] = True,
    grace: Annotated[
        timedelta | None,
        duration_option(help="How long tables may await their build once a source is back. 1h."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it, send nothing.")] = False,
    mute: Annotated[
        list[str] | None,
        typer.Option(metavar="TABLES", help="Only silence these, with --for. Also raw.* or tag:x."),
    ] = None,
    mute_for: Annotated[
        timedelta | None, duration_option("--for", help="How long to mute; 0s lifts a mute.")
    ] = None,
    output_format: FormatOption = Format.table,
) -> None:
    """Send one message for each incident, when it opens, escalates and ends."""
    if mute is not None or mute_for is not None:
        if mute is None or mute_for is None or dry_run:
            raise UsageError("To mute, give --mute TABLES and --for DURATION, and no --dry-run.")
        return _mute(target, mute, mute_for)

    rules = Rules(parse_statuses(on), _DEFAULT_GRACE if grace is None else grace, failures)
    channels = [Channel.parse("slack", text) for text in slack or []]
    channels += [Channel.parse("webhook", text) for text in webhook or []]
    for text in notify or []:
        channels.append(Channel.parse("notify", text))
        services.check(channels[-1])
    if not channels and not dry_run:
        raise UsageError(
            "Name a channel with --slack, --webhook or --notify, or look with --dry-run."
        )
    with target.views(read_only=dry_run) as views:
        deliveries = list(dispatch(views, channels or [_PREVIEW], rules, dry_run))
        mutes = AlertState(views).mutes()
    for until in sorted(set(mutes.values())):
        _say_muted(sorted(fqn for fqn in mutes if mutes[fqn] == until), until)

    show([_line(delivery, dry_run) for delivery in deliveries], output_format, _COLUMNS)
    if dry_run:
        for text in dict.fromkeys(each.message.text for each in deliveries):
            note(f"\n{text}")
    if not deliveries:
        note("There is nothing new to send.")
    if failed := sum(delivery.error is not None for delivery in deliveries):
        raise FreshnessError(
            f"{counted(failed, 'message')} could not be delivered. Check the channel's URL; the "
            "next call tries again."
        )


def _mute(target: Target, selection: list[str], duration: timedelta) -> None:
    with target.views(read_only=False) as views:
        quoted = [name for name in selection if '"' in name]  # One table, whatever it holds.
        others = [name for name in selection if name not in quoted]
        named = {views.table(name)["fqn"] for name in quoted}
        fqns = sorted(named.union(select_tables(views, others) if others else []))
        state = AlertState(views)
        state.open_for_writing()
        until = state.mute(fqns, duration)
    _say_muted(fqns, until if duration else None)


def _say_muted(fqns: list[str], until: datetime | None) -> None:
    outcome = f"muted until {until:%Y-%m-%d %H:%M %Z}" if until else "not muted"
    note(f"{messages.subject(fqns)} {outcome}.")


def _line(delivery: Delivery, dry_run: bool) -> Row:
    event, incident = delivery.message.event, delivery.message.incident
    result = "would be sent" if dry_run else str(delivery.error or "sent")
    values = (event, incident.severity, incident.root_cause_fqn, len(incident.tables))
    return dict(zip(_COLUMNS, (str(delivery.channel), *values, result), strict=True))
