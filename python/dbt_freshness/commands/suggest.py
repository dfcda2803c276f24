"""`suggest`: settings that a table's own history supports."""

from datetime import timedelta
from typing import Annotated

import typer

from dbt_freshness.commands.options import duration_option, on_project
from dbt_freshness.console.output import counted, note, progress
from dbt_freshness.dbt.calls import operation
from dbt_freshness.suggestions.advice import advise
from dbt_freshness.suggestions.document import as_yaml
from dbt_freshness.target import Target


@on_project
def suggest(
    target: Target,
    tables: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TABLE]...", help="Models or `source.table`. Default: all."),
    ] = None,
    history: Annotated[
        timedelta | None, duration_option("--history", help="How far back to look. Default: 13w.")
    ] = None,
) -> None:
    """Print YAML with limits, schedules and lookbacks, each with its evidence. Changes nothing."""
    target.check_reachable()
    printing = operation(
        "_print_evidence",
        select=tables or None,
        history=None if history is None else f"{history.total_seconds():.0f}s",
    )
    with progress("Reading the history of loads and lateness"):
        evidence = target.dbt.answers("evidence", *printing)
    advised = [(table, advice) for table in evidence if (advice := advise(table))]
    typer.echo(as_yaml(advised), nl=False)
    if silent := len(evidence) - len(advised):
        note(
            f"Nothing to suggest for {counted(silent, 'table')}. A limit takes two weeks of "
            "history with 5 loads: from the ledger, or from a source's ingestion time."
        )
