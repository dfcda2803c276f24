"""`run --when-fresh`. Each test starts where the one before it ended: with nothing due."""

import pytest

from companion.driver import command, url_of
from dbt_freshness import Ledger

OBSERVED = {"config": {"meta": {"freshness_ingestion_time": "loaded_at"}}}
UNTESTED = {"method": "resource_type", "value": "model", "indirect_selection": "empty"}


def table(query):
    return "{{ config(materialized='table') }} " + query


FILES = {
    "models/sources.yml": {
        "sources": [
            {
                "name": "raw",
                "tables": [
                    {"name": "orders", **OBSERVED},
                    {"name": "stalled", **OBSERVED},
                    {"name": "reported"},
                ],
            }
        ]
    },
    "models/staged.sql": "select * from {{ source('raw', 'orders') }}",
    # Its fresh_at is that of the stalled source, and does not move when orders arrive.
    "models/sales.sql": table(
        "select * from {{ ref('staged') }} union all select * from {{ source('raw', 'stalled') }}"
    ),
    "models/totals.sql": table("select count(*) as n from {{ ref('sales') }}"),
    # In a folder that has the name of another model.
    "models/sales/refunds.sql": table(
        "select {{ rate() }} as rate from {{ ref('unstored') }}"
        "{{ '()' if target.type == 'duckdb' }}"
    ),
    "models/unstored.sql": """
        {{ config(materialized='table_function' if target.type == 'duckdb' else 'ephemeral') }}
        select * from {{ source('raw', 'reported') }}""",
    "models/dropped.sql": table("select 1 as id"),
    "models/untouched.sql": table("select 1 as id"),
    "macros/rate.sql": "{% macro rate() %} 1 {% endmacro %}",
}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES)
    project.query("""
        create schema raw;
        create table raw.orders as select now() - interval '2 hours' as loaded_at;
        create table raw.stalled as select now() - interval '9 days' as loaded_at;
        create table raw.reported as select 1 as id
    """)
    project.dbt("build", now=None)
    return project


def run_when_fresh(project, *arguments):
    """What the ledger says was built, and what the command said."""
    last_id = project.value("select max(id) from freshness.tbl_freshness")
    result = command(project, "run", "--when-fresh", "--no-verify", *arguments)
    assert result.code == 0, result.err
    sql = f"select table_name from freshness.tbl_freshness where id > {last_id} and kind = 'build'"
    return sorted(project.column(sql)), result.err


def test_nothing_is_due_after_a_plain_dbt_build(project):
    built, said = run_when_fresh(project)
    assert built == []
    assert "Skip sales: no input is newer than its last build read." in said
    assert "raw.reported: no time column or report to tell by" in said


def test_new_rows_build_their_readers_and_descendants(project):
    project.query("insert into raw.orders select now() - interval '1 hour'")
    built, said = run_when_fresh(project)
    assert built == ["sales", "totals"]
    assert project.value("select n from analytics.totals") == 3
    assert f"Build sales: {project.fqn('raw.orders')} has newer data." in said
    assert "Build totals: it is downstream of sales." in said


def test_a_report_counts_and_what_a_selection_leaves_out_stays_due(project):
    Ledger(url_of(project), system="loader").record("raw.reported")
    project.query("insert into raw.orders select now()")
    assert run_when_fresh(project, "-s", "+totals", "--exclude", "totals")[0] == ["sales"]
    assert run_when_fresh(project)[0] == ["refunds", "totals"]


def test_a_changed_macro_or_view_a_new_model_and_a_dropped_table_are_due(project):
    project.write(
        {
            "macros/rate.sql": "{% macro rate() %} 2 {% endmacro %}",
            "models/new.sql": "select 1 as id",
            "models/staged.sql": FILES["models/staged.sql"] + " where false",
        }
    )
    project.query("drop table analytics.dropped")
    built, said = run_when_fresh(project)
    assert built == ["dropped", "new", "refunds", "sales", "staged", "totals"]
    assert "Build refunds: its code, config or vars have changed." in said
    assert "Build dropped: its relation has been dropped." in said
    assert "Skip untouched" in said


def test_a_full_refresh_or_a_backfill_builds_what_is_selected(project, monkeypatch):
    assert run_when_fresh(project, "-s", "totals", "--full-refresh")[0] == ["totals"]
    backfill = "--vars={dbt_freshness_backfill_from: '2026-01-01'}"
    for _ in range(2):
        assert run_when_fresh(project, "-s", "totals", backfill)[0] == ["totals"]
    monkeypatch.setenv("DBT_FULL_REFRESH", "true")
    assert run_when_fresh(project, "-s", "totals")[0] == ["totals"]


def test_a_changed_var_or_environment_variable_is_changed_code(project, monkeypatch):
    project.write(
        {"models/rated.sql": table("select {{ var('a', 1) }} + {{ env_var('B', '0') }} as n")}
    )

    def rated(*arguments):
        built, _ = run_when_fresh(project, "-srated", *arguments)
        return built, project.value("select n from analytics.rated")

    project.dbt("run", "-s", "rated", now=None, vars={"a": 2})
    assert rated() == (["rated"], 1)
    assert rated("--vars={a: 5, day: 2026-03-10}") == (["rated"], 5)
    assert rated("--vars={a: 5, day: 2026-03-10}") == ([], 5)
    monkeypatch.setenv("B", "10")
    assert rated("--vars={a: 5, day: 2026-03-10}") == (["rated"], 15)


def test_a_failing_test_upstream_holds_a_mart_back_until_it_passes(new_project):
    def checked(name, column):
        return {"name": name, "columns": [{"name": column, "data_tests": ["not_null"]}]}

    project = new_project(
        {
            "models/checks.yml": {
                "sources": [{"name": "raw", "tables": [checked("orders", "id") | OBSERVED]}],
                "models": [checked("stg", "amount")],
            },
            "models/stg.sql": table("select * from {{ source('raw', 'orders') }}"),
            "models/mart.sql": table("select * from {{ ref('stg') }}"),
        }
    )
    project.query("""
        create schema raw;
        create table raw.orders as
        select 1 as id, 1 as amount, now() - interval '1 hour' as loaded_at
    """)

    def published(*arguments):
        result = command(project, "run", "--when-fresh", "--no-verify", *arguments)
        return result.code, project.value("select count(*) from analytics.mart")

    assert published() == (0, 1)
    project.query("insert into raw.orders select 2, null, now()")
    assert published() == published() == (3, 1)
    project.query("update raw.orders set amount = 2")  # Mended in place: no time is newer.
    assert published() == (0, 2)

    project.query("insert into raw.orders select null, 3, now()")
    assert published() == (3, 2)
    project.query("update raw.orders set amount = null")
    project.write({"selectors.yml": {"selectors": [{"name": "bare", "definition": UNTESTED}]}})
    assert published("--selector=bare") == (0, 3)

    # Only the mart's code changes, but a new unit test of its parent fails.
    given = [{"input": "source('raw', 'orders')", "rows": [{"id": 1}]}]
    wrong = {"name": "wrong", "model": "stg", "given": given, "expect": {"rows": [{"id": 2}]}}
    emptied = table("select * from {{ ref('stg') }} where false")
    project.write({"models/units.yml": {"unit_tests": [wrong]}, "models/mart.sql": emptied})
    assert published("--exclude-resource-type=test") == (3, 3)
