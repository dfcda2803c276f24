"""Checks the last dbt run's ledger rows against dbt's own results and against the tables."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from dateutil.parser import isoparse

from dbt_freshness.console.output import counted, note, progress
from dbt_freshness.dbt.artifacts import LastRun, Manifest, Node
from dbt_freshness.dbt.calls import operation
from dbt_freshness.errors import UsageError
from dbt_freshness.install.hooks import calls_record
from dbt_freshness.target import Target
from dbt_freshness.warehouse import Connection, Row
from dbt_freshness.warehouse.builds import builds_of
from dbt_freshness.warehouse.names import resolve_names

_TIMES = ("highwater_end", "newest_event_at", "newest_ingested_at")


class Mismatch(NamedTuple):
    node: str
    check: str
    detail: str


def passes_verification(target: Target) -> bool:
    """For a command whose own result is something else: mismatches go to standard error."""
    mismatches = verify_last_run(target)
    for node, check, detail in mismatches:
        note(f"  {node}, {check}: {detail}")
    return not mismatches


def verify_last_run(target: Target) -> list[Mismatch]:
    run = LastRun.read(target.project.target_path)
    if not run.is_a_refresh:
        raise UsageError(
            f"dbt's last results are of `dbt {run.description}`, which records no build. "
            "Verify right after `dbt build` or `dbt run`, or use `dbt-freshness run`."
        )
    with progress("Checking the ledger against the tables"):
        checked, mismatches = _verify(target.as_in(run), run)
    note(f"Checked {checked}; mismatches: {len(mismatches) or 'none'}.")
    return mismatches


def _verify(target: Target, run: LastRun) -> tuple[str, list[Mismatch]]:
    manifest = Manifest.read(target.project.target_path)
    nodes = manifest.recorded_nodes()
    built = manifest.built_in(run)
    with target.warehouse.connect(read_only=True) as connection:
        ledger = target.ledger_relation(connection)
        own, builds = builds_of(connection, ledger, run, expected=len(built))
        mismatches = [
            *_check_hooks(manifest),
            *_check_counts(nodes, run, own),
            *_check_rows(connection, nodes, own),
        ]

    # A table that has been built again since no longer shows what this run saw.
    newest = {row["fqn"]: row for row in sorted(builds, key=_end_of)}
    standing = {row["unique_id"]: row for row in own if newest[row["fqn"]] is row}
    tables = [real for real in _read_tables(target, run, own) if real["unique_id"] in standing]
    for real in tables:
        row = standing[real["unique_id"]]
        mismatches += [
            Mismatch(real["unique_id"], "watermark", detail)
            for detail in _compare(row, real, nodes[real["unique_id"]])
        ]
    return f"{counted(len(built), 'build')} and read {counted(len(tables), 'table')}", mismatches


def _end_of(build: Row) -> float:
    return build["job_ended_at"].timestamp() if build["job_ended_at"] else 0


def _check_hooks(manifest: Manifest) -> Iterator[Mismatch]:
    # A team may call the hook from a macro of its own.
    wrappers = {key for key, macro in manifest.macros.items() if calls_record(macro["macro_sql"])}
    for key, node in manifest.recorded_nodes().items():
        is_wrapped = wrappers.intersection(node["depends_on"]["macros"])
        if not is_wrapped and not calls_record(node["config"].get("post-hook")):
            yield Mismatch(key, "hook", "it lacks the post-hook; run `dbt-freshness init`")


def _check_counts(nodes: dict[str, Node], run: LastRun, rows: list[Row]) -> Iterator[Mismatch]:
    ids = defaultdict(list)
    for row in rows:
        ids[row["unique_id"]].append(str(row["id"]))
    for key in nodes:
        status = run.statuses.get(key, "not run")
        expected = 1 if status == "success" else 0
        if len(ids[key]) != expected:
            found = f"{len(ids[key])} (id {', '.join(ids[key])})" if ids[key] else "none"
            detail = f"dbt says {status}, which needs {expected}; the ledger has {found}"
            if not ids[key] and run.why_unrecorded:
                detail += f". {run.why_unrecorded}; mend that and build it again"
            yield Mismatch(key, "rows", detail)


def _check_rows(
    connection: Connection, nodes: dict[str, Node], rows: list[Row]
) -> Iterator[Mismatch]:
    rows = [row for row in rows if row["unique_id"] in nodes]
    tables = resolve_names(connection, (nodes[row["unique_id"]]["relation_name"] for row in rows))
    for row in rows:
        key, started = row["unique_id"], row["job_started_at"]
        fqn = tables[nodes[key]["relation_name"]].fqn
        if row["fqn"] != fqn:
            yield Mismatch(key, "name", f"the ledger says {row['fqn']}; dbt built {fqn}")
        if not (row["fresh_at"] and started and row["fresh_at"] <= started):
            detail = f"fresh_at is {row['fresh_at']}, and the job started at {started}"
            yield Mismatch(key, "fresh_at", detail)


def _read_tables(target: Target, run: LastRun, rows: list[Row]) -> list[Row]:
    """dbt reads them, so that time values are parsed by the same SQL everywhere."""
    if not rows:
        return []
    printing = operation("_print_times", invocation=run.invocation_id, from_id=rows[0]["id"])
    return target.dbt.answers("times", *printing)


def _compare(row: Row, real: Row, node: Node) -> Iterator[str]:
    if real["problem"]:
        yield f"the table cannot be measured: {real['problem']}"
        return
    if row["is_empty"] != (real["is_empty"] == "true"):
        yield f"is_empty is {row['is_empty']} in the ledger and {real['is_empty']} in the table"
    expected = {name: _instant(real[name]) for name in _TIMES}
    if node["config"]["materialized"] in ("table", "seed"):
        expected["highwater_start"] = _instant(real["oldest"])
    for name, value in expected.items():
        if row[name] != value and not _moved_with_the_clock(row, row[name], value):
            yield f"{name} is {row[name]} in the ledger and {value} in the table"
    start, end = row["highwater_start"], row["highwater_end"]
    if start and end and start > end:
        yield f"highwater_start is {start}, after highwater_end, {end}"


def _moved_with_the_clock(row: Row, stored: datetime | None, real: datetime | None) -> bool:
    """Today's date stands for now, and a row that was in the future may have come due."""
    started, ended = row["job_started_at"], row["job_ended_at"]
    if not (real and started and ended and real > ended):
        return False
    return bool(row["has_future_rows"] or (stored and started <= stored <= ended))


def _instant(text: str | None) -> datetime | None:
    return isoparse(text.replace(" UTC", "Z")) if text else None
