"""Random DAGs, limits, ledgers, notes and moves: the views agree with the oracle to the second."""

import os
import random
import re
from collections import Counter, defaultdict
from datetime import timedelta
from functools import cache
from itertools import chain, compress
from zoneinfo import ZoneInfo

import pytest

from harness import oracle
from harness.project import utc
from harness.random_ledger import (
    END,
    LIMIT_CHANGE,
    MOVED,
    START,
    dbt_name,
    move_some,
    project_files,
    random_notes,
    random_tables,
    relation,
)
from harness.rows import let_time_pass, literal

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", 1)))
ZONES = ["America/New_York", "UTC", "Asia/Kolkata"]
SETTLED_AT = [
    utc("02-27 13:00"),
    utc("03-01 05:00"),
    LIMIT_CHANGE,
    utc("03-04 09:00"),
    utc("03-09 22:00"),
]
NOW = END + timedelta(days=2, seconds=4321)
AFTER_PRUNING = NOW + timedelta(seconds=1)  # Only an order of events: the clock stays at NOW.
NEVER = utc("2100-01-01")
NOTES = [  # Written, withdrawn, whether it excuses, and its first day.
    (SETTLED_AT[0], AFTER_PRUNING, True, utc("02-27 00:00")),
    (SETTLED_AT[0], SETTLED_AT[3], True, utc("03-02 00:00")),
    (SETTLED_AT[3], None, True, utc("03-07 00:00")),
    (SETTLED_AT[4], None, False, utc("03-09 12:00")),
    (NOW, None, True, utc("03-09 12:00")),
    (AFTER_PRUNING, None, True, utc("02-28 00:00")),
]
STATUSES = ["pass", "warn", "error", "empty", "unchecked"]
SMALL_SLICES = """
    {% macro ENGINE___expressions() %}
        {{ return(dict(dbt_freshness.ENGINE___expressions(), rows_per_slice=500)) }}
    {% endmacro %}
"""


def insert_sql(project, table, row):
    is_observed = row.kind in ("observation", "arrival")
    is_later = row.at >= LIMIT_CHANGE
    unique_id = f"'model.shop.{dbt_name(table, is_later)}'" if table.parents else "null"
    basis = "ingestion_time" if is_observed else "unknown" if row.is_unknown else "inherited"
    return f"""
        insert into freshness.tbl_freshness (
            fqn, table_name, kind, system, environment, job_ended_at, fresh_at, basis, is_empty,
            problem, is_append_only, observed_since, newest_event_at, newest_ingested_at,
            highwater_end, unique_id
        ) values (
            '{project.fqn(relation(table, is_later))}', '{table.name}', '{row.kind}',
            '{"cron" if row.kind == "report" else "dbt"}',
            'shop.{project.warehouse.database}.analytics', {literal(row.at)},
            {literal(row.fresh_at)},
            '{basis}', {"null" if row.is_empty is None else row.is_empty},
            {f"'{row.problem}'" if row.problem else "null"}, {row.is_append_only},
            {literal(row.observed_since)}, {literal(row.event_at)},
            {literal(row.ingested_at)}, {literal(row.ingested_at)}, {unique_id}
        );
    """


@cache
def simulated(seed):
    """Three DAGs, each from a seed of its own, share a project: that saves dbt's invocations."""
    zone = ZoneInfo(ZONES[seed % len(ZONES)])
    tables = [
        table
        for number, prefix in enumerate("abc")
        for table in random_tables(random.Random(3 * seed + number), prefix)
    ]
    move_some(random.Random(seed), tables)
    notes = list(random_notes(random.Random(seed), tables, NOTES))
    timelines = {table.name: oracle.timeline(table, NOW, zone, notes) for table in tables}
    return tables, zone, timelines, notes


def write_notes(project, notes, moment):
    now = min(moment, NOW)
    for note in notes:
        if note.written_at == moment:
            period = {"from": str(note.start), "until": str(note.end)}
            patterns = [f"{name}*" for name in note.names]
            about = {"select": patterns, "reason": "simulated", "excuse": note.excuses}
            project.operation("note", now=now, **about, **period)
        if note.withdrawn_at == moment:
            project.operation("note", now=now, withdraw=note.number)


