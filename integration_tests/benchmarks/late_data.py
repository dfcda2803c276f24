"""insert_overwrite_window against dbt's own strategies, on simulated readings.

A time is dbt's own for the model, from compiling to commit, with the ledger row. The strategies
take turns on the same source, and each table is checked against it at the end.
"""

import argparse
import statistics
import tempfile
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

from harness.postgres_server import PostgresServer
from harness.project import Project, utc
from harness.warehouses import DuckDB, Postgres
from late_data.feeds import copy_of, source

START = utc("03-10 12:00")
DAYS = 30
META = {"freshness_ingestion_time": "ingested_at"}
MODELS = {
    "window": copy_of("readings", meta=META),
    "window_with_key": copy_of("readings", meta=META, unique_key="id"),
    "delete_insert": f"""
        {{{{ config(materialized='incremental', incremental_strategy='delete+insert',
                    unique_key='id', meta={META}) }}}}
        select * from {source("readings")} where ingested_at >= '2026-03-08 00:00+00'""",
    "microbatch": f"""
        {{{{ config(materialized='incremental', incremental_strategy='microbatch',
                    event_time='ingested_at', begin='2026-02-08', batch_size='day', meta={META},
                    unique_key='id' if target.type == 'postgres' else none) }}}}
        select * from {source("readings")}""",
}
SAME_WINDOW = ["--event-time-start", "2026-03-08", "--event-time-end", "2026-03-11"]


class Bench:
    """One source, and a table for each model that already holds all of it."""

    def __init__(self, folder, warehouse, models, rows_per_day, days):
        table = {"name": "readings", "config": {"event_time": "ingested_at", "meta": META}}
        files = {f"models/{name}.sql": MODELS[name] for name in models}
        files["models/sources.yml"] = {"sources": [{"name": "raw", "tables": [table]}]}
        self.project = Project(folder, warehouse, files)
        self.models, self.rows_per_day, self.now = models, rows_per_day, START
        self.is_postgres = warehouse.engine == "postgres"

        query = self.project.query
        query("create schema raw; create schema analytics")
        query(f"create table raw.readings as {self.readings(START - timedelta(days), START)}")
        for name in models:
            query(f"create table analytics.{name} as select * from raw.readings")
        if self.is_postgres:
            query("create index on raw.readings (ingested_at)")
            for name in models:
                query(f"create index on analytics.{name} (ingested_at)")
                if "unique_key" in MODELS[name]:
                    query(f"create index on analytics.{name} (id)")
            query("vacuum analyze")
        self.measure(self.add_an_hour)  # Warms the caches.

    def readings(self, after, until):
        step = 86400 / self.rows_per_day
        first, last = (int(moment.timestamp() / step) for moment in (after, until))
        return f"""
            select
                id,
                cast(id % 5000 as integer) as device_id,
                to_timestamp(id * {step} - id % 600) as event_at,
                to_timestamp(id * {step}) as ingested_at,
                cast(id % 997 as double precision) / 7 as value,
                'status-' || id % 13 as status
            from generate_series(cast({first + 1} as bigint), {last}) as ids(id)"""

    def add_an_hour(self):
        before, self.now = self.now, self.now + timedelta(hours=1)
        self.project.query(f"insert into raw.readings {self.readings(before, self.now)}")

    def change_every_row(self):
        self.project.query(
            "update raw.readings set value = value + 1 where ingested_at >= '2026-03-08 00:00+00'"
        )

    def measure(self, change):
        change()
        if self.is_postgres:
            self.project.query("vacuum")
            self.project.query("checkpoint")
        run = self.project.dbt(
            "run", "--select", *self.models, "--threads=1", "--quiet", *SAME_WINDOW, now=self.now
        )
        return {name: run.nodes[name].execution_time for name in self.models}

    def check(self):
        totals = "select count(*), sum(id), sum(cast(value * 7 as bigint)) as amount from {}"
        expected = self.project.query(totals.format("raw.readings"))
        for name in self.models:
            assert self.project.query(totals.format(f"analytics.{name}")) == expected, name


def report(title, samples):
    print(f"\n{title}")
    medians = {name: statistics.median(each[name] for each in samples) for name in samples[0]}
    baseline = next(iter(medians.values()))
    for name, seconds in medians.items():
        runs = " ".join(f"{each[name]:.2f}" for each in samples)
        print(f"  {name:18}{seconds:7.2f} s {seconds / baseline:6.2f}x   ({runs})", flush=True)


def compare_strategies(new_bench, engine, runs):
    bench = new_bench(list(MODELS), DAYS)
    for title, change in [
        ("an hour of new rows", bench.add_an_hour),
        ("every row of the window changed", bench.change_every_row),
    ]:
        report(f"{engine}: {title}", [bench.measure(change) for _ in range(runs)])
    bench.check()


def compare_histories(new_bench, engine, runs, days):
    benches = {f"{length} days": new_bench(["window"], length) for length in (days, 10 * days)}
    samples = [
        {name: bench.measure(bench.add_an_hour)["window"] for name, bench in benches.items()}
        for _ in range(runs)
    ]
    report(f"{engine}: ten times the history, the same window", samples)
    for bench in benches.values():
        bench.check()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=["duckdb", "postgres"], action="append")
    parser.add_argument("--part", choices=["strategies", "history"], action="append")
    parser.add_argument("--rows", type=int, default=10_000_000, help="in 30 days")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 11), metavar="1..10")
    parser.add_argument("--history-days", type=int, default=6, help="of the shorter history")
    options = parser.parse_args()
    parts = options.part or ["strategies", "history"]

    for engine in options.engine or ["duckdb", "postgres"]:
        with ExitStack() as stack:
            server = engine == "postgres" and stack.enter_context(PostgresServer(durable=True))

            def new_bench(models, days, server=server, stack=stack):
                folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                warehouse = Postgres(server) if server else DuckDB(folder)
                return Bench(folder, warehouse, models, options.rows / DAYS, days)

            if "strategies" in parts:
                compare_strategies(new_bench, engine, options.runs)
            if "history" in parts:
                compare_histories(new_bench, engine, options.runs, options.history_days)


if __name__ == "__main__":
    main()
