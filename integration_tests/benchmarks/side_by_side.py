"""What the benchmarks share: a database for each variant, and a stopwatch."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import yaml

from harness.postgres_server import PostgresServer
from harness.project import Project
from harness.trino_server import TrinoServer
from harness.warehouses import DuckDB, Postgres, Trino


@contextmanager
def new_warehouse(engine):
    """A folder for a project, and an empty DuckDB or Postgres for it."""
    with tempfile.TemporaryDirectory() as name:
        if engine == "duckdb":
            yield Path(name), DuckDB(Path(name))
        else:
            with PostgresServer() as server:
                yield Path(name), Postgres(server)


class Bench:
    """Makes projects on one engine. `stack` stops its server and removes its files."""

    def __init__(self, stack, engine):
        self.stack, self.engine = stack, engine
        if engine == "postgres":
            self.server = stack.enter_context(PostgresServer(durable=True))
        elif engine == "trino":
            running = os.environ.get("TEST_TRINO")
            self.server = TrinoServer(running) if running else stack.enter_context(TrinoServer())

    def project(self, files, bare=False):
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        if self.engine == "duckdb":
            warehouse = DuckDB(folder)
        elif self.engine == "postgres":
            warehouse = Postgres(self.server)
        else:
            warehouse = Trino(self.server, gathers_statistics=True)
        project = Project(folder, warehouse, files)
        project.set_profile(threads=4)
        if bare:
            (folder / "dbt_packages/dbt_freshness").unlink()
            project.write({"macros/strategy.sql": None, "packages.yml": None})
            project.configure(models={})
        return project


def add_peer(project, checkout, on_run_end):
    name = yaml.safe_load((checkout / "dbt_project.yml").read_text())["name"]
    (project.folder / "dbt_packages" / name).symlink_to(checkout.resolve())
    project.write({"packages.yml": {"packages": [{"local": str(checkout)}]}})
    project.configure(models={}, **({"on-run-end": on_run_end} if on_run_end else {}))


def time_dbt(project, *arguments):
    """Seconds that a whole dbt process takes, on the real clock."""
    started = time.perf_counter()
    process = project.start_dbt(*arguments, now=None)
    output, _ = process.communicate()
    if process.returncode or "dbt_freshness: " in output:
        raise SystemExit(output)
    return time.perf_counter() - started
