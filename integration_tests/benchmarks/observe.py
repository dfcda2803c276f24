"""How long observing takes beside `dbt source freshness`, on simulated sources.

Commands are whole dbt processes, in turns, and each figure is above its project's start-up: the
time of an operation that does nothing. Every source gets a row before each round, unless `--idle`.
`dbt source freshness` runs in a project without the package, on a time column with no index.
"""

import argparse
import statistics
import time
from contextlib import ExitStack

from benchmarks.side_by_side import Bench
from dbt_freshness.dbt.calls import operation

LIMIT = {"freshness": {"error_after": {"count": 1, "period": "day"}}}
TIMED = {"loaded_at_field": "loaded_at", **LIMIT}
THEIRS = "dbt source freshness"
VARIANTS = {THEIRS: TIMED, "time column": TIMED, "no settings": LIMIT}
NOTHING = ["run-operation", "nothing", "--no-write-json"]


def numbers(engine, count):
    """A relation of the numbers `n` from 1 to `count`. Trino's sequences end at 10,000."""
    if engine != "trino":
        return f"generate_series(1, {count}) as numbers (n)"
    return f"""(
        select block + step as n
        from unnest(sequence(0, {count - 1}, 10000)) as blocks (block)
        cross join unnest(sequence(1, 10000)) as steps (step)
        where block + step <= {count}
    ) as numbers"""


def run_sql(warehouse, statements):
    for statement in statements:
        (warehouse.native if warehouse.engine == "trino" else warehouse.query)(statement)


def make_projects(bench, names, rows):
    """All variants read the same tables. Each has a schema and a ledger of its own."""
    projects = {}
    for number, (variant, config) in enumerate(VARIANTS.items()):
        source = {"name": "raw", "config": config, "tables": [{"name": name} for name in names]}
        files = {
            "models/sources.yml": {"sources": [source]},
            "macros/nothing.sql": "{% macro nothing() %}{% endmacro %}",
        }
        project = projects[variant] = bench.project(files, bare=variant == THEIRS)
        project.warehouse, project.schema = projects[THEIRS].warehouse, f"variant_{number}"
        project.query = project.warehouse.query
        project.set_profile(threads=4)
        if variant != THEIRS:
            project.configure(vars={"dbt_freshness_schema": f"ledger_{number}"})

    now = "current_timestamp(6)" if bench.engine == "trino" else "now()"
    query = f"""select n as id, n % 1000 as amount, 'row ' || cast(n as varchar) as note,
        {now} - ({rows} - n + 600) * interval '1' second as loaded_at
        from {numbers(bench.engine, rows)}"""
    tables = [f"create table raw.{name} as {query}" for name in names]
    run_sql(projects[THEIRS].warehouse, ["create schema raw", *tables])
    return projects, f"values (0, 0, 'new', {now})"


def seconds(project, *arguments):
    started = time.perf_counter()
    process = project.start_dbt(*arguments, now=None)
    output, _ = process.communicate()
    if process.returncode:
        raise SystemExit(output)
    return time.perf_counter() - started


def measure(bench, options, rows):
    """By variant, the median seconds above start-up."""
    names = [f"feed_{number}" for number in range(options.sources)]
    projects, new_row = make_projects(bench, names, rows)
    commands = {variant: operation("observe") for variant in VARIANTS}
    commands[THEIRS] = ["source", "freshness"]
    for variant, project in projects.items():
        seconds(project, *(NOTHING if variant == THEIRS else ["run"]))
        print(f"    first look, {variant}: {seconds(project, *commands[variant]):.2f} s in all")

    taken = {variant: [] for variant in projects}
    for number in range(options.repeats):
        if not options.idle or number == 0:
            loads = [f"insert into raw.{name} {new_row}" for name in names]
            run_sql(projects[THEIRS].warehouse, loads)
        for variant, project in projects.items():
            taken[variant].append(seconds(project, *commands[variant]) - seconds(project, *NOTHING))
    for variant in VARIANTS.keys() - {THEIRS}:
        statuses = [row["status"] for row in projects[variant].view("current")]
        assert statuses == ["pass"] * options.sources, (variant, statuses)
    return {variant: statistics.median(times) for variant, times in taken.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=int, default=200)
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--idle", action="store_true", help="load before the first round only")
    parser.add_argument("--engines", nargs="+", default=["duckdb", "postgres"])
    options = parser.parse_args()
    for engine in options.engines:
        smallest = None
        for rows in sorted(options.rows):
            print(f"\n{engine}, {options.sources} sources of {rows:,} rows", flush=True)
            with ExitStack() as stack:
                medians = measure(Bench(stack, engine), options, rows)
            smallest = smallest or medians
            for variant, median in medians.items():
                print(
                    f"{variant:22}{median:7.2f} s, {medians[THEIRS] / median:5.1f}x as fast as dbt,"
                    f" {median / smallest[variant]:.2f}x as long as with the fewest rows",
                    flush=True,
                )


if __name__ == "__main__":
    main()
