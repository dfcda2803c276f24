"""An overwrite is all or nothing: against a kill, a lost worker, a reader and a second run.

LATE_DATA_EVERY_KILL=1 kills dbt at and during every statement, and not at a few chosen points.
"""

import os
import threading
import time
from contextlib import closing, contextmanager, nullcontext

import pytest

from harness.trino_server import TrinoServer
from harness.warehouses import Trino
from late_data.feeds import copy_of, ids, load, project_with, row, run, source, windowed
from late_data.killed_run import HeldRun, run_and_kill, steps_of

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


def built_project(new_project, **options):
    project = project_with(new_project, {"events": []}, {"events": copy_of("events")}, **options)
    project.query(f"""
        insert into raw.events
        select id, null, timestamptz '2026-03-10 11:00+00' - id * interval '2' second, 0
        from (
            select blocks * 250 + units as id
            from unnest(array{list(range(ROWS // 250))}) as high(blocks),
                unnest(array{list(range(1, 251))}) as low(units)
        ) as ids""")
    run(project)
    return project


def change_every_row(project):
    project.query("update raw.events set amount = amount + 1")


def scratch_tables(project):
    return [name for name in project.column("show tables from analytics") if "scratch" in name]


@pytest.mark.not_on("dbt 2", "the kill is timed by events inside dbt 1")
def test_a_kill_leaves_the_old_table_or_the_new_one(new_project, engine):
    project = built_project(new_project)
    change_every_row(project)
    steps = steps_of(project, "events")
    write = next(n for n, sql in enumerate(steps) if "delete from" in sql or "merge into" in sql)
    if engine == "trino":
        # The MERGE is its own commit. Its ledger row waits for the end of the run, and so is lost.
        commit, rows_per_build, kills = write, 0, [(write, 0)]
    else:
        commit, rows_per_build = steps.index("COMMIT", write), 1
        kills = [(write, 0.03), (commit, 0), (commit, 0.002)]
    if os.environ.get("LATE_DATA_EVERY_KILL"):
        kills += [(number, delay) for number in range(commit + 1) for delay in (0, 0.005)]

    outcomes = set()
    with polling_reader(project) if engine == "postgres" else nullcontext() as seen:
        for number, delay in [*kills, (len(steps) - 1, 0)]:
            old, builds = summary(project, "analytics.events"), len(project.ledger("events"))
            change_every_row(project)
            run_and_kill(project, "events", number, delay)
            stored = summary(project, "analytics.events")
            assert stored in (old, summary(project, "raw.events")), (number, delay)
            assert len(project.ledger("events")) == builds + rows_per_build * (stored != old)
            outcomes.add(stored == old)
            if number == write:
                run(project)
                assert summary(project, "analytics.events") == summary(project, "raw.events")

    assert outcomes == {True, False}
    assert summary(project, "analytics.events") == summary(project, "raw.events")
    assert engine != "postgres" or seen == {(ROWS, 0)}


@pytest.mark.only("duckdb", "postgres")
@pytest.mark.not_on("dbt 2", "its on_schema_change takes timestamptz for timestamp")
def test_a_row_that_breaks_a_contract_changes_nothing_where_dbt_uses_no_transactions(new_project):
    types = {"id": "integer", "event_at": "timestamptz", "ingested_at": "timestamptz"}
    columns = [{"name": name, "data_type": type} for name, type in types.items()]
    columns.append(
        {"name": "amount", "data_type": "integer", "constraints": [{"type": "not_null"}]}
    )
    contract = {"name": "events", "config": {"contract": {"enforced": True}}, "columns": columns}
    project = project_with(
        new_project,
        {"events": [row(id, "03-10 10:00") for id in range(100)]},
        {"events": copy_of("events", on_schema_change="fail")},
        {"models/contract.yml": {"models": [contract]}},
        flags={"postgres_skip_autocommit_transaction_statements": True},
    )
    is_duckdb = project.warehouse.engine == "duckdb"
    project.set_profile(**{"disable_transactions" if is_duckdb else "autocommit": True})
    run(project)

    load(project, {"events": [row(100, "03-10 10:01", amount=None)]})
    outcome = run(project, check=False)
    assert "null" in outcome.nodes["events"].message.lower()
    assert ids(project, "events") == list(range(100))

    project.query("update raw.events set amount = 0")
    run(project)
    assert ids(project, "events") == list(range(101))


