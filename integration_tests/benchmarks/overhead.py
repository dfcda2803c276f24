"""What the package adds to `dbt run`, beside a bare project and, if given, a peer package.

Variants take turns, each as a whole dbt process on a database of its own.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import yaml

from harness.files import model, select_from, sources
from harness.postgres_server import PostgresServer
from harness.project import Project
from harness.rows import load
from harness.warehouses import DuckDB, Postgres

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


def replace_package(project, peer, on_run_end):
    """Take our package out, and put a peer's checkout in if there is one."""
    (project.folder / "dbt_packages/dbt_freshness").unlink()
    project.write({"macros/strategy.sql": None, "packages.yml": None})
    project.configure(models={}, **({"on-run-end": on_run_end} if peer and on_run_end else {}))
    if peer:
        name = yaml.safe_load((peer / "dbt_project.yml").read_text())["name"]
        (project.folder / "dbt_packages" / name).symlink_to(peer.resolve())
        project.write({"packages.yml": {"packages": [{"local": str(peer)}]}})


def run(project, *arguments):
    started = time.perf_counter()
    process = project.start_dbt(*arguments, now=None)
    output, _ = process.communicate()
    if process.returncode:
        raise SystemExit(output)
    return time.perf_counter() - started


def make_variants(stack, engine, options):
    server = stack.enter_context(PostgresServer(durable=True)) if engine == "postgres" else None
    projects = {}
    for name in ["bare", "package", "package, time columns", *(["peer"] if options.peer else [])]:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        files = project_files(options.models, timed="time" in name)
        project = Project(folder, Postgres(server) if server else DuckDB(folder), files)
        project.set_profile(threads=4)
        if name in ("bare", "peer"):
            replace_package(project, options.peer if name == "peer" else None, options.peer_hook)
        for n in range(SOURCES):
            load(project, f"s{n}", *(f"03-10 11:{minute:02}" for minute in range(60)))
        run(project, "run")
        projects[name] = project
    return projects


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=200)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--engines", nargs="+", default=["duckdb", "postgres"])
    parser.add_argument("--peer", type=Path, help="a checkout of another dbt package")
    parser.add_argument("--peer-hook", help="the on-run-end that the peer asks its users to add")
    options = parser.parse_args()
    commands = {
        "the project's models": ["run", "--select", "package:shop"],
        "plain dbt run": ["run"],
        "one model": ["run", "--select", f"m{options.models - 1}"],
        "cold parse": ["parse"],
    }
    for engine in options.engines:
        with ExitStack() as stack:
            projects = make_variants(stack, engine, options)
            print(f"\n{engine}, {options.models} tables, 4 threads, median of {options.repeats}")
            for title, arguments in commands.items():
                seconds = {name: [] for name in projects}
                for _ in range(options.repeats):
                    for name, project in projects.items():
                        if title == "cold parse":
                            shutil.rmtree(project.folder / "target")
                        seconds[name].append(run(project, *arguments))
                bare = statistics.median(seconds.pop("bare"))
                print(f"{title}: bare {bare:.2f} s")
                for name, taken in seconds.items():
                    added = statistics.median(taken) - bare
                    print(f"    {name:24}{added:+6.2f} s {added / bare:+5.0%}", flush=True)


if __name__ == "__main__":
    main()
