"""`record`: a ledger row from a shell script."""

from datetime import datetime
from typing import Annotated, Any

import typer

from dbt_freshness.commands.options import as_parser, on_project_or_url
from dbt_freshness.console.output import counted, note
from dbt_freshness.loaders.reports import Report, parse_time
from dbt_freshness.target import Target


def _time(help: str) -> Any:
    return typer.Option(parser=as_parser(parse_time), metavar="TIME", help=help)


@on_project_or_url
def record(
    target: Target,
    tables: Annotated[list[str], typer.Argument(metavar="TABLE...", help="As schema.table.")],
    system: Annotated[str, typer.Option(help="Who loaded the tables, such as cron.")],
    fresh_at: Annotated[datetime | None, _time("Default: the job's start.")] = None,
    started_at: Annotated[datetime | None, _time("Default: the job's end.")] = None,
    ended_at: Annotated[datetime | None, _time("Default: now.")] = None,
    highwater_start: Annotated[datetime | None, _time("The oldest time loaded.")] = None,
    highwater_end: Annotated[datetime | None, _time("The newest time loaded.")] = None,
    key: Annotated[str | None, typer.Option(help="Names the load: a retry adds no row.")] = None,
) -> None:
    """Record that a loader has finished loading these tables."""
    added = target.ledger(system).record_many(
        Report(table, fresh_at, started_at, ended_at, highwater_start, highwater_end, key)
        for table in tables
    )
    repeated = f" {len(tables) - added} had this key already." if added < len(tables) else ""
    note(f"Recorded {counted(added, 'load')}.{repeated}")
