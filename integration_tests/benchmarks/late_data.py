"""insert_overwrite_window against dbt's own strategies, on simulated readings.

A time is dbt's own for the model, from compiling to commit, with the ledger row. The strategies
take turns on the same source, and each table is checked against it at the end.
"""

import argparse
import statistics
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from harness.postgres_server import PostgresServer
from harness.project import Project, utc
from harness.warehouses import DuckDB, Postgres
from late_data.feeds import source, windowed

START = utc("03-10 12:00")
DAYS = 30
META = {"freshness_ingestion_time": "ingested_at"}
SAME_WINDOW = ["--event-time-start", "2026-03-08", "--event-time-end", "2026-03-11"]
STRATEGIES = ["window", "final_after", "delete_insert", "microbatch"]
DAY = "cast(ingested_at at time zone 'UTC' as date)"


@dataclass
class Shape:
    """`query` has a place for its source and one for its filter."""

    query: str = "select * from {} where {}"
    column: str = "ingested_at"
    key: str = "id"
    more_columns: int = 0
    total: str = "count(*) as n, sum(id) as ids, sum(cast(value * 7 as bigint)) as amount"

    def model(self, name):
        meta = META if self.column == "ingested_at" else {}
        if name in ("window", "final_after", "window_with_key"):
            window = {"column": self.column} | ({name: "2d"} if name == "final_after" else {})
            key = {"unique_key": self.key} if name == "window_with_key" else {}
            sql = self.query.format(source("readings"), "{{ dbt_freshness.in_window() }}")
            return windowed(sql, meta, window, **key)
        if name == "delete_insert":
            config = f"incremental_strategy='delete+insert', unique_key='{self.key}'"
            sql = self.query.format(source("readings"), "ingested_at >= '2026-03-08 00:00+00'")
        else:
            config = f"""incremental_strategy='microbatch', event_time='{self.column}',
                begin='2026-02-08', batch_size='day',
                unique_key='{self.key}' if target.type == 'postgres' else none"""
            sql = self.query.format(source("readings"), "true")
        return f"{{{{ config(materialized='incremental', meta={meta}, {config}) }}}} {sql}"


SHAPES = {
    "6 columns": Shape(),
    "40 columns": Shape(more_columns=34),
    "daily totals": Shape(
        f"select {DAY} as day, count(*) as n, sum(id) as ids from {{}} where {{}} group by 1",
        column="day",
        key="day",
        total="sum(n) as n, sum(ids) as ids",
    ),
}


class Bench:
    """One source, and a table for each model that already holds all of it."""

    def __init__(self, folder, warehouse, shape, models, rows_per_day, days):
        table = {"name": "readings", "config": {"event_time": "ingested_at", "meta": META}}
        files = {f"models/{name}.sql": shape.model(name) for name in models}
        files["models/sources.yml"] = {"sources": [{"name": "raw", "tables": [table]}]}
        self.project, self.shape = Project(folder, warehouse, files), shape
        self.models, self.rows_per_day, self.now = models, rows_per_day, START
        self.is_postgres = warehouse.engine == "postgres"
        self.rebuild = shape.query.format("raw.readings", "true")

        query = self.project.query
        query("create schema raw; create schema analytics")
        query(f"create table raw.readings as {self.readings(START - timedelta(days), START)}")
        for name in models:
            query(f"create table analytics.{name} as {self.rebuild}")
        if self.is_postgres:
            query("create index on raw.readings (ingested_at)")
            for name in models:
                query(f"create index on analytics.{name} ({shape.column})")
                if "unique_key" in shape.model(name):
                    query(f"create index on analytics.{name} ({shape.key})")
            query("vacuum analyze")
        self.measure(self.add_an_hour)  # Warms the caches.

    def readings(self, after, until):
        step = 86400 / self.rows_per_day
        first, last = (int(moment.timestamp() / step) for moment in (after, until))
        kinds = ["cast(id % {} as integer)", "cast(id % {} as double precision)", "'v' || id % {}"]
        more = [
            f", {kinds[number % 3].format(100 + number)} as field_{number}"
            for number in range(self.shape.more_columns)
        ]
        return f"""
            select
                id,
                cast(id % 5000 as integer) as device_id,
                to_timestamp(id * {step} - id % 600) as event_at,
                to_timestamp(id * {step}) as ingested_at,
                cast(id % 997 as double precision) / 7 as value,
                'status-' || id % 13 as status
                {"".join(more)}
            from generate_series(cast({first + 1} as bigint), {last}) as ids(id)"""

    def add_an_hour(self):
        before, self.now = self.now, self.now + timedelta(hours=1)
        self.project.query(f"insert into raw.readings {self.readings(before, self.now)}")

    def change_every_row(self):
        self.project.query(
            "update raw.readings set value = value + 1 where ingested_at >= '2026-03-08 00:00+00'"
        )

    def index_the_day(self):
        self.project.query(f"create index on raw.readings (({DAY})); analyze raw.readings")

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
        totals = f"select {self.shape.total} from {{}} as checked"
        expected = self.project.query(totals.format(f"({self.rebuild})"))
        for name in self.models:
            assert self.project.query(totals.format(f"analytics.{name}")) == expected, name


def report(title, samples):
    print(f"\n{title}")
    for name in samples[0]:
        runs = " ".join(f"{each[name]:.2f}" for each in samples)
        median = statistics.median(each[name] for each in samples)
        print(f"  {name:18}{median:7.2f} s   ({runs})", flush=True)


def compare_strategies(new_bench, title, shape, runs):
    is_plain = shape == Shape()
    bench = new_bench(shape, STRATEGIES + ["window_with_key"] * is_plain, DAYS)

    def measure(words, change, runs=runs):
        report(f"{title}, {words}", [bench.measure(change) for _ in range(runs)])

    measure("an hour of new rows", bench.add_an_hour)
    if is_plain:
        measure("every row of the window changed", bench.change_every_row, runs=1)
    elif shape.column == "day" and bench.is_postgres:
        bench.index_the_day()
        measure("with an index on the day's expression", bench.add_an_hour)
    bench.check()


def compare_histories(new_bench, engine, runs, days):
    benches = {
        f"{length} days": new_bench(Shape(), ["final_after"], length)
        for length in (days, 10 * days)
    }
    samples = [
        {name: bench.measure(bench.add_an_hour)["final_after"] for name, bench in benches.items()}
        for _ in range(runs)
    ]
    report(f"{engine}: final_after with ten times the history", samples)
    for bench in benches.values():
        bench.check()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=["duckdb", "postgres"], action="append")
    parser.add_argument("--part", choices=[*SHAPES, "history"], action="append")
    parser.add_argument("--rows", type=int, default=10_000_000, help="in 30 days")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 6), metavar="1..5")
    parser.add_argument("--history-days", type=int, default=6, help="of the shorter history")
    options = parser.parse_args()

    for engine in options.engine or ["duckdb", "postgres"]:
        for part in options.part or [*SHAPES, "history"]:
            with ExitStack() as stack:
                server = engine == "postgres" and stack.enter_context(PostgresServer(durable=True))

                def new_bench(shape, models, days, server=server, stack=stack):
                    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                    warehouse = Postgres(server) if server else DuckDB(folder)
                    return Bench(folder, warehouse, shape, models, options.rows / DAYS, days)

                if part == "history":
                    compare_histories(new_bench, engine, options.runs, options.history_days)
                else:
                    compare_strategies(new_bench, f"{engine}: {part}", SHAPES[part], options.runs)


if __name__ == "__main__":
    main()