@pytest.mark.only("duckdb")
def test_an_insert_that_fails_after_the_delete_changes_nothing(new_project):
    rows = [row(id, "03-10 10:00") for id in range(100)]
    project = project_with(new_project, {"events": rows}, {"events": copy_of("events")})
    run(project)
    project.query("alter table analytics.events alter amount set not null")
    load(project, {"events": [row(100, "03-10 10:01", amount=None)]})
    assert "NOT NULL" in run(project, check=False).nodes["events"].message
    assert ids(project, "events") == list(range(100))
    assert not scratch_tables(project)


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


@pytest.mark.only("trino")
def test_of_two_runs_at_once_one_commits_and_the_other_changes_nothing(new_project):
    project = project_with(
        new_project, {"events": [row(1, "03-09 10:00")]}, {"events": copy_of("events")}
    )
    run(project)

    # The run with the older reading of the input comes last, and would take row 3 away again.
    load(project, {"events": [row(2, "03-10 10:00")]})
    overtaken = HeldRun(project, "events")
    load(project, {"events": [row(3, "03-10 10:01")]})
    run(project)
    overtaken.let_go()
    assert "another run wrote" in overtaken.message()
    assert ids(project, "events") == [1, 2, 3]

    # Both only insert, so each would add row 4.
    load(project, {"events": [row(4, "03-10 11:00")]})
    crashed = "dbt_freshness_scratch_20200101_0123456789abcdef"
    project.query(f"create table analytics.{crashed} (id integer)")
    runs = [HeldRun(project, "events") for _ in range(2)]
    for each in runs:
        each.let_go()
    messages = [each.message() for each in runs]
    assert [message.startswith("MERGE") for message in messages].count(True) == 1, messages
    assert ids(project, "events") == [1, 2, 3, 4]
    assert scratch_tables(project) == []


@pytest.mark.only("trino")
def test_a_new_input_is_known_to_lag_even_if_that_run_does_not_end_well(new_project):
    tables = {"events": [row(1, "03-10 10:00")], "behind": [row(2, "02-20 10:00")]}
    project = project_with(new_project, tables, {"events": copy_of("events")})
    run(project)

    both = f"""
        select * from (select * from {source("events")} union all select * from {source("behind")})
        where {{{{ dbt_freshness.in_window() }}}}"""
    project.write({"models/events.sql": windowed(both, post_hook="select fail('lost')")})
    assert run(project, "--full-refresh", check=False).status("events") == "error"

    project.write({"models/events.sql": windowed(both)})
    load(project, {"behind": [row(3, "02-25 10:00")]})
    run(project)
    assert ids(project, "events") == [1, 2, 3]


@pytest.mark.only("trino")
def test_a_worker_that_dies_while_it_writes_leaves_the_old_table(new_project):
    # By default Trino waits minutes for a lost worker.
    with TrinoServer(settings={"query.remote-task.max-error-duration": "20s"}) as server:
        project = built_project(new_project, warehouse=Trino(server))
        old = summary(project, "analytics.events")
        change_every_row(project)
        (folder,) = (server.folder / project.warehouse.database / "analytics").glob("events-*")
        files = set(folder.glob("data/*/*"))

        held = HeldRun(project, "events")
        held.let_go()
        while set(folder.glob("data/*/*")) == files:
            assert not held.pipe.poll(0.005), held.message()
        server.kill_worker()
        server.start_worker()

        assert "Database Error" in held.message()
        merges = [each for each in server.queries() if "dbt_freshness_match" in each["query"]]
        assert [each["state"] for each in merges] == ["FAILED"]
        assert summary(project, "analytics.events") == old
        run(project)
        assert summary(project, "analytics.events") == summary(project, "raw.events") != old
        assert scratch_tables(project) == []
