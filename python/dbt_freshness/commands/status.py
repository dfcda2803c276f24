"""`status`: how fresh every table is now."""

from typing import Annotated

import typer

from dbt_freshness.commands.options import (
    DEFAULT_FAIL_ON,
    FailOnOption,
    FormatOption,
    on_project_or_url,
    parse_statuses,
)
from dbt_freshness.console.output import Format
from dbt_freshness.errors import BREACH
from dbt_freshness.status.overview import show_status
from dbt_freshness.status.timeline import explain
from dbt_freshness.target import Target


@on_project_or_url
def status(
    target: Target,
    table: Annotated[
        str | None, typer.Argument(help="Explain this table: where its age comes from.")
    ] = None,
    output_format: FormatOption = Format.table,
    fail_on: FailOnOption = DEFAULT_FAIL_ON,
) -> None:
    """Show how fresh every table is, worst first. Reads the views and does not start dbt."""
    breaches = parse_statuses(fail_on)
    if table:
        shown = {explain(target, table, output_format)}
    else:
        shown = {row["status"] for row in show_status(target, output_format)}
    if shown & breaches:
        raise typer.Exit(BREACH)
