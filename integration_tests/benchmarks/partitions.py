"""The cost of filling freshness_partitions, on a simulated table with 50 checked columns.

A fill is the operation measure_partitions, timed from its first look at the table to its commit,
Jinja included. dbt's start-up is left out, as it is for the plain queries.

  measures   every row of the table, against a plain `group by` query for each measure
  history    the usual fill of the last 7 days, with a tenth of the history and with all of it
"""

import argparse
import json
import math
import os
import statistics
import time
from contextlib import closing
from datetime import timedelta
from unittest import mock

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from benchmarks.side_by_side import new_warehouse
from harness.files import sources
from harness.project import Project, utc

END, DAYS = utc("03-10 12:00"), 300
CHECKED = [f"value_{number}" for number in range(50)]
SETTINGS = {
    "event_time": "event_at",
    "delivery_time": "delivered_at",
    "ingestion_time": "ingested_at",
    "processing_time": "processed_at",
    "late_after": "5m",
    "partitions": {"not_null": CHECKED},
}
LAG = "date_part('epoch', {1} - {0})".format
LATENESS = LAG("event_at", "ingested_at")
PLAIN = {
    "row_count": "count(*)",
    "ingestion_delay_seconds": LAG("max(event_at)", "max(ingested_at)"),
    "reload_lag_seconds": f"max({LATENESS})",
    "late_percent": f"100.0 * count(*) filter (where {LATENESS} > 300) / count(*)",
    **{
        f"lateness_p{rank}_seconds": f"percentile_cont(0.{rank}) within group (order by {LATENESS})"
        for rank in (50, 95, 99)
    },
    "producer_buffering_seconds": f"avg({LAG('event_at', 'delivered_at')})",
    "write_lag_seconds": f"avg({LAG('delivered_at', 'ingested_at')})",
    "read_lag_seconds": f"avg({LAG('ingested_at', 'processed_at')})",
    "end_to_end_seconds": f"avg({LATENESS})",
    "mean_gap_seconds": f"{LAG('min(event_at)', 'max(event_at)')} / (count(*) - 1)",
}


def create_table(project, name, rows_per_day, days):
    """Stored in the order of ingestion, and on Postgres indexed by both times."""
    ingested = f"{END.timestamp():.0f} - ({rows_per_day * days} - id) * {86400 / rows_per_day}"
    values = ", ".join(
        f"nullif(cast(id as integer) % {97 + number}, 0) as {column}"
        for number, column in enumerate(CHECKED)
    )
    project.query(f"""
        create schema if not exists raw;
        create table raw.{name} as
        select
            to_timestamp(ingested - id % 600) as event_at,
            to_timestamp(ingested - id % 600 % 7) as delivered_at,
            to_timestamp(ingested) as ingested_at,
            to_timestamp(ingested + id % 60) as processed_at,
            {values}
        from (
            select id, floor(cast({ingested} as double precision)) as ingested
            from generate_series(1, {rows_per_day * days}) as ids (id)
        ) as simulated
    """)
    if project.warehouse.engine == "postgres":
        for column in ("event_at", "ingested_at"):
            project.query(f"create index on raw.{name} ({column})")
        project.query(f"vacuum analyze raw.{name}")


def fill_seconds(project, table, **arguments):
    moments = []

    def note_the_time(event):
        if f'"raw"."{table}"' in event.info.msg or "measured partitions" in event.info.msg:
            moments.append(time.perf_counter())

    given = json.dumps({"select": table, **arguments})
    operation = ["run-operation", "dbt_freshness.measure_partitions", "--args", given]
    with mock.patch.dict(os.environ, project.environment()):
        result = dbtRunner(callbacks=[note_the_time]).invoke([*operation, "--log-level=error"])
    DuckDBConnectionManager.close_all_connections()
    assert result.success, result.exception
    return moments[-1] - moments[0]


def compare_measures(project, runs, timed_columns):
    start = f"{END - timedelta(DAYS):%F}"
    one_pass = statistics.median(fill_seconds(project, "long", start=start) for _ in range(runs))
    stored = project.query(
        "select * from analytics_freshness.freshness_state_partitions "
        f"where fqn = '{project.fqn('raw.long')}' order by partition_date"
    )
    stored = [{**row, **json.loads(row["null_percents"])} for row in stored]
    sample = CHECKED[len(CHECKED) // timed_columns // 2 :: len(CHECKED) // timed_columns]
    nulls = {column: f"100.0 * (count(*) - count({column})) / count(*)" for column in sample}

    seconds = {}
    with closing(project.warehouse.connect()) as connection:
        for name, measure in {**PLAIN, **nulls}.items():
            began = time.perf_counter()
            rows = connection.execute(
                f"select date_trunc('day', event_at), {measure} from raw.long group by 1"
            ).fetchall()
            seconds[name] = time.perf_counter() - began
            for (_, value), row in zip(sorted(rows)[-DAYS:], stored[-DAYS:], strict=True):
                assert math.isclose(value, row[name], abs_tol=1e-6), (name, value, row[name])
    plain = sum(seconds[name] for name in PLAIN)
    plain += len(CHECKED) * statistics.mean(seconds[name] for name in nulls)
    print(
        f"one pass {one_pass:.2f} s; {len(PLAIN) + len(CHECKED)} queries {plain:.2f} s "
        f"({len(sample)} of the {len(CHECKED)} null checks timed): {plain / one_pass:.1f}x"
    )


def compare_histories(project, runs):
    rounds = [[fill_seconds(project, name) for name in ("short", "long")] for _ in range(runs + 1)]
    short, long = (statistics.median(times[1:]) for times in zip(*rounds, strict=True))
    print(f"{DAYS // 10} days {short:.2f} s; {DAYS} days {long:.2f} s: {long / short:.2f}x")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", choices=["duckdb", "postgres"], action="append")
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 11), metavar="1..10")
    parser.add_argument("--timed-columns", type=int, default=50, choices=[2, 5, 10, 25, 50])
    options = parser.parse_args()

    for engine in options.engine or ["duckdb", "postgres"]:
        with new_warehouse(engine) as (folder, warehouse):
            files = {"models/sources.yml": sources(short=SETTINGS, long=SETTINGS)}
            project = Project(folder, warehouse, files)
            for name, days in (("short", DAYS // 10), ("long", DAYS)):
                create_table(project, name, math.ceil(options.rows / DAYS), days)
            print(f"{engine}, {options.rows:,} rows", flush=True)
            compare_histories(project, 2 * options.runs - 1)
            compare_measures(project, options.runs, options.timed_columns)


if __name__ == "__main__":
    main()
