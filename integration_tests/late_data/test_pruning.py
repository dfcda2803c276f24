"""By Trino's own statistics, a run with `final_after` reads the recent partitions and not the
history.

With `-s`, this prints the figures. The rows are simulated: one a minute.
"""

import re
from types import SimpleNamespace

import pytest

from late_data.feeds import (
    copy_of,
    ids,
    load,
    project_with,
    row,
    run,
    source,
    touched,
    windowed,
)
from late_data.rebuilds import AS_IF_LARGE
from manual import pages

pytestmark = pytest.mark.only("trino")

ROWS_PER_DAY = 1440
DAYS = {"short": 9, "long": 90}
FINAL = {"final_after": "2d"}


def totals_of(table):
    return windowed(
        f"""select date_trunc('hour', event_at) as event_at, count(*) as events,
            max(ingested_at) as ingested_at
        from {source(table)} where {touched(table)} group by 1""",
        window=FINAL,
        partitioning="day(event_at)",
    )


def queries_during(project, action, *arguments, **options):
    server, database = project.warehouse.server, project.warehouse.database
    earlier = {query["queryId"] for query in server.queries()}
    action(*arguments, **options)
    return [
        query
        for query in server.queries()
        if query["queryId"] not in earlier and query["session"].get("catalog") == database
    ]


def reads_of(queries, pattern):
    """The ledger grows from one step to the next, so the bytes leave out queries that name it."""
    found = [query for query in queries if re.search(pattern, query["query"])]
    stats = [query["queryStats"] for query in found if "tbl_freshness" not in query["query"]]
    return SimpleNamespace(
        bytes=sum(int(each["physicalInputDataSize"].removesuffix("B")) for each in stats),
        most_rows=max(query["queryStats"]["rawInputPositions"] for query in found),
    )


@pytest.fixture(scope="module")
def reads(new_project):
    """What an observation and the second run read, by the step and the length of the history."""
    by_day = pages.example("late-data-reference.md", "partitioning")
    models = {
        f"{name}_{step}": by_day + copy_of(name, partitioning=None, window=window)
        for name in DAYS
        for step, window in {"copy": FINAL, "default": None}.items()
    }
    models |= {f"{name}_totals": totals_of(name) for name in DAYS}
    tables = {name: [row(0, "03-10 11:00")] for name in DAYS}
    project = project_with(new_project, tables, models, vars=AS_IF_LARGE)
    for name, days in DAYS.items():
        project.warehouse.native(
            f"alter table raw.{name} set properties partitioning = array['day(ingested_at)']"
        )
        project.warehouse.native(f"""
            insert into raw.{name}
            select id, moment - interval '3' minute, moment, id % 7
            from unnest(sequence(0, {days - 1})) as days (days_ago)
            cross join unnest(sequence(1, {ROWS_PER_DAY})) as minutes (minutes_ago)
            cross join lateral (select days_ago * {ROWS_PER_DAY} + minutes_ago as id)
            cross join lateral (
                select timestamp '2026-03-10 11:00 UTC' - id * interval '1' minute as moment
            )""")
    run(project)
    load(project, {name: [row(-1, "03-10 11:30", amount=1)] for name in DAYS})

    found = {}
    for name in DAYS:
        queries = queries_during(project, project.operation, "observe", select=name)
        found["observation", name] = reads_of(queries, rf'"raw"\."{name}"')
    queries = queries_during(project, run, project)
    for name, days in DAYS.items():
        assert len(ids(project, f"{name}_copy")) == days * ROWS_PER_DAY + 2
        assert project.value(f"select sum(events) from analytics.{name}_totals") == (
            days * ROWS_PER_DAY + 2
        )
        for step in ["copy", "default", "totals"]:
            pattern = rf'(?s)"model\.shop\.{name}_{step}".*"(raw|analytics)"\."'
            found[step, name] = reads_of(queries, pattern)
    print(*found.items(), sep="\n")
    return found


@pytest.mark.parametrize(("step", "days_read"), [("observation", 1), ("copy", 5)])
def test_no_statement_reads_more_than_the_recent_days(reads, step, days_read):
    """The window holds two days and a half, and one statement reads a copy's twice."""
    assert 0 < reads[step, "long"].most_rows <= days_read * ROWS_PER_DAY


@pytest.mark.parametrize("step", ["observation", "copy"])
def test_ten_times_the_history_costs_no_more_bytes(reads, step):
    assert 0 < reads[step, "long"].bytes <= 1.02 * reads[step, "short"].bytes


@pytest.mark.parametrize("step", ["default", "totals"])
def test_a_read_of_all_history_grows_no_faster_than_it(reads, step):
    """Trino cannot push a filter on the totals' hour down to their input's files."""
    assert reads["copy", "long"].bytes < reads[step, "long"].bytes
    assert reads[step, "long"].bytes <= 10 * reads[step, "short"].bytes
