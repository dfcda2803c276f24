"""The ledger and the views come into being safely, and nothing but `prune` takes from them."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.files import model, select_from, sources
from harness.project import HOOK, PACKAGE, utc
from harness.rows import load, report

MODELS = {f"models/m{number}.sql": model("select 1 as n") for number in range(16)}
BUILDS = "select count(*) from freshness.tbl_freshness where kind = 'build'"
PACKAGE_MODELS = sorted(path.stem for path in (PACKAGE / "models").glob("*.sql"))
SMALL = {
    "models/sources.yml": sources(orders={"ingestion_time": "ingested_at"}),
    "models/mart.sql": model(select_from("raw.orders"), error_after="1d"),
}
HAND_MADE = """
    create schema freshness;
    create table freshness.tbl_freshness (
        id bigint, fresh_at timestamptz, fqn text, table_catalog text, table_schema text,
        table_name text, system text, job_started_at timestamptz, job_ended_at timestamptz,
        job_duration_seconds double precision, highwater_start timestamptz,
        highwater_end timestamptz
    );
"""


def drop_everything(project):
    for schema in ("analytics_freshness", "freshness"):
        project.query(f"drop schema {schema} cascade")


def test_many_threads_on_a_new_database_lose_no_row(new_project):
    project = new_project(MODELS)
    for _ in range(2):
        project.dbt("run", "--threads=8", "--exclude=dbt_freshness", "--warn-error")
        assert project.value(BUILDS) == 16
        assert project.value("select count(distinct id) from freshness.tbl_freshness") == 16
        drop_everything(project)


@pytest.mark.only("postgres", "trino")
def test_two_processes_on_a_new_database_lose_no_row(new_project):
    first = new_project(MODELS)
    second = new_project(MODELS, warehouse=first.warehouse, schema="other")
    arguments = ["run", "--warn-error", "--select", "package:shop", "freshness_current"]
    for process in [project.start_dbt(*arguments) for project in (first, second)]:
        output, _ = process.communicate()
        assert process.returncode == 0, output
    assert first.value(BUILDS) == 32
    assert len(first.current()) == len(second.current()) == 16


def test_one_selected_model_costs_the_same_statements_in_a_large_project(new_project):
    project, counts = new_project(SMALL), []
    load(project, "orders", "03-10 11:00")
    for size in (10, 250):
        project.write({f"models/m{number}.sql": "select 1 as n" for number in range(size - 1)})
        project.dbt("run", "--select", "mart", "freshness_current")
        counts.append(len(project.dbt("run", "--select", "mart").statements))
    assert counts[0] == counts[1]


def test_a_long_chain_of_views_is_looked_through(new_project):
    chain = {
        f"models/v{number}.sql": select_from(f"v{number - 1}" if number else "raw.orders")
        for number in range(200)
    }
    last = model("-- depends_on: {{ ref('v199') }}\nselect 1 as n")
    project = new_project({**SMALL, **chain, "models/last.sql": last})
    load(project, "orders", "03-10 11:00")
    project.dbt("run", "--select", "last")
    assert project.ledger("last")[0]["fresh_at"] == utc("03-10 11:00")


def test_a_hand_made_ledger_is_adopted_with_its_rows(new_project):
    project = new_project(SMALL)
    load(project, "orders", "03-10 11:00")
    project.query(HAND_MADE)
    report(project, "legacy.stock", "03-09 12:00")
    project.query("update freshness.tbl_freshness set id = 41")
    project.dbt("run", "--warn-error")
    report(project, "legacy.prices", "03-01 12:00")

    jobs = project.view("jobs", "true order by id")
    assert [job["table_name"] for job in jobs] == ["stock", "orders", "mart", "prices"]
    assert (jobs[0]["id"], len({job["id"] for job in jobs})) == (41, 4)
    assert project.ledger("legacy.stock")[0]["recorded_at"] is None
    assert jobs[-1]["recorded_at"] > utc("03-10 12:00")
    current = project.current()
    assert (current["stock"]["data_age_seconds"], current["stock"]["system"]) == (86400, "airflow")
    assert current["prices"]["resource_type"] == "external"
    for view, rows in {"jobs": 1, "daily": 10, "monthly": 1, "arrivals": 7}.items():
        assert len(project.view(view, f"fqn = '{project.fqn('legacy.prices')}'")) == rows


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(SMALL)
    load(project, "orders", "03-10 11:00")
    project.dbt("run", "--warn-error")
    return project


def test_a_project_wide_materialization_does_not_freeze_the_views(project):
    project.configure(models={**HOOK, "+materialized": "table"})
    run = project.dbt("run", check=False)
    assert (run.status("mart"), run.status("freshness_current")) == ("success", "error")
    assert "dbt_freshness: {+materialized: freshness_view}" in run.log

    remedy = {"dbt_freshness": {"+materialized": "freshness_view"}}
    project.configure(models={**HOOK, "+materialized": "table", **remedy})
    project.dbt("run", "--warn-error")
    report(project, "raw.later", "03-10 11:30")
    assert project.current()["later"]["data_age_seconds"] == 1800


def test_every_view_and_column_has_a_description(project, engine):
    project.dbt("docs", "generate")
    listing = {
        "duckdb": """select table_name, column_name from duckdb_columns()
            where schema_name = 'analytics_freshness' and comment is null""",
        "postgres": """select table_name, column_name from information_schema.columns
            where table_schema = 'analytics_freshness' and col_description(
                cast(table_schema || '.' || table_name as regclass), ordinal_position
            ) is null""",
        "trino": f"""select table_name, column_name from system.jdbc.columns
            where table_cat = '{project.warehouse.database}'
                and table_schem = 'analytics_freshness' and remarks is null""",
    }
    public = set(PACKAGE_MODELS) - {"freshness_open_days"}
    assert [row for row in project.query(listing[engine]) if row["table_name"] in public] == []


@pytest.mark.only("postgres")
def test_readers_grants_and_users_views_survive_every_rebuild(project):
    reader = f"bi_{project.warehouse.database}"
    project.query(
        f"create role {reader} login; grant usage on schema analytics_freshness to {reader}"
    )
    for name in PACKAGE_MODELS:
        project.query(
            f"grant select on analytics_freshness.{name} to {reader};"
            f"create view public.mine_{name} as select * from analytics_freshness.{name}"
        )
    running = [True]

    def poll():
        rounds = 0
        with project.warehouse.connect(reader) as connection:
            while running or not rounds:
                for name in PACKAGE_MODELS:
                    connection.execute(f"select * from analytics_freshness.{name}").fetchall()
                rounds += 1
                time.sleep(0.2)
        return rounds

    with ThreadPoolExecutor() as pool:
        polling = pool.submit(poll)
        try:
            project.dbt("run", "--full-refresh")
            # All views, and then only those on which others rest.
            for names in (PACKAGE_MODELS, ["freshness_current", "freshness_open_days"]):
                # As after an upgrade, which is when a view is really replaced.
                project.query("delete from analytics_freshness.freshness_state_views")
                project.dbt("run", "--full-refresh", "--select", *names)
        finally:
            running.clear()
        assert polling.result() > 0
    assert poll() == 1
    assert len(project.query("select * from public.mine_freshness_current")) >= 2


def test_a_full_refresh_keeps_history(project):
    project.operation("observe", now=utc("03-12 00:00"))
    project.operation("settle", now=utc("03-12 00:00"))
    before = project.view("daily", "day < '2026-03-12' order by fqn, day")
    project.dbt("run", "--full-refresh", now=utc("03-12 00:00"))
    assert project.view("daily", "day < '2026-03-12' order by fqn, day") == before != []


def test_a_dropped_ledger_is_made_anew(project):
    project.query("drop schema freshness cascade")
    project.dbt("run", "--warn-error", now=utc("03-12 06:00"))
    assert project.value(BUILDS) == 1
    assert project.current()["mart"]["staleness_seconds"] == 0
    assert project.view("daily", "day = '2026-03-11'")


def test_switched_off_the_package_adds_no_statement_and_no_model(new_project):
    project = new_project(SMALL, vars={"dbt_freshness_enabled": False})
    load(project, "orders", "03-10 11:00")
    run = project.dbt("run", "--warn-error")
    assert not [name for name in run.nodes if name.startswith("freshness_")]
    assert not [sql for sql in run.statements if "freshness" in sql.split("*/", 1)[-1]]


def test_the_ledger_can_be_moved(new_project):
    project = new_project(SMALL, vars={"dbt_freshness_schema": "Audit trail"})
    load(project, "orders", "03-10 11:00")
    project.dbt("run", "--warn-error", "--select", "mart", "freshness_current")
    assert project.value('select count(*) from "Audit trail".tbl_freshness') == 2
    assert project.current()["mart"]["status"] == "pass"


def test_an_adapter_with_no_dialect_gets_one_warning_and_builds(new_project, engine):
    """Taking the engine's dialect away is how any other adapter looks to the package."""
    no_dialect = f"""
        {{% macro {engine}___expressions() %}}
            {{{{ return(dbt_freshness.default___expressions()) }}}}
        {{% endmacro %}}
    """
    dispatch = [{"macro_namespace": "dbt_freshness", "search_order": ["shop", "dbt_freshness"]}]
    project = new_project({**SMALL, "macros/no_dialect.sql": no_dialect}, dispatch=dispatch)
    load(project, "orders", "03-10 11:00")
    run = project.dbt("run")
    (warning,) = run.warnings
    assert "adapter is not supported" in warning
    assert [name for name in run.nodes if "on-run" not in name] == ["mart"]
