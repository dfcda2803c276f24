"""`status TABLE`: why a table has its status, and where the hours went."""

from collections.abc import Iterator

import typer

from dbt_freshness.console.durations import format_duration
from dbt_freshness.console.output import Format, counted, show
from dbt_freshness.status.bases import basis_in_words
from dbt_freshness.status.reasons import failure_in_words, schedule_in_words, why
from dbt_freshness.status.steps import WORDS, Chains, Step, totals
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import Views, listed

_STAGES = ("producer_buffering", "write_lag", "read_lag", "end_to_end")
_MOST_NOTES = 10


def explain(target: Target, name: str, output_format: Format) -> str:
    """Returns the table's status."""
    with target.views() as views:
        tables = views.current()
        table = views.table(name, tables)
        hops = views.connection.query(
            f"select * from {views.relation('freshness_hops')} where is_oldest_parent"
        )
        steps = list(Chains({row["fqn"]: row for row in tables}, hops).steps(table))
        if output_format is Format.table:
            origin = next((row for row in tables if steps and row["fqn"] == steps[0].fqn), table)
            _tell(views, table, origin, steps)
        else:
            show([step._asdict() for step in steps], output_format, Step._fields)
    return str(table["status"])


def _tell(views: Views, table: Row, origin: Row, steps: list[Step]) -> None:
    prefix = f"{views.connection.database}."
    for line in _verdict(views, table, prefix):
        typer.echo(line)
    if origin is not table and (basis := basis_in_words(origin, prefix)):
        typer.echo(basis)
    if steps:
        typer.echo()
        show([_step_line(step, table["data_age_seconds"], prefix) for step in steps], Format.table)
        (fqn, step), seconds = max(totals(steps).items(), key=lambda item: item[1])
        typer.echo(
            f"\nSlowest: {fqn.removeprefix(prefix)}, {WORDS[step]}: {format_duration(seconds)}."
        )
    if notes := _notes(views, table):
        typer.echo(
            f"\nNotes{'' if len(notes) <= _MOST_NOTES else f', the newest {_MOST_NOTES}'}:\n"
        )
        show([_note_line(row, prefix) for row in notes[:_MOST_NOTES]], Format.table)
    if stages := _newest_stages(views, [step.fqn for step in steps]):
        typer.echo("\nThe mean time that a record spent in each stage:\n")
        show([_stage_line(row, prefix) for row in stages], Format.table)


def _verdict(views: Views, table: Row, prefix: str) -> Iterator[str]:
    fqn, age = table["fqn"], table["data_age_seconds"]
    links = views.causes()
    causes = [row for row in links if row["fqn"] == fqn]
    held = [row["fqn"] for row in links if row["root_cause_fqn"] == fqn != row["fqn"]]

    summary = "its age is unknown" if age is None else f"data age {format_duration(age)}"
    yield f"{fqn.removeprefix(prefix)}: {table['status']}, {summary}."
    yield (reason := why(table, causes, prefix))
    yield from filter(None, [failure_in_words(table)])
    if table["cause"]:
        yield from _lasted(views, table)
    for cause in filter(lambda row: row["cause"], causes):
        order = "first" if cause["is_first"] else "too"
        root = cause["root_cause_fqn"].removeprefix(prefix)
        yield f"Cause: {cause['cause']}. Look at {root} {order}."
    if table["problem"] and table["problem"][1:].removesuffix(".") not in reason:
        yield f"Problem: {table['problem']}"
    if table["unknown_parents"]:
        yield f"Cannot be dated: {', '.join(listed(table['unknown_parents']))}"
    yield from filter(None, [basis_in_words(table, prefix)])
    if schedule := schedule_in_words(table):
        yield f"Schedule: {schedule}"
    if held:
        names = ", ".join(each.removeprefix(prefix) for each in held)
        yield f"It holds up {counted(len(held), 'table')}: {names}"


def _lasted(views: Views, table: Row) -> Iterator[str]:
    query = (
        f"select * from {views.relation('freshness_incidents')} where fqn = ? and ended_at is null"
    )
    for incident in views.connection.query(query, [table["fqn"]]):
        in_status = (table["checked_at"] - incident["status_changed_at"]).total_seconds()
        parts = [f"In breach for {format_duration(incident['duration_seconds'])}"]
        if incident["status_changed_at"] > incident["started_at"]:
            parts.append(f"in {table['status']} for {format_duration(in_status)}")
        if incident["is_excused"]:
            parts.append("excused")
        yield ", ".join(parts) + "."


def _notes(views: Views, table: Row) -> list[Row]:
    """Its own, and those that hold now on its root cause."""
    return views.connection.query(
        f"select * from {views.relation('freshness_notes')} where state <> 'withdrawn' "
        "and (fqn = ? or (fqn = ? and state = 'active')) order by starts_at desc, note_id desc",
        [table["fqn"], table["root_cause_fqn"] or table["fqn"]],
    )


def _newest_stages(views: Views, fqns: list[str]) -> list[Row]:
    """The newest partition with stage lags of each of these tables that has one."""
    query = (
        f"select * from {views.relation('freshness_partitions')} where fqn = ? "
        f"and coalesce({', '.join(f'{stage}_seconds' for stage in _STAGES)}) is not null "
        "order by partition_start desc limit 1"
    )
    return [row for fqn in dict.fromkeys(fqns) for row in views.connection.query(query, [fqn])]


def _step_line(step: Step, age: float, prefix: str) -> Row:
    is_instant_load = step.step == "load" and not step.seconds
    return {
        "from": step.started_at,
        "table": step.fqn.removeprefix(prefix),
        "what": "had its newest data" if is_instant_load else WORDS[step.step],
        "took": "" if is_instant_load else format_duration(step.seconds),
        "share": f"{step.seconds / age:.0%}" if age and not is_instant_load else "",
    }


def _note_line(row: Row, prefix: str) -> Row:
    return {
        "note": row["note_id"],
        "table": row["fqn"].removeprefix(prefix),
        "from": row["starts_at"],
        "until": row["ends_at"],
        "excuses": "yes" if row["excuses"] else "no",
        "by": row["author"],
        "reason": row["reason"],
    }


def _stage_line(row: Row, prefix: str) -> Row:
    return {
        "table": row["fqn"].removeprefix(prefix),
        "partition": row["partition_date"],
        **{stage: format_duration(row[f"{stage}_seconds"]) for stage in _STAGES},
    }
