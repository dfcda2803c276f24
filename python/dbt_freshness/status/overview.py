"""`status`: every table and exposure, worst first."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import typer

from dbt_freshness.console.durations import format_duration
from dbt_freshness.console.output import Format, counted, note, show
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import listed


def show_status(
    target: Target, output_format: Format, tables: list[Row] | None = None
) -> list[Row]:
    """Returns the rows that it showed. `tables` is `freshness_current`, if just read."""
    for_people = output_format is Format.table
    with target.views() as views:
        # After a run, the first cause of each table is all that is worth another wait.
        causes = views.causes() if for_people and not tables else []
        tables = tables or views.current()
        exposures = views.exposures() if for_people else []
        prefix = f"{views.connection.database}."

    further = defaultdict(list)
    for cause in filter(lambda row: not row["is_first"], causes):
        further[cause["fqn"]].append(cause["root_cause_fqn"])
    lines = [_table_line(row, further[row["fqn"]], prefix) for row in tables]
    show(lines if for_people else tables, output_format)
    if exposures:
        typer.echo()
        show([_exposure_line(row, prefix) for row in exposures], output_format)
    counts = Counter(row["status"] for row in tables)
    tally = ", ".join(f"{count} {name}" for name, count in counts.items())
    note(f"\n{counted(len(tables), 'table')}: {tally or 'nothing has been recorded yet'}.")
    for line in _undated(tables, prefix):
        note(line)
    if counts.keys() == {"no_limit"}:
        note("To get verdicts, set a limit such as `freshness_error_after: 24h` in `config.meta`.")
    return tables


def _undated(tables: list[Row], prefix: str) -> Iterator[str]:
    """Each table that keeps others from having an age, the most costly first, with the remedy."""
    held_up = Counter(fqn for row in tables for fqn in listed(row["unknown_parents"]))
    problems = {row["fqn"]: row["problem"] for row in tables if row["fresh_at"] is None}
    for fqn, count in held_up.most_common():
        problem = problems.get(fqn) or "it had no age when they were built. Build them again."
        yield f"{fqn.removeprefix(prefix)} holds up {counted(count, 'table')}: {problem}"


def _table_line(row: Row, further: list[str], prefix: str) -> Row:
    roots = filter(None, [row["root_cause_fqn"], *further])
    return {
        "table": row["fqn"].removeprefix(prefix),
        "status": row["status"],
        "data age": format_duration(row["data_age_seconds"]),
        "last load": format_duration(row["staleness_seconds"]),
        "cause": row["cause"],
        "look at": ", ".join(root.removeprefix(prefix) for root in roots),
    }


def _exposure_line(row: Row, prefix: str) -> Row:
    return {
        "exposure": row["exposure_name"],
        "status": row["status"],
        "data as of": row["fresh_at"],
        "look at": (row["root_cause_fqn"] or "").removeprefix(prefix),
    }
