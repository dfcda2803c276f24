"""`wait`: block until tables are fresh enough."""

import time
from datetime import timedelta
from typing import Annotated, Any

import typer

from dbt_freshness.commands.options import duration_option, on_project_or_url
from dbt_freshness.console.durations import format_duration
from dbt_freshness.console.output import note
from dbt_freshness.dbt.calls import operation
from dbt_freshness.errors import BREACH, WarehouseBusyError, WarehouseError
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row

# Such a table may keep a recent fresh_at, but there is nothing in it to wait for.
_HOLDS_NO_DATA = ("empty", "missing", "never_built")

# Typer passes a default through the option's parser, so these are text.
_TIMEOUT: Any = "30m"
_PAUSE: Any = "30s"

Pending = dict[str, Row | None]  # By the name that was asked for; None if it is unknown so far.


@on_project_or_url
def wait(
    target: Target,
    tables: Annotated[list[str], typer.Argument(metavar="TABLE...", help="Wait for all of them.")],
    fresher_than: Annotated[timedelta, duration_option(help="The greatest data age to accept.")],
    timeout: Annotated[timedelta, duration_option(help="Then exit with 1.")] = _TIMEOUT,
    every: Annotated[timedelta, duration_option(help="The pause between looks.")] = _PAUSE,
    observe: Annotated[
        bool, typer.Option(help="Have dbt measure the sources before each look. Off with --url.")
    ] = True,
) -> None:
    """Wait until every table's data age is within a limit."""
    deadline = time.monotonic() + timeout.total_seconds()
    reached_before = False
    while True:
        try:
            pending = _look(target, tables, fresher_than, observe and not target.url)
            if not pending:
                note("Every table is fresh enough.")
                return
            reached_before = True
            note("Waiting: " + "; ".join(_describe(*each) for each in pending.items()) + ".")
        except WarehouseError as error:
            # A restart, or a loader that holds the DuckDB file, is worth waiting out.
            may_pass = reached_before or isinstance(error, WarehouseBusyError)
            if not may_pass or time.monotonic() >= deadline:
                raise
            note(f"Waiting: {error}")
        remaining = deadline - time.monotonic()
        if remaining <= 0:
            note(f"Gave up after {format_duration(timeout.total_seconds())}.")
            raise typer.Exit(BREACH)
        time.sleep(min(remaining, every.total_seconds()))


def _look(target: Target, names: list[str], limit: timedelta, observe: bool) -> Pending:
    pending = _pending(target, names, limit)
    sources = [row["fqn"] for row in pending.values() if row and row["resource_type"] == "source"]
    if not (observe and sources):
        return pending
    target.dbt.run(*operation("observe", select=sources), "--quiet")
    return _pending(target, names, limit)


def _pending(target: Target, names: list[str], limit: timedelta) -> Pending:
    with target.views() as views:
        current = views.current()
        found = {name: views.find(name, current) for name in names}
    return {name: row for name, row in found.items() if not _is_fresh(row, limit)}


def _has_age(row: Row) -> bool:
    # With a limit, the status tells whether it may be empty.
    lacks_rows = row["is_empty"] and row["status"] == "no_limit"
    return (
        row["status"] not in _HOLDS_NO_DATA
        and not lacks_rows
        and row["data_age_seconds"] is not None
    )


def _is_fresh(row: Row | None, limit: timedelta) -> bool:
    if row is None or not _has_age(row):
        return False
    return bool(row["data_age_seconds"] <= limit.total_seconds())


def _describe(name: str, row: Row | None) -> str:
    if row is None:
        return f"{name} is not in freshness_current (check its spelling)"
    if not _has_age(row):
        why = f": {row['problem'].rstrip('.')}" if row["problem"] else ""
        return f"{name} has no age ({'empty' if row['is_empty'] else row['status']}){why}"
    return f"{name} is {format_duration(row['data_age_seconds'])} old"