@pytest.fixture(scope="module", params=SEEDS)
def scored(request, new_project):
    """Rows come in time, or days late, between settlings, and the last with no settling after."""
    tables, zone, timelines, notes = simulated(request.param)
    generator = random.Random(request.param)
    project = new_project(
        project_files(tables, 0), vars={"dbt_freshness_reporting_timezone": zone.key}
    )
    project.write({"macros/slices.sql": SMALL_SLICES.replace("ENGINE", project.warehouse.engine)})
    project.dbt("run", "--select", "dbt_freshness", now=START)
    project.query("create schema if not exists analytics")
    names = [table.name + ending for table in tables for ending in ("", MOVED)]
    project.query("".join(f"create table analytics.{name} (n integer);" for name in names))

    waiting = []
    for table in tables:
        for row in table.rows:
            is_late = table.kind != "observed" and generator.random() < 0.1
            delay = timedelta(days=generator.randint(1, 12) if is_late else 0)
            if table.move and row.at <= LIMIT_CHANGE:
                # No row of the old name is late. The move may be noticed before the next build.
                delay = timedelta(seconds=generator.randint(0, row.at == LIMIT_CHANGE))
            # An observation writes its arrivals with it.
            written = next(r for r in table.rows if r.at >= row.at and r.kind != "arrival").at
            waiting.append((written + delay, row.at, insert_sql(project, table, row)))
    waiting.sort()

    for now in SETTLED_AT:
        due = [sql for written, _, sql in waiting if written <= now]
        waiting = waiting[len(due) :]
        if now == LIMIT_CHANGE:
            project.write(project_files(tables, -1))
        if project.warehouse.engine == "postgres" and now == SETTLED_AT[1]:
            with project.warehouse.connect() as slow_writer, slow_writer.transaction():
                slow_writer.execute(due.pop(0))
                project.query("".join(due))
                project.operation("settle", now=now, check=False)
        else:
            project.query("".join(due) or "select 1")
            project.last_settling = project.operation("settle", now=now)
        write_notes(project, notes, now)
    project.query("".join(sql for *_, sql in waiting))
    write_notes(project, notes, NOW)
    let_time_pass(project, NOW)
    return project, tables, zone, timelines, notes


def name_of(fqn):
    return fqn and fqn.rsplit(".", 1)[1].removesuffix(MOVED)


def expected_periods(table, timeline, period_of, notes):
    periods = defaultdict(Counter)
    for start, end, verdict in timeline:
        status, cause, _ = verdict
        seconds = periods[table.name, period_of(start)]
        if oracle.is_excused(table, verdict, start, notes):
            seconds["excused"] += (end - start).total_seconds()
            seconds["excused_warn"] += (end - start).total_seconds() if status == "warn" else 0
        elif table.limits_at(start) and status != "unchecked":
            seconds["good" if status in ("pass", "warn") else "bad"] += (
                end - start
            ).total_seconds()
        if table.limits_at(start):
            seconds[status] += (end - start).total_seconds()
            if status == "error":
                seconds[f"{cause}_error"] += (end - start).total_seconds()
    return periods


def expected_days_met(table, timeline, zone, notes):
    closing = {}
    for start, _, verdict in timeline:
        counts = table.limits_at(start) and not oracle.is_excused(table, verdict, start, notes)
        closing[start.astimezone(zone).date()] = verdict[0] if counts else "no_limit"
    closing.pop(NOW.astimezone(zone).date())
    months = defaultdict(list)
    for day, status in closing.items():
        if status not in ("unchecked", "no_limit"):
            months[table.name, day.replace(day=1)].append(status in ("pass", "warn"))
    return {month: 100 * sum(met) / len(met) for month, met in months.items()}


def expected_incidents(table, timeline, notes):
    incidents = []
    for start, end, verdict in timeline:
        if verdict[0] in oracle.BREACHES and table.limits_at(start):
            if incidents and incidents[-1][-1][1] == start:
                incidents[-1].append((start, end, verdict))
            else:
                incidents.append([(start, end, verdict)])
    for parts in incidents:
        worst = min(
            (verdict for *_, verdict in parts), key=lambda v: "error empty warn".index(v[0])
        )
        ended_at = parts[-1][1] if parts[-1][1] < NOW else None
        excused = [oracle.is_excused(table, verdict, start, notes) for start, _, verdict in parts]
        lengths = [(end - start).total_seconds() for start, end, _ in parts]
        noted = [oracle.notes_on(table, verdict, start, notes) for start, _, verdict in parts]
        yield (
            table.name,
            parts[0][0],
            ended_at,
            *worst,
            sum(compress(lengths, excused)),
            all(excused) if ended_at else excused[-1],
            numbers_of(chain(*noted)),
        )


