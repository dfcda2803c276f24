"""`status TABLE`: the chain from a table's oldest source, and where the hours went."""

from datetime import datetime

import typer

from dbt_freshness.console.durations import format_duration
from dbt_freshness.console.output import Format, show
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import Views, listed

COLUMNS = ("fqn", "step", "started_at", "ended_at", "seconds")
_STEPS = {
    "load": "from its fresh_at to the end of its job",
    "wait": "waited for its job to start",
    "job": "its job ran",
    "idle": "since then",
}
_STAGES = ("producer_buffering", "write_lag", "read_lag", "end_to_end")


def explain(target: Target, name: str, output_format: Format) -> str:
    """Returns the table's status."""
    with target.views() as views:
        table = views.table(name)
        hops = views.connection.query(
            f"select * from {views.relation('freshness_hops')} where is_oldest_parent"
        )
        steps = _steps(table, _chain(table["fqn"], hops))
        stages = _newest_stages(views, [step["fqn"] for step in steps])
        prefix = f"{views.connection.database}."

    if output_format is Format.table:
        _tell(table, steps, stages, prefix)
    else:
        show(steps, output_format, COLUMNS)
    return str(table["status"])


def _chain(fqn: str, hops: list[Row]) -> list[Row]:
    """The hops through which a table got its age, from the oldest source on."""
    by_job = {hop["job_id"]: hop for hop in hops if hop["job_id"] is not None}
    hop = next((hop for hop in hops if hop["fqn"] == fqn and hop["is_latest"]), None)
    chain = []
    while hop:
        chain.append(hop)
        hop = by_job.pop(hop["parent_job_id"], None)
    return chain[::-1]


def _steps(table: Row, chain: list[Row]) -> list[Row]:
    """Stretches that follow one another from the table's `fresh_at` until now."""
    if table["fresh_at"] is None:
        return []
    steps: list[Row] = []

    def add(fqn: str, step: str, until: datetime) -> None:
        since = steps[-1]["ended_at"] if steps else table["fresh_at"]
        until = max(since, until)
        seconds = until.timestamp() - since.timestamp()
        steps.append(dict(zip(COLUMNS, (fqn, step, since, until, seconds), strict=True)))

    if chain:
        add(chain[0]["parent_fqn"], "load", chain[0]["parent_ready_at"])
    for hop in chain:
        if hop["job_id"] is not None:  # A view has no job.
            add(hop["fqn"], "wait", hop["job_started_at"])
            add(hop["fqn"], "job", hop["job_ended_at"])
    add(table["fqn"], "idle", table["checked_at"])
    return steps


def _newest_stages(views: Views, fqns: list[str]) -> list[Row]:
    """The newest partition with stage lags of each of these tables that has one."""
    query = (
        f"select * from {views.relation('freshness_partitions')} where fqn = ? "
        f"and coalesce({', '.join(f'{stage}_seconds' for stage in _STAGES)}) is not null "
        "order by partition_start desc limit 1"
    )
    return [row for fqn in dict.fromkeys(fqns) for row in views.connection.query(query, [fqn])]


def _tell(table: Row, steps: list[Row], stages: list[Row], prefix: str) -> None:
    age = table["data_age_seconds"]
    summary = "its age is unknown" if age is None else f"data age {format_duration(age)}"
    typer.echo(f"{table['fqn'].removeprefix(prefix)}: {table['status']}, {summary}.")
    if table["cause"]:
        root = table["root_cause_fqn"].removeprefix(prefix)
        typer.echo(f"Cause: {table['cause']}. Look at {root} first.")
    if table["problem"]:
        typer.echo(f"Problem: {table['problem']}")
    if table["unknown_parents"]:
        typer.echo(f"Cannot be dated: {', '.join(listed(table['unknown_parents']))}")
    if steps:
        typer.echo()
        show([_step_line(step, age, prefix) for step in steps], Format.table)
    if stages:
        typer.echo("\nThe mean time that a record spent in each stage:\n")
        show([_stage_line(row, prefix) for row in stages], Format.table)


def _step_line(step: Row, age: float, prefix: str) -> Row:
    is_instant_load = step["step"] == "load" and not step["seconds"]
    return {
        "from": step["started_at"],
        "table": step["fqn"].removeprefix(prefix),
        "what": "had its newest data" if is_instant_load else _STEPS[step["step"]],
        "took": "" if is_instant_load else format_duration(step["seconds"]),
        "share": f"{step['seconds'] / age:.0%}" if age and not is_instant_load else "",
    }


def _stage_line(row: Row, prefix: str) -> Row:
    return {
        "table": row["fqn"].removeprefix(prefix),
        "partition": row["partition_date"],
        **{stage: format_duration(row[f"{stage}_seconds"]) for stage in _STAGES},
    }
