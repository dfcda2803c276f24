"""`status`, `observe` and the webhook on Postgres, with simulated sources.

Commands are timed as whole processes, in turns, with dbt's parse cache warm. `dbt source
freshness` runs in a project without the package. Start-up is an operation that does nothing.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from companion.driver import EXECUTABLE
from companion.webhook_client import Webhook, send
from dbt_freshness.dbt.calls import operation
from harness.postgres_server import PostgresServer
from harness.project import DBT, Project
from harness.warehouses import Postgres

ROWS_PER_SOURCE = 1000


def make_projects(folder, warehouse, source_count):
    """One project with the package and one without, on the same sources."""
    names = [f"feed_{number}" for number in range(source_count)]
    rows = (
        "select id, now() - id * interval '1 minute' as loaded_at "
        f"from generate_series(1, {ROWS_PER_SOURCE}) as id"
    )
    warehouse.query(
        "create schema raw;" + "".join(f"create table raw.{name} as {rows};" for name in names)
    )
    limit = {"error_after": {"count": 1, "period": "day"}}
    config = {"loaded_at_field": "loaded_at", "freshness": limit}
    source = {"name": "raw", "config": config, "tables": [{"name": name} for name in names]}
    files = {
        "models/sources.yml": {"sources": [source]},
        "macros/nothing.sql": "{% macro nothing() %}{% endmacro %}",
    }
    monitored = Project(folder / "monitored", warehouse, files)
    bare = Project(folder / "bare", warehouse, files, models={})
    bare.write({"packages.yml": None, "macros/strategy.sql": None})
    shutil.rmtree(bare.folder / "dbt_packages")
    for project in (monitored, bare):
        project.set_profile(threads=4)
    return monitored, bare


def seconds(project, *command):
    environment = {**os.environ, **project.environment(now=None)}
    started = time.perf_counter()
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return time.perf_counter() - started


def time_commands(monitored, bare, source_count, repeats):
    commands = {
        "dbt source freshness": (bare, DBT, "source", "freshness"),
        "start-up, bare": (bare, DBT, "run-operation", "nothing"),
        "observe": (monitored, EXECUTABLE, "observe"),
        "start-up, with the package": (
            monitored,
            DBT,
            "run-operation",
            "nothing",
            "--no-write-json",
        ),
        "observe, by dbt alone": (monitored, DBT, *operation("observe")),
        "status": (monitored, EXECUTABLE, "status"),
    }
    seconds(monitored, DBT, "run")
    seconds(*commands["start-up, bare"])
    rounds = [{name: seconds(*each) for name, each in commands.items()} for _ in range(repeats)]
    assert [row["status"] for row in monitored.view("current")] == ["pass"] * source_count
    assert len(monitored.ledger("raw.feed_0")) >= repeats

    median = {}
    for name in commands:
        times = [each[name] for each in rounds]
        median[name] = statistics.median(times)
        print(f"{name:28} {median[name]:6.2f} s  ({min(times):.2f} to {max(times):.2f})")
    theirs = median["dbt source freshness"] - median["start-up, bare"]
    print(f"status is {median['dbt source freshness'] / median['status']:.1f}x faster (target 5x)")
    for name in ("observe", "observe, by dbt alone"):
        ours = median[name] - median["start-up, with the package"]
        print(
            f"{name}: {ours:.2f} s above start-up, "
            f"{ours / theirs:.0%} of {theirs:.2f} s (target 33%)"
        )


def time_webhook(project, senders, duration):
    def keep_sending(sender):
        latencies = {}
        with closing(webhook.connect()) as connection:
            while (sent_at := time.perf_counter()) < started + duration:
                key = f"{senders}-{sender}-{len(latencies)}"
                report = {"table": f"raw.posted_by_{senders}", "key": key}
                code, answer = send(connection, "POST", "/reports", report)
                assert code == 201, answer
                latencies[key] = time.perf_counter() - sent_at
        return latencies

    with Webhook(project) as webhook, ThreadPoolExecutor(senders) as pool:
        started = time.perf_counter()
        by_sender = list(pool.map(keep_sending, range(senders)))
        elapsed = time.perf_counter() - started
    latencies = {key: latency for each in by_sender for key, latency in each.items()}
    stored = [row["report_key"] for row in project.ledger(f"raw.posted_by_{senders}")]
    assert sorted(stored) == sorted(latencies), "a report was lost or stored twice"
    slowest = statistics.quantiles(latencies.values(), n=100)[98]
    print(
        f"webhook, {senders} at a time: {len(stored) / elapsed:.0f} reports a second (target 200), "
        f"p99 {slowest * 1000:.1f} ms, all {len(stored)} stored once"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=int, default=200)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10, help="of each webhook load")
    options = parser.parse_args()
    with PostgresServer(durable=True) as server, tempfile.TemporaryDirectory() as folder:
        monitored, bare = make_projects(Path(folder), Postgres(server), options.sources)
        time_commands(monitored, bare, options.sources, options.repeats)
        for senders in (1, 8):
            time_webhook(monitored, senders, options.seconds)


if __name__ == "__main__":
    main()