def numbers_of(notes):
    return ",".join(sorted({str(note.number) for note in notes})) or None


def assert_views_agree(project, tables, zone, timelines, notes, after=NOW):
    notes = [note for note in notes if note.written_at <= after < (note.withdrawn_at or NEVER)]
    present_names = {project.fqn(relation(table, is_later=True)) for table in tables}
    periods = {
        ("daily", "day"): lambda moment: moment.astimezone(zone).date(),
        ("monthly", "month"): lambda moment: moment.astimezone(zone).date().replace(day=1),
    }
    for (view, column), period_of in periods.items():
        expected = {}
        for table in tables:
            expected |= expected_periods(table, timelines[table.name], period_of, notes)
        rows = project.view(view)
        assert {row["fqn"] for row in rows} == present_names
        assert sorted((name_of(row["fqn"]), row[column]) for row in rows) == sorted(expected)
        for row in rows:
            seconds = expected[name_of(row["fqn"]), row[column]]
            names = [*STATUSES, "source_error", "pipeline_error", "excused", "excused_warn"]
            found = {name: row[f"{name}_seconds"] for name in names}
            assert found == {name: seconds[name] for name in names}, (row["fqn"], row[column])
            judged = sum(seconds[status] for status in STATUSES[:4])
            kpi = 100 * (seconds["pass"] + seconds["warn"]) / judged if judged else None
            assert row["raw_kpi_percent"] == pytest.approx(kpi)
            counted = seconds["good"] + seconds["bad"]
            kpi = 100 * seconds["good"] / counted if counted else None
            assert row["kpi_percent"] == pytest.approx(kpi)
        assert sum(seconds["excused"] > 0 for seconds in expected.values()) > 10

    days_met = {}
    for table in tables:
        days_met |= expected_days_met(table, timelines[table.name], zone, notes)
    for row in project.view("monthly"):
        expected = days_met.get((name_of(row["fqn"]), row["month"]))
        assert row["days_met_percent"] == pytest.approx(expected)

    stored = project.view("incidents", "true order by started_at")
    incidents = [
        (
            name_of(row["fqn"]),
            row["started_at"],
            row["ended_at"],
            row["severity"],
            row["cause"],
            name_of(row["root_cause_fqn"]),
            row["excused_seconds"],
            row["is_excused"],
            row["note_ids"],
        )
        for row in stored
    ]
    expected = [
        each for table in tables for each in expected_incidents(table, timelines[table.name], notes)
    ]
    assert sorted(incidents, key=lambda each: each[0]) == expected
    assert len(expected) > 20
    assert {row["root_cause_fqn"] for row in stored} <= present_names

    current = project.current()
    for table in tables:
        row = current[table.name + MOVED if table.move else table.name]
        found = row["status"], row["cause"], name_of(row["root_cause_fqn"])
        assert found == oracle.verdict(table, NOW, NOW), table.name
        noted = oracle.notes_on(table, found, NOW, notes)
        assert row["note_ids"] == numbers_of(noted), table.name
        is_in_order = row["status"] in ("pass", "no_limit")
        assert row["is_excused"] == (not is_in_order and any(note.excuses for note in noted))
        assert row["problem"] or row["status"] != "unchecked"
        its = oracle.state(table, NOW, NOW)
        assert row["fresh_at"] == (None if its.is_unknown else its.fresh_at), table.name


def test_a_long_settling_tells_its_progress(scored):
    log = scored[0].last_settling.log
    total, slices = map(int, re.search(r"settling (\d+) ledger rows in (\d+) slices", log).groups())
    done = [int(rows) for rows in re.findall(rf"settled (\d+) of {total} rows", log)]
    assert len(done) == slices > 1 and done == sorted(set(done)) and done[-1] == total


def test_the_views_agree_before_and_after_settling_and_pruning(scored):
    project = scored[0]
    assert_views_agree(*scored)
    project.operation("settle", now=NOW)
    assert_views_agree(*scored)

    rows, days = project.view("jobs"), project.view("daily", "true order by fqn, day")
    project.operation("prune", older_than="5d", now=NOW)
    assert len(project.view("jobs")) < len(rows) / 2
    assert_views_agree(*scored)
    assert project.view("daily", "true order by fqn, day") == days

    # The ledger no longer has the rows of the days that these notes are about.
    write_notes(project, scored[-1], AFTER_PRUNING)
    assert_views_agree(*scored, after=AFTER_PRUNING)
    assert project.view("daily", "true order by fqn, day") != days
