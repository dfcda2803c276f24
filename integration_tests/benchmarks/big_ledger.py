"""The views, the hook and the upkeep on a simulated ledger of 5,000 tables, 10,000 rows an hour.

Each figure is taken on the whole ledger and on a tenth of it, with the last hour not yet settled.
"""

import argparse
import statistics
import sys
import time
from contextlib import closing, redirect_stdout
from datetime import timedelta
from io import StringIO

from benchmarks.side_by_side import new_warehouse
from harness.files import model, select_from, sources
from harness.project import Project, utc
from harness.rows import let_time_pass, literal

TABLES = 5000
END = utc("03-20 12:00")
LIMITS = {"warn_after": "2h", "error_after": "4h"}
TIGHT_LIMITS = {"error_after": "25m"}
VIEWS = "analytics_freshness.freshness"
PLAIN_LATEST = "select fqn, max(fresh_at) from freshness.tbl_freshness group by 1"
PLAIN_MONTHLY = """
    select fqn, date_trunc('month', job_ended_at),
        sum(greatest(
            0, date_part('epoch', least(next_at, fresh_at + interval '4' hour) - job_ended_at)
        ))
    from (
        select fqn, fresh_at, job_ended_at,
            lead(job_ended_at) over (partition by fqn order by job_ended_at) as next_at
        from freshness.tbl_freshness
    ) as steps
    group by 1, 2
"""


