"""`report`: the views as one HTML file."""

from pathlib import Path
from typing import Annotated

import typer

from dbt_freshness.commands.options import on_project_or_url
from dbt_freshness.console.output import counted, note, progress
from dbt_freshness.report.page import DEFAULT_DAYS, write_report
from dbt_freshness.target import Target


@on_project_or_url
def report(
    target: Target,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
    ] = Path("freshness_report.html"),
    days: Annotated[
        int, typer.Option(min=1, max=366, help="How many days of history to show.")
    ] = DEFAULT_DAYS,
    title: Annotated[str, typer.Option(help="The page's heading.")] = "Data freshness",
) -> None:
    """Write a report as one HTML file that works offline. Reads the views only."""
    with progress("Reading the views"):
        tables = write_report(target, output, title, days)
    note(f"Wrote a report on {counted(tables, 'table')} to {output}.")
