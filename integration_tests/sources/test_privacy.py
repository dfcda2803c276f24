"""A reader of the views learns no source's values, and reads no view that it was not granted."""

import psycopg
import pytest

from harness.files import model, select_from, sources
from harness.rows import load

SECRET = "alice@example.com"
TIMES = {"ingestion_time": "ingested_at", "error_after": "1d"}
QUOTING = [
    f'reading cast(t as timestamp) failed (invalid input syntax: "{SECRET}"). Mend the data.',
    f"it cannot be read (CSV Error on Line: 2, {SECRET}). Check that it exists.",
    f"t is of type enum('{SECRET}'), not a time. For an epoch number, set it otherwise.",
]


@pytest.fixture(scope="module")
def project(new_project):
    by_cast = {"ingestion_time": "cast(t as timestamp)", "error_after": "1d"}
    project = new_project(
        {
            "models/sources.yml": sources(
                orders=TIMES,
                emails={**by_cast, "partitions": True},
                texts={**TIMES, "ingestion_time": "t", "group_by": "cast(t as integer)"},
            ),
            "models/mart.sql": model(
                select_from("raw.emails", "raw.texts", "raw.orders"), **by_cast
            ),
        }
    )
    load(project, "orders", "03-10 11:00")
    for name in ("emails", "texts"):
        project.query(f"create table raw.{name} as select cast('{SECRET}' as text) as t")
    project.log = project.dbt("run").log
    return project


def shown(project):
    return str([project.view("current"), project.view("jobs")])


def stored(project):
    tables = ["freshness.tbl_freshness", "analytics_freshness.freshness_state_head"]
    return str([project.query(f"select problem from {table}") for table in tables])


def test_a_value_that_is_no_time_is_neither_stored_nor_shown(project):
    current = project.current()
    assert [current[name]["status"] for name in ("emails", "texts", "mart")] == ["unchecked"] * 3
    assert "cast(t as timestamp)" in current["emails"]["problem"]
    assert SECRET not in project.log + shown(project) + stored(project)


@pytest.mark.not_on("trino", "its errors were only ever stored as codes")
def test_errors_that_a_ledger_already_holds_are_hidden_and_then_removed(project):
    project.operation("settle")
    for name, text in zip(["emails", "texts", "mart"], QUOTING, strict=True):
        quoted = text.replace("'", "''")
        for table in ["freshness.tbl_freshness", "analytics_freshness.freshness_state_head"]:
            project.query(f"update {table} set problem = '{quoted}' where table_name = '{name}'")
    assert SECRET in stored(project) and SECRET not in shown(project)

    project.query("update analytics_freshness.freshness_state_environment set format_version = 1")
    project.operation("observe", select="orders")
    assert SECRET not in stored(project)
    assert project.current()["emails"]["status"] == "unchecked"


@pytest.mark.only("postgres")
def test_our_functions_give_a_role_no_more_than_its_views(project):
    role = f"reader_{project.warehouse.database}"
    project.query(f"""
        create role {role} login;
        grant usage on schema analytics_freshness to {role};
        grant select on analytics_freshness.freshness_daily to {role};
        create view public.statuses as select status from analytics_freshness.freshness_current;
        grant select on public.statuses to {role};
    """)
    calls = project.column("""
        select format('%s(%s)', cast(oid as regproc), argument)
        from pg_proc, unnest(array['null', '0', '1']) as argument
        where pronamespace = cast('analytics_freshness' as regnamespace) and prosecdef
    """)
    assert calls
    with project.warehouse.connect(role) as reader:
        for granted in ("analytics_freshness.freshness_daily", "public.statuses"):
            assert reader.execute(f"select count(*) from {granted}").fetchone()[0] > 0
        for denied in [*calls, "analytics_freshness._freshness_key"]:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(f"select * from {denied}")
