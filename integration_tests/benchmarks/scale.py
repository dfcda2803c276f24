"""Whether the package's cost for each node grows with the project, and its cost on a large table.

All data is simulated. Each figure is a run with the package less the same run without it.
"""

import argparse
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, redirect_stdout
from io import StringIO

from benchmarks import overhead
from benchmarks.side_by_side import Bench, time_dbt
from harness.files import model, select_from, sources
from harness.rows import load

TIMES = {"ingestion_time": "ingested_at", "event_time": "event_at"}


def tables(count):
    return overhead.project_files(count, timed=False), overhead.SOURCES


def chain_of_views(count):
    files = {"models/sources.yml": sources(s0=TIMES)}
    for n in range(count):
        parent = f"{{{{ ref('v{n - 1}') }}}}" if n else "{{ source('raw', 's0') }}"
        # Only dbt's graph is a chain: the engine's own cost would drown the package's.
        files[f"models/v{n}.sql"] = model(f"-- depends_on: {parent}\nselect 1 as n", "view")
    return files, 1


def many_sources(count):
    names = [f"s{n}" for n in range(count)]
    files = {"models/sources.yml": sources(**dict.fromkeys(names, TIMES))}
    for first in range(0, count, 20):
        parents = [f"raw.{name}" for name in names[first : first + 20]]
        files[f"models/m{first}.sql"] = model(select_from(*parents))
    return files, count


def added_per_node(bench, shape, count, repeats):
    files, source_count = shape(count)
    projects = [bench.project(files, bare) for bare in (True, False)]
    for project in projects:
        load(project, "s0", "03-10 11:00")
        copies = (f"create table raw.s{n} as select * from raw.s0;" for n in range(1, source_count))
        project.query("".join(copies) or "select 1")
    time_dbt(projects[0], "parse")
    time_dbt(projects[1], "run", "--select=dbt_freshness")
    taken = [
        [time_dbt(project, "run", "--select=package:shop") for project in projects]
        for _ in range(repeats)
    ]
    bare, monitored = (statistics.median(seconds) for seconds in zip(*taken, strict=True))
    added = monitored - bare
    return f"bare {bare:6.1f} s, {added:+5.1f} s, {1000 * added / count:5.1f} ms each"


def longest_wait(project, is_done):
    """The longest that a reader of the table had to wait for one row."""
    waits = [0.0]
    while project.warehouse.engine == "postgres" and not is_done():
        started = time.perf_counter()
        project.query("select 1 from analytics.large limit 1")
        waits.append(time.perf_counter() - started)
        time.sleep(0.02)
    return max(waits)


def build(project):
    with ThreadPoolExecutor() as pool, redirect_stdout(StringIO()):
        run = pool.submit(project.dbt, "run", "--select=large", now=None)
        wait = longest_wait(project, run.done)
        return run.result().nodes["large"].execution_time, wait


def large_table(bench, rows, repeats):
    query = select_from("raw.events")
    projects = {
        name: bench.project(
            {
                "models/sources.yml": sources(events={}),
                "models/large.sql": model(query, **(TIMES if "time" in name else {})),
            },
            bare=name == "bare",
        )
        for name in ("bare", "package", "package, time columns")
    }
    for project in projects.values():
        project.query(f"""
            create schema raw;
            create table raw.events as
            select
                n as id, md5(cast(n as text)) as device, n % 997 * 0.5 as reading,
                to_timestamp(1770000000 + n / 4 - n % 600) as event_at,
                to_timestamp(1770000000 + n / 4) as ingested_at
            from generate_series(1, {rows}) as numbers (n)
        """)
        with redirect_stdout(StringIO()):
            project.dbt("run", now=None)
    taken = [{name: build(project) for name, project in projects.items()} for _ in range(repeats)]
    for name in projects:
        seconds, wait = map(statistics.median, zip(*(each[name] for each in taken), strict=True))
        print(f"    {name:24}{seconds:6.2f} s, and a reader waits {wait:.2f} s", flush=True)


def main():
    shapes = {
        "tables": (tables, 2000),
        "views": (chain_of_views, 200),
        "sources": (many_sources, 1000),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", default=[*shapes, "large"])
    parser.add_argument("--engines", nargs="+", default=["duckdb", "postgres"])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--rows", type=int, default=10_000_000)
    options = parser.parse_args()
    for engine in options.engines:
        for part in options.parts:
            with ExitStack() as stack:
                bench = Bench(stack, engine)
                if part == "large":
                    print(f"{engine}, the build of a table of {options.rows:,} rows")
                    large_table(bench, options.rows, options.repeats)
                    continue
                shape, most = shapes[part]
                for count in (most // 10, most):
                    figures = added_per_node(bench, shape, count, options.repeats)
                    print(f"{engine}, {count:5} {part:8}{figures}", flush=True)


if __name__ == "__main__":
    main()
