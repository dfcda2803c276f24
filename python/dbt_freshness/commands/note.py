"""`note`: put an outage or planned work on record."""

from typing import Annotated

import typer

from dbt_freshness.commands.options import FormatOption, on_project
from dbt_freshness.console import output
from dbt_freshness.errors import UsageError
from dbt_freshness.notes import withdraw_note, write_note
from dbt_freshness.target import Target

_TIME = "A date, an ISO time or `now`. With no offset it is in the reporting time zone."


@on_project
def note(
    target: Target,
    tables: Annotated[
        list[str] | None, typer.Argument(help="Names, patterns such as 'raw.*', or tag:x.")
    ] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help=_TIME)] = None,
    end: Annotated[str | None, typer.Option("--until", metavar="TIME", help="The same.")] = None,
    reason: Annotated[str | None, typer.Option(help="What happened, or is planned.")] = None,
    excuse: Annotated[
        bool, typer.Option("--excuse", help="Keep its breaches out of alerts and the KPI.")
    ] = False,
    author: Annotated[str | None, typer.Option(help="By default the logged-in user.")] = None,
    withdraw: Annotated[
        int | None, typer.Option(metavar="NUMBER", help="Withdraw this note instead.")
    ] = None,
    output_format: FormatOption = output.Format.table,
) -> None:
    """Explain why tables were or will be late, and excuse it if you wish."""
    if withdraw is None:
        written = write_note(
            target, tables or [], start=start, end=end, reason=reason, excuse=excuse, author=author
        )
    elif tables or start or end or excuse:
        raise UsageError("A note is withdrawn whole. Give only its number, and perhaps a reason.")
    else:
        written = withdraw_note(target, withdraw, reason=reason, author=author)
    output.note(f"{written.outcome} {output.counted(len(written.fqns), 'table')}.")
    output.show([{"note_id": written.note_id, "fqn": fqn} for fqn in written.fqns], output_format)
