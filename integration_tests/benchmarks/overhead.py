"""What the package adds to `dbt run`, beside a bare project and, if given, a peer package.

Variants take turns, each as a whole dbt process on a database of its own.
"""

import argparse
import shutil
import statistics
from contextlib import ExitStack
from pathlib import Path

from benchmarks.side_by_side import Bench, add_peer, time_dbt
from harness.files import model, select_from, sources
from harness.rows import load

SOURCES = 10


def project_files(models, timed):
    """Small tables in layers of twenty, each with two parents. All have a limit."""
    times = {"ingestion_time": "ingested_at"}
    files = {"models/sources.yml": sources(**{f"s{n}": times for n in range(SOURCES)})}
    for n in range(models):
        above = [f"m{n - 20}", f"m{n // 20 * 20 - 1}"] if n >= 20 else [f"raw.s{n % SOURCES}"]
        files[f"models/m{n}.sql"] = model(
            select_from(*above), error_after="1d", **(times if timed else {})
        )
    return files


def make_variants(bench, options):
    projects = {}
    for name in ["bare", "package", "package, time columns", "peer"]:
        if name == "peer" and not (options.peer and bench.engine == "postgres"):
            continue
        files = project_files(options.models, timed="time" in name)
        project = bench.project(files, bare=name in ("bare", "peer"))
        if name == "peer":
            add_peer(project, options.peer, options.peer_hook)
        for n in range(SOURCES):
            load(project, f"s{n}", *(f"03-10 11:{minute:02}" for minute in range(60)))
        time_dbt(project, "run")
        projects[name] = project
    return projects


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=200)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--engines", nargs="+", default=["duckdb", "postgres"])
    parser.add_argument("--peer", type=Path, help="another package's checkout, for Postgres")
    parser.add_argument("--peer-hook", help="the on-run-end that the peer asks its users to add")
    parser.add_argument("--only", nargs="+", help="words of the commands to time, such as plain")
    options = parser.parse_args()
    commands = {
        "the project's models": ["run", "--select", "package:shop"],
        "plain dbt run": ["run"],
        "one model": ["run", "--select", f"m{options.models - 1}"],
        "cold parse": ["parse"],
    }
    for engine in options.engines:
        with ExitStack() as stack:
            projects = make_variants(Bench(stack, engine), options)
            print(f"\n{engine}, {options.models} tables, 4 threads, median of {options.repeats}")
            for title, arguments in commands.items():
                if options.only and not set(options.only) & set(title.split()):
                    continue
                seconds = {name: [] for name in projects}
                for _ in range(options.repeats):
                    for name, project in projects.items():
                        if title == "cold parse":
                            shutil.rmtree(project.folder / "target")
                        seconds[name].append(time_dbt(project, *arguments))
                bare = statistics.median(seconds.pop("bare"))
                print(f"{title}: bare {bare:.2f} s")
                for name, taken in seconds.items():
                    added = statistics.median(taken) - bare
                    print(f"    {name:24}{added:+6.2f} s {added / bare:+5.0%}", flush=True)


if __name__ == "__main__":
    main()
