"""Random kills of dbt and crashes of Postgres, on a simulated feed.

Every table carries the time of the run that built it. So the tables, and not dbt or the package,
say which builds committed. KILL_ROUNDS is the number of rounds on each engine, KILL_SEED the seed.
"""

import os
import random
import time
from collections import Counter
from contextlib import suppress
from datetime import timedelta, timezone
from itertools import cycle, islice

import psycopg
import pytest

from harness import oracle
from harness.files import model, sources
from harness.postgres_server import PostgresServer
from harness.project import PACKAGE, Project, utc
from harness.rows import load
from harness.warehouses import DuckDB, Postgres
from reliability.interrupted_runs import Aim, Runs

pytestmark = pytest.mark.not_on("trino", "a killed run loses its rows there: test_lost_rows.py")

ROUNDS = int(os.environ.get("KILL_ROUNDS", 3))
SEED = int(os.environ.get("KILL_SEED", 0))
# Their number is odd, so that in a long test each meets both a kill and a crash.
TARGETS = ["hook", "settling", "build", "start", "hook", "settling", "build", "other", "hook"]
FIRST_LOAD, START, LIMIT = utc("03-10 11:00"), utc("03-10 12:00"), timedelta(hours=20)
RUN = ["run", "--exclude=dbt_freshness", "--warn-error"]
SETTINGS = {"ingestion_time": "ingested_at", "error_after": "20h"}
WINDOWED = {"incremental_strategy": "insert_overwrite_window"}


def stamped(parent, where="true"):
    stamp = """cast('{{ var("dbt_freshness_now") }}' as timestamptz) as built_at"""
    return f"select event_at, ingested_at, {stamp} from {{{{ {parent} }}}} where {where}"


FILES = {
    "models/sources.yml": sources(feed={**SETTINGS, "append_only": True}),
    "models/staged.sql": model(stamped("source('raw', 'feed')"), **SETTINGS),
    "models/mart.sql": model(stamped("ref('staged')"), error_after="20h"),
    "models/windowed.sql": model(
        stamped("ref('staged')", "{{ dbt_freshness.in_window() }}"),
        "incremental",
        WINDOWED,
        partitions=True,
        **SETTINGS,
    ),
}
MODELS = ["staged", "mart", "windowed"]


