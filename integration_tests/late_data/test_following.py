"""What reaches old partitions with no selection or var: a parent's backfill or catch-up, and the
run after a sample."""

from datetime import datetime, timedelta, timezone

import pytest

from harness.project import utc
from late_data.feeds import TIMES, copy_of, ids, load, project_with, row, run, source, windowed

FINAL = {"final_after": "2d"}
WEEKLY = {**FINAL, "catch_up": {"every": "monday", "lookback": "60d"}}


def child_of(parent, **options):
    sql = f"select *, now() as built_at from {{{{ ref('{parent}') }}}}"
    return windowed(sql + " where {{ dbt_freshness.in_window() }}", **options)


def amounts(project, model):
    return project.column(f"select amount from analytics.{model} order by id")


def test_children_follow_a_backfill_and_a_catch_up(new_project):
    children = {
        "child": child_of("parent"),
        "final_child": child_of("between", window=FINAL),
        "child_by_event": child_of("parent", window={"column": "event_at", **FINAL}),
        "grandchild": windowed("select * from {{ ref('final_child') }}", window=FINAL),
    }
    models = {
        "parent": copy_of("events", window=WEEKLY),
        "between": "select * from {{ ref('parent') }}",
        **children,
    }
    rows = [row(1, "01-20 10:00"), row(2, "02-10 10:00", "01-05 10:00"), row(3, "02-11 10:00")]
    project = project_with(new_project, {"events": [*rows, row(4, "03-03 10:00")]}, models)
    run(project, now=utc("03-03 12:00"))
    untouched = "select built_at from analytics.child_by_event where id = 1"
    first_built_at = project.value(untouched)

    project.query("update raw.events set amount = 5 where id = 2")
    project.query("delete from raw.events where id = 3")
    backfill = {"dbt_freshness_backfill_from": "2026-02-01"}
    run(project, "--select", "parent", vars=backfill, now=utc("03-04 12:00"))
    run(project, "--select", *children, now=utc("03-05 12:00"))
    for name in children:
        assert (ids(project, name), amounts(project, name)) == ([1, 2, 4], [0, 5, 0]), name
    assert project.value(untouched) == first_built_at

    # A Monday, and all in one run.
    project.query("update raw.events set amount = 6 where id = 2")
    load(project, {"events": [row(5, "02-15 10:00", amount=7)]})
    run(project, now=utc("03-09 12:00"))
    for name in children:
        assert amounts(project, name) == [0, 6, 0, 7], name


@pytest.mark.not_on("dbt 2", "it does not sample this source")
def test_the_run_after_a_sample_loads_all_history(new_project):
    now = datetime.now(timezone.utc)
    times = [now - timedelta(days=days, hours=1) for days in (40, 4, 2, 0)]
    totals = f"""select sum(id) as id, date_trunc('year', event_at) as event_at
        from {source("events")} group by 2"""
    models = {
        "plain": copy_of("events"),
        "final": copy_of("events", window=FINAL),
        "totals": windowed(totals, meta={}, window={"column": "event_at", **FINAL}),
    }
    table = {"name": "events", "config": {"meta": TIMES, "event_time": "event_at"}}
    project = project_with(
        new_project,
        {"events": [(id, time, time, 0) for id, time in enumerate(times, start=1)]},
        models,
        {"models/sources.yml": {"sources": [{"name": "raw", "tables": [table]}]}},
    )
    run(project, "--sample=3 days", now=None)
    assert ids(project, "final") == [3, 4]
    run(project, now=None)
    assert ids(project, "plain") == ids(project, "final") == [1, 2, 3, 4]
    assert sum(ids(project, "totals")) == 10

    project.query("delete from raw.events where id = 1")
    run(project, "--select", "final", now=None)
    assert ids(project, "final") == [1, 2, 3, 4]
