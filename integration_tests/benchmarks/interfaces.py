"""Every view, generic test and command, on a small and a large simulated warehouse.

Views are timed in the engine, tests by dbt's clock, and commands as whole processes.
"""

import argparse
import os
import subprocess
import time
from contextlib import redirect_stdout
from io import StringIO

from benchmarks.big_ledger import END, VIEWS, prepare, time_query
from benchmarks.side_by_side import new_warehouse
from companion.driver import EXECUTABLE
from harness.files import model, select_from, sources
from harness.project import PACKAGE

# Tables, ledger rows, and rows of the table that the tests read.
SIZES = {"small": (20, 20_000, 20_000), "large": (500, 500_000, 2_000_000)}
TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
TESTS = {
    "is_fresh": {},
    "kpi_at_least": {"percent": 0},
    "freshness_is_usual": {},
    "lateness_within": {"within": "1h"},
    "lateness_is_stable": {},
    "stage_lag_within": {"stage": "end_to_end", "within": "1h"},
    "no_missed_rows": {},
}
COMMANDS = [
    "init",
    "run --select events",
    "verify",
    "verify --deep",
    "observe",
    "status",
    "status events",
    "wait events --fresher-than 36500d",
    "record raw.t0 --system cron",
    "alert --dry-run",
    "report",
    "suggest events",
    "prune --older-than 7d --dry-run",
]


def add_events(project, rows):
    """Sixty days of rows, in a windowed model that has every test and its partitions measured."""
    project.query(f"""
        create table raw.feed as
        select to_timestamp(second - n % 600) as event_at, to_timestamp(second) as ingested_at
        from (
            select n, {END.timestamp()} - (n - 1) * {60 * 86400 / rows} as second
            from generate_series(1, {rows}) as numbers (n)
        ) as seconds
    """)
    declared = sources(feed=TIMES)
    declared["sources"][0].update(name="large", schema="raw")
    tests = [
        {f"dbt_freshness.{name}": {"name": name, "arguments": its}} for name, its in TESTS.items()
    ]
    declared["models"] = [{"name": "events", "data_tests": tests}]
    query = select_from("raw.feed").replace("'raw'", "'large'")
    events = model(
        query + " where {{ dbt_freshness.in_window() }}",
        "incremental",
        {"incremental_strategy": "insert_overwrite_window"},
        error_after="1d",
        partitions=True,
        **TIMES,
    )
    project.write({"models/events.yml": declared, "models/events.sql": events})
    project.dbt("run", "--select=events", now=END)


def time_command(project, command):
    started = time.perf_counter()
    done = subprocess.run(
        [EXECUTABLE, *command.split()],
        cwd=project.folder,
        env={**os.environ, **project.environment(END)},
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1), command + done.stdout + done.stderr
    return time.perf_counter() - started


def measure(project):
    figures = {}
    for path in sorted((PACKAGE / "models").glob("*.sql")):
        query = f"select * from {VIEWS}{path.stem.removeprefix('freshness')}"
        figures[f"view {path.stem}"] = time_query(project, query, 3)
    tested = project.dbt("test", "--select=events", "--threads=1", now=END, check=False)
    for name in TESTS:
        assert tested.status(name) != "error", tested.log
        figures[f"test {name}"] = tested.nodes[name].execution_time
    return figures | {command: time_command(project, command) for command in COMMANDS}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engines", nargs="+", default=["duckdb", "postgres"])
    for engine in parser.parse_args().engines:
        results = []
        for tables, ledger_rows, rows in SIZES.values():
            with new_warehouse(engine) as (folder, warehouse), redirect_stdout(StringIO()):
                project = prepare(folder, warehouse, ledger_rows, tables)
                add_events(project, rows)
                results.append(measure(project))
        print(f"\n{engine + ', seconds':40}" + "".join(f"{size:>8}" for size in SIZES))
        for name in results[0]:
            print(f"{name:40}" + "".join(f"{each[name]:8.2f}" for each in results), flush=True)


if __name__ == "__main__":
    main()
