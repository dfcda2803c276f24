"""A dbt run in a process that kills itself, with no chance to clean up."""

import multiprocessing
import os
import signal
import threading

from dbt.cli.main import dbtRunner

# Forking from a server that has already imported dbt saves seconds for each kill.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["dbt.cli.main", "dbt.adapters.duckdb", "dbt.adapters.postgres"])


def run_and_kill(project, model, statement_number, delay):
    """Kill dbt `delay` seconds after it starts that statement of the model, counted from 0.
    Returns whether the run got that far."""
    process = PROCESSES.Process(
        target=_run, args=(project.environment(), model, statement_number, delay)
    )
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def _run(environment, model, statement_number, delay):
    seen = []

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def on_event(event):
        if event.info.name == "SQLQuery" and event.data.node_info.node_name == model:
            if len(seen) == statement_number:
                threading.Timer(delay, die).start() if delay else die()
            seen.append(event)

    os.environ.update(environment)
    arguments = ["run", "--select", model, "--quiet", "--log-level-file=none"]
    assert dbtRunner(callbacks=[on_event]).invoke(arguments).success