def project_files(tables, limits=LIMITS):
    """Sources, half of them reported by loaders, under four layers of models, a tenth views."""
    width = tables // 5
    observed = {"ingestion_time": "ingested_at", **limits}
    declared = {f"t{n}": observed if n % 2 else limits for n in range(width)}
    files = {"models/sources.yml": sources(**declared)}
    for n in range(width, tables):
        above = [n - width, (n // width - 1) * width + n * 7 % width]
        parents = [f"raw.t{each}" if each < width else f"t{each}" for each in above]
        files[f"models/t{n}.sql"] = model(
            select_from(*parents), "table" if n % 10 else "view", **limits
        )
    return files


def add_rows(project, end, count, tables=TABLES):
    """A row for each table every half hour. Each stalls for six hours about every fifty days."""
    database, half_hours = project.warehouse.database, int(end.timestamp()) // 1800
    width = tables // 5
    project.query(f"""
        insert into freshness.tbl_freshness (
            fqn, table_catalog, table_schema, table_name, system, kind, environment, basis,
            fresh_at,
            job_started_at, job_ended_at, recorded_at, observed_since, is_empty
        )
        select
            '{database}.' || schema_name || '.t' || n, '{database}', schema_name, 't' || n,
            case when kind = 'report' then 'airflow' else 'dbt' end, kind,
            'shop.{database}.analytics',
            case when kind = 'build' then 'inherited' else 'ingestion_time' end,
            to_timestamp((slot - stalled) * 1800 - 60), ended_at, ended_at, ended_at,
            case when kind = 'observation' then ended_at - interval '30' minute end,
            case when n < {width} or n % 10 > 0 then false end  -- A view's build reads no rows.
        from (
            select
                n, slot,
                to_timestamp(slot * 1800 + case when n < {width} then 1800 else n % 1700 end)
                as ended_at,
                case when n < {width} then 'raw' else 'analytics' end as schema_name,
                case when n >= {width} then 'build' when n % 2 = 1 then 'observation'
                else 'report' end
                as kind,
                case when (slot + n % {width} * 37) % 2400 < 12
                    then (slot + n % {width} * 37) % 2400 else 0 end as stalled
            from (
                select i % {tables} as n, cast(floor(i / {tables}) as bigint) as slot
                from generate_series(
                    cast({half_hours * tables - count} as bigint), {half_hours * tables - 1}
                ) as numbers (i)
            ) as slots
        ) as simulated
    """)


def show_progress(event):
    if event.info.msg.startswith("dbt_freshness: settl"):
        print(time.strftime("%X"), event.info.msg, file=sys.stderr)


def prepare(folder, warehouse, rows, tables=TABLES, limits=LIMITS):
    project, width = Project(folder, warehouse, project_files(tables, limits)), tables // 5
    project.query("create schema raw; create schema analytics")
    for first in range(0, tables, 500):
        project.query(
            "".join(
                f"create table {'raw' if n < width else 'analytics'}.t{n} "
                "(ingested_at timestamptz);"
                for n in range(first, min(first + 500, tables))
            )
        )
    project.dbt("run", "--select=dbt_freshness", now=END)
    indexes = []
    if warehouse.engine == "postgres":  # Loading is quicker without them.
        indexes = project.query("select * from pg_indexes where tablename = 'tbl_freshness'")
    for index in indexes:
        project.query(f"drop index freshness.{index['indexname']}")
    add_rows(project, END - timedelta(hours=1), rows - 2 * tables, tables)
    for index in indexes:
        project.query(f"set maintenance_work_mem = '1GB'; {index['indexdef']}")
    project.query("analyze")
    settled_at = END - timedelta(hours=1)
    project.dbt("run-operation", "dbt_freshness.settle", now=settled_at, on_event=show_progress)
    add_rows(project, END, 2 * tables, tables)
    project.query("vacuum analyze" if indexes else "checkpoint")
    let_time_pass(project, END)
    return project


def time_query(project, query, repeats):
    """Median seconds to compute every column, without the cost of sending the rows."""
    seconds = []
    with closing(project.warehouse.connect()) as connection:
        for _ in range(repeats):
            started = time.perf_counter()
            connection.execute(f"create temporary table result as {query}")
            seconds.append(time.perf_counter() - started)
            connection.execute("drop table result")
    return statistics.median(seconds)


def time_runs(project, tables):
    """Median seconds, by dbt's clock, of one model with its hook, and of settling an hour."""
    model_seconds, upkeep_seconds, name = [], [], f"t{tables // 5 + 1}"
    for hour in range(1, 6):
        now = END + timedelta(hours=hour)
        add_rows(project, now, 2 * tables, tables)
        project.query(f"insert into raw.t1 values ({literal(now)})")
        nodes = project.dbt("run", f"--select={name}", now=now).nodes
        model_seconds.append(nodes[name].execution_time)
        timing = nodes["dbt_freshness-on-run-end-0"].timing[0]
        upkeep_seconds.append((timing.completed_at - timing.started_at).total_seconds())
    return statistics.median(model_seconds), statistics.median(upkeep_seconds)


def time_views(project):
    figures = {
        "plain latest": time_query(project, PLAIN_LATEST, 3),
        "plain monthly": time_query(project, PLAIN_MONTHLY, 1),
    }
    for view in ("current", "monthly", "incidents", "daily", "arrivals"):
        figures[f"freshness_{view}"] = time_query(project, f"select * from {VIEWS}_{view}", 5)
    return figures


def measure(engine, rows, options):
    limits = TIGHT_LIMITS if options.breaching else LIMITS
    with new_warehouse(engine) as (folder, warehouse), redirect_stdout(StringIO()):
        project = prepare(folder, warehouse, rows, options.tables, limits)
        figures = time_views(project)
        if not options.views_only:
            figures["model with hook"], figures["upkeep"] = time_runs(project, options.tables)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=31_630_551)
    parser.add_argument("--engines", nargs="+", default=["duckdb", "postgres"])
    parser.add_argument("--tables", type=int, default=TABLES)
    parser.add_argument(
        "--breaching", action="store_true", help="a 25-minute limit, which every load breaks"
    )
    parser.add_argument(
        "--views-only", action="store_true", help="leave out the tenth, the hook and the upkeep"
    )
    options = parser.parse_args()
    for engine in options.engines:
        tenth = {} if options.views_only else measure(engine, options.rows // 10, options)
        whole = measure(engine, options.rows, options)
        heading = f"{'a tenth':>9}{'ratio':>7}" if tenth else ""
        print(f"\n{engine}, {options.rows:,} rows\n{'seconds':24}{'whole':>9}{heading}")
        for name, seconds in whole.items():
            growth = f"{tenth[name]:9.3f}{seconds / tenth[name]:7.2f}" if tenth else ""
            print(f"{name:24}{seconds:9.3f}{growth}")
        for view, plain in (("current", "latest"), ("monthly", "monthly")):
            ratio = whole[f"plain {plain}"] / whole[f"freshness_{view}"]
            print(f"freshness_{view} is {ratio:.1f}x as fast as the plain query", flush=True)


if __name__ == "__main__":
    main()
