"""Results go to standard output as a table, JSON or CSV; everything else to standard error."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timezone
from decimal import Decimal
from enum import Enum
from typing import Any

import typer

from dbt_freshness.errors import without_passwords

Rows = Sequence[Mapping[str, Any]]

_STATUS_STYLES = {
    "pass": "green",
    "warn": "yellow",
    "unchecked": "yellow",
    "never_built": "yellow",
    "error": "red",
    "empty": "red",
    "missing": "red",
    "no_limit": "dim",
}
_UNLIMITED_WIDTH = 10_000


class Format(str, Enum):
    table = "table"
    json = "json"
    csv = "csv"


def note(message: str) -> None:
    typer.echo(without_passwords(message), err=True)


@contextmanager
def progress(message: str) -> Iterator[None]:
    """A spinner on a terminal, and one plain line in a log."""
    if not sys.stderr.isatty():
        note(message)
        yield
        return
    from rich.console import Console

    with Console(stderr=True, markup=False).status(message):
        yield


def show(rows: Rows, output_format: Format, columns: Sequence[str] = ()) -> None:
    """`columns` gives CSV its header even when there are no rows."""
    if output_format is Format.json:
        typer.echo(to_json(rows, indent=2))
    elif output_format is Format.csv:
        _show_csv(rows, columns or (list(rows[0]) if rows else []))
    elif rows:
        _show_table(rows)


def to_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, default=_plain)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(timezone.utc).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    return float(value) if isinstance(value, Decimal) else value


def _show_csv(rows: Rows, columns: Iterable[str]) -> None:
    # All text is quoted, so that no semicolon or carriage return in it starts a new cell.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows([_spreadsheet_safe(row[column]) for column in columns] for row in rows)


def _spreadsheet_safe(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe leads it."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return _plain(value)


def _show_table(rows: Rows) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in rows[0]:
        table.add_column(column.replace("_", " "), overflow="fold")
    for row in rows:
        # As Text, a name with square brackets is not read as markup.
        table.add_row(*(Text(_cell(value), _style(name, value)) for name, value in row.items()))
    # In a pipe or a log, a row stays on one line.
    Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH).print(table)


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone(timezone.utc):%Y-%m-%d %H:%M:%S}Z"
    return "" if value is None else str(value)


def _style(column: str, value: object) -> str:
    return _STATUS_STYLES.get(str(value), "") if column == "status" else ""
