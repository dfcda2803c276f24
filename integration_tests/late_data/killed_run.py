"""A dbt run in a process that kills itself, with no chance to clean up, or that waits."""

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


class HeldRun:
    """A run that has got as far as the model's MERGE, and sends that once it is let go."""

    def __init__(self, project, model):
        self.pipe, other_end = PROCESSES.Pipe()
        arguments = (project.environment(), model, other_end)
        PROCESSES.Process(target=_run_held, args=arguments, daemon=True).start()
        other_end.close()
        assert (message := self.pipe.recv()) == "held", message

    def let_go(self):
        self.pipe.send("go")

    def message(self):
        """What dbt says of the model, once the run has ended."""
        return self.pipe.recv()


def _run(environment, model, fatal_step, delay):
    steps = []

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def on_step(sql):
        if len(steps) == fatal_step:
            threading.Timer(delay, die).start() if delay else die()
        steps.append(sql)

    assert _invoke(environment, model, on_step).success
    return steps


def _run_held(environment, model, pipe):
    def on_step(sql):
        if "merge into" in sql:
            pipe.send("held")
            pipe.recv()

    results = _invoke(environment, model, on_step).result.results
    pipe.send(next(each.message for each in results if each.node.name == model))


def _invoke(environment, model, on_step):
    def on_event(event):
        is_step = event.info.name in ("SQLQuery", "NodeFinished")
        if is_step and event.data.node_info.node_name == model:
            on_step(getattr(event.data, "sql", "the end"))

    os.environ.update(environment)
    arguments = ["run", "--select", model, "--quiet", "--log-level-file=none"]
    return dbtRunner(callbacks=[on_event]).invoke(arguments)
