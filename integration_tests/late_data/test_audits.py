"""`no_missed_rows` and `verify --deep` find what a window missed, and only that."""

import shlex
import shutil
from types import SimpleNamespace

import pytest

from companion.driver import command
from harness.project import NOW, utc
from late_data.cases import EXACT, REFUSED
from late_data.feeds import (
    TIMES,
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
from late_data.rebuilds import Rebuilds

MODELS = {
    "lookback": copy_of(
        "events", window={"column": "event_at", "lookback": "7d", "final_after": "7d"}
    ),
    "tampered": copy_of("events", full_refresh=False),
    "daily": windowed(
        f"""select cast(event_at at time zone 'UTC' as date) as day, count(*) as events,
            avg(amount / 7.0) as amount, max(ingested_at) as ingested_at
        from {source("events")} where {touched("events")} group by 1 -- a last comment""",
        meta={**TIMES, "freshness_event_time": "day"},
    ),
    "orders": copy_of("orders", unique_key="id"),
    "archive": copy_of("short_lived", window={"final_after": "30d"}),
}
TESTED = {
    "lookback": {},
    "daily": {"row_count": "events"},
    "orders": {"key": ["id", "nullif(id, 3)"]},
}
PROPERTIES = {
    "models": [
        {
            "name": name,
            "data_tests": [
                {"dbt_freshness.no_missed_rows": {"name": f"{name}_missed", "arguments": arguments}}
            ],
        }
        for name, arguments in TESTED.items()
    ]
}


@pytest.fixture(scope="module")
def audit(new_project):
    first_rows = [row(1, "02-01 10:00"), row(2, "02-02 10:00"), row(3, "03-10 09:00")]
    tables = dict.fromkeys(["events", "orders", "short_lived"], first_rows)
    project = project_with(new_project, tables, MODELS, {"models/tests.yml": PROPERTIES})
    run(project, "--select", "package:shop", "freshness_restatements")
    late = [row(5, "03-10 10:00", "03-05 10:00"), row(150, "03-10 10:00", "2025-10-11 10:00")]
    load(project, {"events": late})
    project.query("delete from raw.orders where id = 1; delete from raw.short_lived where id = 1")
    load(project, {"orders": [row(1, "03-10 10:00")]})
    run(project)

    # Rows that only wait for the next run, and damage done behind dbt's back.
    project.query("delete from raw.orders where id = 2")
    load(
        project,
        {"events": [row(6, "03-10 11:00", "03-09 10:00")], "orders": [row(2, "03-10 11:00")]},
    )
    project.query("""
        update analytics.tampered set amount = 1 where id = 1;
        insert into analytics.tampered select * from analytics.tampered where id = 2
    """)
    before = {name: project.query(f"select * from analytics.{name} order by 1") for name in MODELS}
    deep = command(project, "verify", "--deep", "--format=json", now=NOW)
    after = {name: project.query(f"select * from analytics.{name} order by 1") for name in MODELS}
    tests = project.dbt("test", "--store-failures", check=False)
    return SimpleNamespace(project=project, deep=deep, tests=tests, before=before, after=after)


def test_the_test_counts_missed_rows_and_not_waiting_ones(audit):
    failures = {name: audit.tests.nodes[f"{name}_missed"].failures for name in TESTED}
    assert failures == {"lookback": 1, "daily": 0, "orders": 0}
    assert audit.project.query("select * from analytics_dbt_test__audit.lookback_missed") == [
        {"partition_start": utc("2025-10-11"), "input_rows": 1, "missed_rows": 1}
    ]


def test_the_deep_audit_names_each_partition_that_differs(audit):
    assert audit.deep.code == 1, audit.deep.err
    assert [
        (each["node"], each["detail"]) for each in audit.deep.rows if each["check"] != "repair"
    ] == [
        ("model.shop.lookback", "2025-10-11: 0 rows stored, but the query gives 1"),
        ("model.shop.tampered", "2026-02-01: 1 row stored, but the query gives other values"),
        ("model.shop.tampered", "2026-02-02: 2 rows stored, but the query gives 1"),
    ]


def test_waiting_rows_and_kept_history_are_only_noted(audit):
    assert "model.shop.orders: its next run will update 2 partitions" in audit.deep.err
    assert "model.shop.archive: did not compare 1 stored row" in audit.deep.err


def test_the_deep_audit_changes_nothing(audit):
    assert audit.after == audit.before


def test_a_key_that_moved_restates_its_old_day(audit):
    (change,) = audit.project.view("restatements", "table_name = 'orders'")
    assert (change["partition_start"], change["rows_before"], change["rows_after"]) == (
        utc("02-01"),
        1,
        0,
    )


def test_the_printed_commands_repair_the_tables(audit):
    for each in audit.deep.rows:
        if each["check"] == "repair":
            audit.project.dbt(*shlex.split(each["detail"])[1:])
    assert ids(audit.project, "lookback") == ids(audit.project, "tampered") == [1, 2, 3, 5, 6, 150]
    again = command(audit.project, "verify", "--deep", now=NOW)
    assert again.code == 0, again.out
    assert "Audited 5 windowed models; partitions that differ: none" in again.err


def test_the_test_waits_for_rows_of_the_same_date_and_follows_defer(new_project):
    models = {
        "staged": f"select id, cast(ingested_at as date) as loaded_on from {source('events')}",
        "dated": windowed(
            "select * from {{ ref('staged') }} where {{ dbt_freshness.in_window() }}",
            meta={"freshness_ingestion_time": "loaded_on"},
        ),
    }
    tests = {"models": [{"name": "dated", "data_tests": ["dbt_freshness.no_missed_rows"]}]}
    tables = {"events": [row(1, "03-09 10:00")]}
    project = project_with(new_project, tables, models, {"models/tests.yml": tests})
    run(project)
    load(project, {"events": [row(2, "03-09 11:00")]})
    assert project.dbt("test", "--select", "dated", check=False).success

    state = shutil.copytree(project.folder / "target", project.folder / "state")
    deferred = project.dbt("build", "--select=dated", "--target=dev", "--defer", f"--state={state}")
    assert "pass" in map(deferred.status, deferred.nodes)


# What filtering the inputs, in place of the output, does to each of these tables.
CORRUPTIONS = {
    "greatest_of_a_join": "delete from {} where id = 1",
    "both_sides_filtered": "delete from {} where id = 2",
    "sum_for_each_order": "update {} set total = 5",
    "running_total": "update {} set balance = 5 where id = 2",
    "first_copy_wins": "insert into {} values (1, '2026-03-09 12:00+00')",
    "local_days_in_a_cte": "update {} set n = 1",
    "month_labelled_by_its_end": "update {} set n = 1",
    "late_dimension": "delete from {} where id = 1",
    "late_row_in_an_old_total": "update {} set n = 1",
}


def test_the_deep_audit_takes_no_corruption_for_a_waiting_row(new_project):
    cases = {name: EXACT[name] for name in CORRUPTIONS} | {"stuck": REFUSED["soft_delete"]}
    project = Rebuilds(new_project, cases, lambda _: {"": {}}).play().project
    project.query("; ".join(sql.format(f"analytics.{name}") for name, sql in CORRUPTIONS.items()))
    # A row that really waits, in the partition of a wrong one. And one behind a refusal.
    project.query("""
        insert into raw.running_total_e values (3, 1, '2026-03-10 13:00+00');
        insert into raw.stuck_e values (3, false, '2026-03-12 12:00+00')
    """)
    deep = command(project, "verify", "--deep", "--format=json")
    found = [(each["node"], each["detail"]) for each in deep.rows if each["check"] == "partition"]
    assert deep.code == 1
    assert {node for node, _ in found} == {f"model.shop.{name}" for name in cases}
    assert ("model.shop.stuck", "2026-03-12: 0 rows stored, but the query gives 1") in found
