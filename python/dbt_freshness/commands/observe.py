"""`observe`: measure sources without building anything."""

from typing import Annotated

import typer

from dbt_freshness.commands.options import on_project
from dbt_freshness.target import Target


@on_project
def observe(
    target: Target,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]...", help="`source` or `source.table`. Default: all."),
    ] = None,
) -> None:
    """Measure the sources now, and record what was seen. Builds nothing."""
    target.run_operation("observe", select=sources or None)
