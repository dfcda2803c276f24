"""An overwrite is all or nothing: against a kill, a reader and a second run.

LATE_DATA_EVERY_KILL=1 kills dbt at and during every statement, and not at four chosen points.
"""

import os
import threading
import time
from contextlib import closing, contextmanager, nullcontext

import pytest

from late_data.feeds import copy_of, ids, load, project_with, row, run
from late_data.killed_run import run_and_kill, steps_of

ROWS = 60_000
SUMMARY = "select count(*), count(distinct id) as ids, min(amount), max(amount) from {}"


def summary(project, table):
    return tuple(project.query(SUMMARY.format(table))[0].values())


@contextmanager
def polling_reader(project):
    """Collects every state of the table that another connection sees."""
    seen, done = set(), threading.Event()

    def poll():
        with closing(project.warehouse.connect()) as connection:
            while not done.wait(0.01):
                query = "select count(*), max(amount) - min(amount) from analytics.events"
                seen.add(connection.execute(query).fetchone())

    reader = threading.Thread(target=poll)
    reader.start()
    try:
        yield seen
    finally:
        done.set()
        reader.join()


def test_a_kill_leaves_the_old_table_or_the_new_one(new_project, engine):
    project = project_with(new_project, {"events": []}, {"events": copy_of("events")})
    project.query(f"""
        insert into raw.events
        select id, null, timestamptz '2026-03-10 11:00+00' - id * interval '2 seconds', 0
        from generate_series(1, {ROWS}) as ids(id)""")
    run(project)

    def change_every_row():
        project.query("update raw.events set amount = amount + 1")

    change_every_row()
    steps = steps_of(project, "events")
    write = next(number for number, sql in enumerate(steps) if "delete from" in sql)
    commit = steps.index("COMMIT", write)
    kills = [(write, 0.03), (commit, 0), (commit, 0.002)]
    if os.environ.get("LATE_DATA_EVERY_KILL"):
        kills += [(number, delay) for number in range(commit + 1) for delay in (0, 0.005)]

    outcomes = set()
    with polling_reader(project) if engine == "postgres" else nullcontext() as seen:
        for number, delay in [*kills, (len(steps) - 1, 0)]:
            old, builds = summary(project, "analytics.events"), len(project.ledger("events"))
            change_every_row()
            run_and_kill(project, "events", number, delay)
            stored = summary(project, "analytics.events")
            assert stored in (old, summary(project, "raw.events")), (number, delay)
            assert len(project.ledger("events")) == builds + (stored != old)
            outcomes.add(stored == old)
            if number == write:
                run(project)
                assert summary(project, "analytics.events") == summary(project, "raw.events")

    assert outcomes == {True, False}
    assert summary(project, "analytics.events") == summary(project, "raw.events")
    assert engine == "duckdb" or seen == {(ROWS, 0)}


@pytest.mark.only("postgres")
def test_two_runs_at_once_double_nothing(new_project):
    project = project_with(
        new_project, {"events": [row(1, "03-09 10:00")]}, {"events": copy_of("events")}
    )
    run(project)
    load(project, {"events": [row(2, "03-10 10:00"), row(3, "03-10 11:00")]})

    waiting = "select count(*) from pg_locks where not granted and relation = {}"
    waiting = waiting.format("cast('analytics.events' as regclass)")
    with closing(project.warehouse.connect()) as gate, gate.transaction():
        # Both runs get as far as they can without writing, and are then let go together.
        gate.execute("lock table analytics.events in share mode")
        runs = [project.start_dbt("run", "--select", "events") for _ in range(2)]
        while project.value(waiting) < 2:
            assert all(each.poll() is None for each in runs)
            time.sleep(0.1)

    for each in runs:
        log, _ = each.communicate()
        assert each.returncode == 0, log
    assert ids(project, "events") == [1, 2, 3]