@pytest.fixture(scope="module")
def project(engine, request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    if engine == "duckdb":
        yield Project(folder, DuckDB(folder), FILES)
    else:
        request.getfixturevalue("postgres")  # For its skip. The server that crashes is another.
        with PostgresServer() as server:
            yield Project(folder, Postgres(server), FILES)


@pytest.fixture(scope="module")
def runs(project):
    load(project, "feed", FIRST_LOAD)
    with Runs(project) as runs:
        yield runs


def checkpointer(project):
    """When this process is killed, Postgres drops every connection and recovers from its log."""
    return project.value("select pid from pg_stat_activity where backend_type = 'checkpointer'")


def wait_for_postgres(project, killed_pid):
    """Until it has recovered, and has finished what a dead dbt had sent."""
    clients = "select count(*) from pg_stat_activity where backend_type = 'client backend'"
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(psycopg.OperationalError, ValueError):
            if checkpointer(project) != killed_pid and project.value(clients) == 1:
                return
        time.sleep(0.05)
    pytest.fail("Postgres did not come to rest")


def interrupt(project, runs, arguments, now, aim, crash):
    if crash:
        aim.pid = checkpointer(project)
    hit = runs.run(arguments, now, aim).hit
    if project.warehouse.engine == "postgres":
        wait_for_postgres(project, aim.pid)
    return hit


def take_aim(generator, durations, phase):
    index = generator.randrange(len(durations[phase]))
    return Aim(phase, index, generator.uniform(0, durations[phase][index]))


class Truth:
    """The loads and the committed builds so far, as the oracle's rows."""

    def __init__(self, project):
        self.project = project
        self.rows = {name: [] for name in MODELS}
        self.rows["feed"] = [oracle.Row("report", START, FIRST_LOAD)]

    def load(self, moment):
        load(self.project, "feed", moment)
        self.rows["feed"].append(oracle.Row("report", moment, moment))

    def note_builds(self, now):
        """Returns the models that the run at `now` committed."""
        existing = self.project.column("select table_name from information_schema.tables")
        newest = [
            f"select '{name}' as name, max(ingested_at) as fresh_at, max(built_at) as built_at "
            f"from analytics.{name}"
            for name in MODELS
            if name in existing
        ]
        tables = self.project.query(" union all ".join(newest)) if newest else []
        built = {row["name"]: row["fresh_at"] for row in tables if row["built_at"] == now}
        for name, fresh_at in built.items():
            self.rows[name].append(oracle.Row("build", now, fresh_at))
        return set(built)

    def assert_one_row_for_each_build(self):
        recorded = self.project.query("""
            select table_name, job_ended_at, fresh_at from freshness.tbl_freshness
            where kind = 'build'
        """)
        assert sorted(tuple(row.values()) for row in recorded) == sorted(
            (name, row.at, row.fresh_at) for name in MODELS for row in self.rows[name]
        )

    def assert_kpis(self, names):
        """A table passes from each refresh until its data is 20 hours old, or the next one."""
        # A run that dies early has not moved the views' clock.
        state = "analytics_freshness.freshness_state_environment"
        now = self.project.value(f"select fixed_now from {state}")
        months = self.project.view("monthly")
        for name in names:
            rows = self.rows[name]
            ends = [row.at for row in rows[1:]] + [now]
            passed = sum(
                max(min(end, row.fresh_at + LIMIT) - row.at, timedelta()).total_seconds()
                for row, end in zip(rows, ends, strict=True)
            )
            its = [month for month in months if month["fqn"].endswith(f".{name}")]
            found = [sum(month[f"{each}_seconds"] for month in its) for each in ("pass", "error")]
            assert found == [passed, (now - rows[0].at).total_seconds() - passed], name
            if name in MODELS:
                assert sum(month["loads"] for month in its) == len(rows), name

    def assert_incidents(self, now):
        for name, rows in self.rows.items():
            limits = oracle.Limits({("error", "data_age"): LIMIT})
            table = oracle.Table(name, "table", [], [(START, limits)], rows=rows)
            expected = []
            for start, end, (status, *_) in oracle.timeline(table, now, timezone.utc):
                if status == "error":
                    goes_on = expected and expected[-1][1] == start
                    expected.append((expected.pop()[0] if goes_on else start, end))
            found = self.project.view("incidents", f"fqn like '%.{name}' order by started_at")
            assert [(row["started_at"], row["ended_at"] or now) for row in found] == expected


def test_only_committed_builds_have_a_row_and_the_next_run_needs_no_repair(project, runs, engine):
    generator, truth, hits = random.Random(SEED), Truth(project), Counter()

    def a_day_later(now):
        """More than a day, so that the run settles."""
        truth.load(now + timedelta(minutes=generator.randint(600, 1400)))
        return now + timedelta(minutes=generator.randint(1500, 2000))

    truth.note_builds(START)
    now = a_day_later(START)
    durations = runs.run(RUN, now).durations
    truth.note_builds(now)

    for number, phase in enumerate(islice(cycle(TARGETS), ROUNDS)):
        now, aim = a_day_later(now), take_aim(generator, durations, phase)
        crash = engine == "postgres" and number % 2 == 1
        hit = interrupt(project, runs, RUN, now, aim, crash)
        built = truth.note_builds(now)
        hits["crash" if crash else "kill", hit] += 1
        print(f"Round {number}: {aim} hit {hit}, and {sorted(built)} committed.")
        truth.assert_one_row_for_each_build()
        truth.assert_kpis(MODELS)

        now += timedelta(minutes=10)
        assert runs.run(RUN, now).success
        assert truth.note_builds(now) == set(MODELS)
        truth.assert_one_row_for_each_build()

    print(f"Hits on {engine}: {sorted(hits.items())}")
    truth.assert_kpis(truth.rows)
    truth.assert_incidents(now)
    loads = [row.fresh_at for row in truth.rows["feed"]]
    arrivals = [row["fresh_at"] for row in project.ledger("raw.feed") if row["kind"] == "arrival"]
    assert arrivals == loads[1:]
    assert project.column("select ingested_at from analytics.windowed order by 1") == loads
    partitions = project.view("partitions", "row_count > 0 order by partition_date")
    assert {row["partition_date"]: row["row_count"] for row in partitions} == Counter(
        moment.date() for moment in loads
    )
    if ROUNDS >= 50:
        ways = ["kill", "crash"] if engine == "postgres" else ["kill"]
        assert all(hits[way, phase] for way in ways for phase in TARGETS)


@pytest.mark.skipif(ROUNDS < 10, reason="only `make test-kills` kills a first run")
def test_a_first_run_that_dies_while_installing_needs_no_repair(project, runs, engine):
    def start_afresh():
        for schema in ("analytics", "analytics_freshness", "freshness"):
            project.query(f"drop schema {schema} cascade")
        return Truth(project)

    generator, first_run = random.Random(SEED), ["run", "--warn-error"]
    project.query(f"delete from raw.feed where ingested_at > '{FIRST_LOAD}'")
    start_afresh()
    durations = runs.run(first_run, START).durations
    for number, phase in enumerate(islice(cycle(["start", "start", "views"]), ROUNDS // 10)):
        truth, aim = start_afresh(), take_aim(generator, durations, phase)
        hit = interrupt(project, runs, first_run, START, aim, engine == "postgres" and number % 2)
        built = truth.note_builds(START)
        print(f"Round {number}: {aim} hit {hit}, and {sorted(built)} committed.")

        now = START + timedelta(days=1)
        assert runs.run(first_run, now).success
        assert truth.note_builds(now) == set(MODELS)
        truth.assert_one_row_for_each_build()
        truth.assert_kpis(MODELS)
        for view in (PACKAGE / "models").glob("*.sql"):
            project.view(view.stem.removeprefix("freshness_"))
