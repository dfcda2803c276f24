"""A dbt run in a process that kills itself, with no chance to clean up."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor

from dbt.cli.main import dbtRunner

# Forking from a server that has already imported dbt saves seconds for each kill.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["dbt.cli.main", "dbt.adapters.duckdb", "dbt.adapters.postgres"])


def steps_of(project, model):
    """Run the model to its end. Its steps are the statements it sent, and lastly that end."""
    with ProcessPoolExecutor(1, PROCESSES) as pool:
        return pool.submit(_run, project.environment(), model, None, 0).result()


def run_and_kill(project, model, step, delay):
    """Kill dbt `delay` seconds after it starts the step with that index."""
    process = PROCESSES.Process(target=_run, args=(project.environment(), model, step, delay))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL


def _run(environment, model, fatal_step, delay):
    steps = []

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def on_event(event):
        is_step = event.info.name in ("SQLQuery", "NodeFinished")
        if is_step and event.data.node_info.node_name == model:
            if len(steps) == fatal_step:
                threading.Timer(delay, die).start() if delay else die()
            steps.append(getattr(event.data, "sql", "the end"))

    os.environ.update(environment)
    arguments = ["run", "--select", model, "--quiet", "--log-level-file=none"]
    assert dbtRunner(callbacks=[on_event]).invoke(arguments).success
    return steps
