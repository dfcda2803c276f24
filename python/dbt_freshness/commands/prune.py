"""`prune`: the one way to remove history."""

from datetime import timedelta
from typing import Annotated

import typer

from dbt_freshness.commands.options import on_project
from dbt_freshness.console.durations import parse_duration
from dbt_freshness.errors import UsageError
from dbt_freshness.target import Target


@on_project
def prune(
    target: Target,
    older_than: Annotated[str, typer.Option(metavar="DURATION", help="Such as 90d.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the rows.")] = False,
) -> None:
    """Delete old ledger rows. No KPI changes."""
    # Someone who writes 6m for six months must not lose all but today.
    if parse_duration(older_than) < timedelta(days=1):
        raise UsageError(f"{older_than!r} is less than a day. Give days or weeks, such as 180d.")
    target.run_operation("prune", older_than=older_than, dry_run=dry_run)
