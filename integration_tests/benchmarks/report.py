"""The report of a large project with a simulated history: its cost, size and speed in a browser.

The project is chains of a source and four models, declared through real dbt. Each table loads
once a day at a random time, one load in 50 is skipped, and every tenth table has partitions.
The history is settled, as runs leave it, but for its last twelve hours.
"""

import argparse
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import requests

from benchmarks.side_by_side import new_warehouse
from companion.driver import EXECUTABLE, url_of
from harness.files import model, select_from, sources
from harness.project import Project, utc
from harness.rows import let_time_pass
from report.browser import chromium
from ui.server import console_of

NOW = utc("03-28 18:00")
SETTLED_AT = NOW - timedelta(hours=12)
STEPS = 5
LIMITS = {"warn_after": "36h", "error_after": "42h"}
STATE = "analytics_freshness.freshness_state"


def build_project(folder, warehouse, tables, days):
    chains = range(tables // STEPS)
    feed = {"ingestion_time": "ingested_at", "append_only": True, **LIMITS}
    files = {"models/sources.yml": sources(**{f"feed_{chain}_0": feed for chain in chains})}
    for chain in chains:
        for step in range(1, STEPS):
            parent = f"mart_{chain}_{step - 1}" if step > 1 else f"raw.feed_{chain}_0"
            meta = {f"freshness_{name}": limit for name, limit in LIMITS.items()}
            config = {
                "tags": [f"area_{chain % 25}"],
                "meta": {**meta, "owner": f"team_{chain % 40}"},
            }
            files[f"models/mart_{chain}_{step}.sql"] = model(select_from(parent), config=config)
    project = Project(folder, warehouse, files)
    project.dbt("run", "--select", "package:dbt_freshness", now=SETTLED_AT)

    project.query("create schema if not exists analytics")
    models = project.column(f"select table_name from {STATE}_declarations where depth > 0")
    for start in range(0, len(models), 500):
        batch = models[start : start + 500]
        project.query(";".join(f"create table analytics.{name} (id integer)" for name in batch))
    project.query(_ledger_sql(days))
    project.query(_partitions_sql(days))
    project.query("analyze")
    project.operation("settle", now=SETTLED_AT)
    let_time_pass(project, NOW)
    project.query("vacuum analyze" if warehouse.engine == "postgres" else "checkpoint")
    return project


def _ledger_sql(days):
    return f"""
        create temporary table deliveries as
        select
            split_part(table_name, '_', 2) as chain,
            timestamptz '{NOW:%Y-%m-%d} 00:00+00' - interval '24' hour * age
                + interval '1' second * cast(random() * 36000 as integer) as ingested_at
        from {STATE}_declarations
        cross join generate_series(0, {days}) as ages (age)
        where depth = 0 and random() > 0.02;

        insert into freshness.tbl_freshness (
            fqn, table_catalog, table_schema, table_name, environment, system, kind, basis,
            job_started_at, job_ended_at, fresh_at, newest_ingested_at, newest_event_at,
            is_empty, is_append_only
        )
        select
            fqn, table_catalog, table_schema, table_name, environment, 'dbt',
            case when depth = 0 then 'arrival' else 'build' end,
            case when depth = 0 then 'ingestion_time' else 'inherited' end,
            ingested_at + interval '20' minute * depth,
            ingested_at + interval '1' second * depth * cast(1200 + random() * 200 as integer),
            ingested_at, ingested_at,
            ingested_at - interval '1' second * cast(random() * 7200 as integer),
            false, true
        from {STATE}_declarations
        inner join deliveries on chain = split_part(table_name, '_', 2)
        order by ingested_at, depth
    """


def _partitions_sql(days):
    return f"""
        insert into {STATE}_partitions (
            fqn, grain, partition_date, month, status,
            lateness_p50_seconds, lateness_p95_seconds, lateness_p99_seconds, reload_lag_seconds
        )
        select
            fqn, 'day', day, cast(date_trunc('month', day) as date), 'no_limit',
            random() * 600, 600 + random() * 3000, 3600 + random() * 7200, 10800 + random() * 86400
        from {STATE}_declarations
        cross join (
            select date '{NOW:%Y-%m-%d}' - cast(age as integer) as day
            from generate_series(0, {days}) as ages (age)
        ) as days
        where depth = 1 and cast(split_part(table_name, '_', 2) as integer) % 2 = 0
    """


def seconds_to_write(url, output, days):
    """The whole process, as a user starts it."""
    started = time.perf_counter()
    arguments = ["report", "--url", url, "--output", output, "--days", str(days)]
    subprocess.run([EXECUTABLE, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


def seconds_to_respond(browser, output):
    """From opening the file until a search has its answer; then until that table's first chart."""
    with browser.new_context() as context:
        page = context.new_page()
        started = time.perf_counter()
        page.goto(output.as_uri())
        page.locator("#headline").wait_for()
        page.locator("nav").get_by_text("All tables").click()
        page.get_by_label("Search tables").fill("mart_7_4")
        link = page.locator("#tables-list").get_by_role("link", name="analytics.mart_7_4")
        link.wait_for()
        answered = time.perf_counter()
        link.click()
        page.locator("#age-chart .scatterlayer path").first.wait_for(state="attached")
        return answered - started, time.perf_counter() - answered


def measure(engine, url, output, days, runs):
    writes = [seconds_to_write(url, output, days) for _ in range(runs)]
    with chromium() as browser:
        responses = [seconds_to_respond(browser, output) for _ in range(runs)]
    searches, charts = zip(*responses, strict=True)
    print(f"{engine}: {output.stat().st_size / 1e6:.1f} MB")
    timings = {"written": writes, "opened and searched": searches, "first chart drawn": charts}
    for what, seconds in timings.items():
        show(what, seconds)


def measure_console(project, days, runs):
    """A page's answer, also while the console reads newer figures, and then the form's requests."""

    def page():
        requests.get(console.address, timeout=600).raise_for_status()

    def page_while_reading():
        time.sleep(5)  # Until then, what was just read counts as new.
        with ThreadPoolExecutor() as pool:
            reading = pool.submit(console.ask, "is_outdated", edition=0)
            waits = [seconds_of(page)]
            while not wait([reading], timeout=0.2).done:
                waits.append(seconds_of(page))
            reading.result()
            return max(waits)

    with console_of(project, "--days", str(days), now=NOW) as console:
        form = {"fqn": project.fqn("raw.feed_7_0")}
        change = {"edited": {"freshness_error_after": "40h"}}
        console.ask("settings", **form)  # The first request starts dbt.
        for what, timed in {
            "console's page answered": lambda: seconds_of(page),
            "at worst, while it reads,": page_while_reading,
            "form filled": lambda: seconds_of(console.ask, "settings", **form),
            "limit previewed": lambda: seconds_of(console.ask, "preview", **form, **change),
        }.items():
            show(what, [timed() for _ in range(runs)])


def seconds_of(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def show(what, seconds):
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    print(f"  {what} in {statistics.median(seconds):.2f} s ({spread})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", choices=["duckdb", "postgres"], action="append")
    parser.add_argument("--tables", type=int, default=5000, help="at least 40")
    parser.add_argument("--days", type=int, default=90)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 11), metavar="1..10")
    options = parser.parse_args()
    if options.tables < 40:
        parser.error("--tables must be at least 40")

    for engine in options.engine or ["duckdb", "postgres"]:
        with new_warehouse(engine) as (folder, warehouse):
            project = build_project(folder, warehouse, options.tables, options.days)
            measure(engine, url_of(project), folder / "report.html", options.days, options.runs)
            measure_console(project, options.days, options.runs)


if __name__ == "__main__":
    main()
