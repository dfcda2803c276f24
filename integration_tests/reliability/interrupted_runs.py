"""Runs dbt again and again, and sends a SIGKILL at a chosen point of a run.

One worker imports dbt and parses the project. Each run is a fork of it, which saves seconds.
"""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_common.tests import enable_test_caching

FORK = multiprocessing.get_context("fork")
QUIET = ["--log-level=error", "--log-level-file=none", "--no-write-json"]
PHASES = ("start", "build", "hook", "settling", "views", "other")


@dataclass
class Aim:
    """`delay` seconds after a phase's statement with that index is sent, kill dbt or `pid`."""

    phase: str
    index: int
    delay: float
    pid: int | None = None


@dataclass
class Run:
    success: bool = False
    hit: str | None = None  # The phase in which the signal was sent.
    durations: dict | None = None  # By phase, the seconds that each statement took.


class Runs(ProcessPoolExecutor):
    """Starts with a whole `dbt run`, at the harness's usual time."""

    def __init__(self, project):
        self.project = project
        super().__init__(1, multiprocessing.get_context("spawn"))
        self.submit(_warm_up, project.environment()).result()

    def run(self, arguments, now, aim=None):
        return self.submit(_fork, arguments, self.project.environment(now), aim).result()


def _warm_up(environment):
    """A first run compiles the macros, so that no fork has to."""
    global _manifest
    os.environ.update(environment)
    enable_test_caching()
    assert dbtRunner().invoke(["run", *QUIET]).success
    DuckDBConnectionManager.close_all_connections()
    _manifest = dbtRunner().invoke(["parse", *QUIET]).result


def _fork(arguments, environment, aim):
    answers = FORK.SimpleQueue()
    process = FORK.Process(target=_run, args=(arguments, environment, aim, answers))
    process.start()
    process.join()
    assert process.exitcode == (-signal.SIGKILL if aim and not aim.pid else 0)
    return answers.get()


def _run(arguments, environment, aim, answers):
    durations = {phase: [] for phase in PHASES}
    under_way, timers = {}, []  # By thread: its statement's phase, index and start.

    def strike(thread):
        answers.put(Run(hit=under_way[thread][0]))
        os.kill(aim.pid or os.getpid(), signal.SIGKILL)

    def on_event(event):
        if event.info.name not in ("SQLQuery", "SQLQueryStatus"):
            return
        thread, now = threading.get_ident(), time.monotonic()
        before, index, since = under_way.get(thread, (None, 0, 0))
        if event.info.name == "SQLQueryStatus":
            durations[before][index] = now - since
            return
        phase = _phase(event.data.node_info.unique_id, event.data.sql, before)
        under_way[thread] = phase, len(durations[phase]), now
        durations[phase].append(0)
        if aim and not timers and phase == aim.phase and len(durations[phase]) > aim.index:
            timers.append(threading.Timer(aim.delay, strike, [thread]))
            timers[0].start()

    os.environ.update(environment)
    result = dbtRunner(_manifest, [on_event]).invoke([*arguments, *QUIET])
    if not aim:
        answers.put(Run(result.success, durations=durations))
    elif timers:
        timers[0].join()
    else:  # This run had fewer statements than the one that was timed.
        under_way[None] = ("other",)
        strike(None)


def _phase(node, sql, phase_before):
    if "on-run-start" in node:
        return "start"
    if "create temporary table freshness_" in sql and "on-run-end" in node:
        return "settling"
    if node.startswith("model.dbt_freshness."):
        return "views"
    if not node.startswith("model."):
        return "other"
    writes_row = "insert into" in sql and "'build'" in sql
    # The hook's phase lasts until the commit, which decides about both the table and its row.
    return "hook" if writes_row or (phase_before == "hook" and sql == "COMMIT") else "build"
