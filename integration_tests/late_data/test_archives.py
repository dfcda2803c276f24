"""Tables with `final_after` that outlive their inputs' rows, and what only looks like that."""

import pytest

from companion.driver import command
from harness.project import NOW
from late_data.cases import AMOUNTS, COPY, DAILY, HAPPENED, LOADED, ORDERS
from late_data.feeds import ids, run
from late_data.rebuilds import Case, Rebuilds

FINAL = {"final_after": "5d"}
CASES = {
    "paused": Case(
        {"e": LOADED},
        COPY,
        [
            "insert into $e values (1,'02-01 12:00'),(2,'02-20 12:00')",
            "delete from $e; insert into $e values (3,'03-10 12:00')",
        ],
        window=FINAL,
    ),
    "joined": Case(
        ORDERS,
        "select id, o.ingested_at from $o o join $c c using (c)",
        [
            """insert into $o values (1,1,'02-01 12:00'),(2,2,'03-10 12:00');
            insert into $c values (1,'01-01 12:00'),(2,'03-09 12:00')""",
            """update $c set ingested_at = '03-10 12:00' where c = 1;
            insert into $o values (3,1,'02-02 12:00')""",
        ],
        window=FINAL,
    ),
    "stray": Case(
        {"e": LOADED},
        COPY,
        [
            """insert into $e
            values (1,'01-01 12:00'),(2,'02-20 12:00'),(3,'02-21 12:00'),(4,'03-10 12:00')""",
            "delete from $e where id in (2, 3)",
        ],
        window={**FINAL, "catch_up": {"every": "0s", "lookback": "30d"}},
    ),
    "totals": Case(
        {"e": HAPPENED},
        DAILY,
        [
            """insert into $e
            values (1,'02-01 12:00'),(2,'02-02 01:00'),(3,'02-02 20:00'),(4,'03-10 12:00')"""
        ],
        window={"column": "day", **FINAL},
    ),
}


def test_an_archive_keeps_its_rows_and_can_always_go_on(new_project):
    played = Rebuilds(new_project, CASES, lambda _: {"": {}}).play(now=NOW)
    project, refused = played.project, played.builds["paused"][-1]
    assert refused.is_refused and "dbt_freshness_final_before" in refused.error
    # One row has outlived the input's retention, and a catch-up reaches past that.
    assert played.builds["stray"][-1].is_refused
    run(project, "--select", "paused", vars={"dbt_freshness_final_before": "2026-03-10"})
    assert ids(project, "paused") == [1, 2, 3]

    # An updated dimension has dropped nothing, so a backfill still reaches its facts.
    backfill = {"dbt_freshness_backfill_from": "2026-01-01"}
    project.query("delete from analytics.joined where id = 3")
    outcome = run(project, "--select", "joined", vars=backfill)
    assert (ids(project, "joined"), outcome.warnings) == ([1, 2, 3], [])

    project.query("delete from raw.totals_e where id < 3")
    project.write({"models/stray.sql": None})
    deep = command(project, "verify", "--deep", now=NOW)
    assert deep.code == 0, deep.out
    outcome = run(project, "--select", "totals", "paused", vars=backfill, check=False)
    assert "model.shop.totals did not load the backfill before 2026-02-03" in outcome.log
    assert project.column("select n from analytics.totals order by day") == [1, 2, 1]
    assert ids(project, "paused") == [1, 2, 3]


@pytest.mark.only("duckdb")
@pytest.mark.not_on("dbt 2", "its on_schema_change takes timestamptz for timestamp")
def test_a_pivot_keeps_its_columns(new_project):
    case = Case(
        {"e": AMOUNTS},
        """{{ config(on_schema_change='sync_all_columns') }}
        pivot (select * from $e where $window()) on id using sum(amount)""",
        [
            "insert into $e values (1,10,'03-01 12:00'),(2,20,'03-10 12:00')",
            "insert into $e values (1,11,'03-10 13:00')",
        ],
    )
    played = Rebuilds(new_project, {"pivoted": case}, lambda _: {"": {}})
    played.project.write(
        {"models/pivoted_rebuilt.sql": "{{ config(materialized='table') }}" + case.text("pivoted")}
    )
    project = played.project
    for number in range(2):
        project.query(case.step("pivoted", number))
        run(project)
    assert played.rows("pivoted") == played.rows("pivoted_rebuilt")
