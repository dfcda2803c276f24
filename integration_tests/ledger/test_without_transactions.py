"""On Trino each statement commits alone, and of two that write one table at once, one may lose."""

import os
from contextlib import contextmanager

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report, report_sql
from harness.trino_server import TrinoServer
from harness.warehouses import Trino

pytestmark = pytest.mark.only("trino")

SOURCES = {"models/sources.yml": sources(orders={"ingestion_time": "ingested_at"})}
BUILDS = """select count(*) as n, count(distinct (fqn, invocation_id)) as different
    from freshness.tbl_freshness where kind = 'build' and fresh_at = '2026-03-10 11:00+00'"""
FILES = 'select count(*) from freshness."tbl_freshness$files" where content = 0'
STATE = "analytics_freshness.freshness_state"
LAST_OF_SETTLING = "scored_until = excluded"


def layers(width, depth):
    return {
        f"models/m{layer}_{n}.sql": model(
            select_from(f"m{layer - 1}_{n}" if layer else "raw.orders")
        )
        for layer in range(depth)
        for n in range(width)
    }


def test_48_models_at_16_threads_five_times_over(new_project):
    project = new_project({**SOURCES, **layers(16, 3)})
    load(project, "orders", "03-10 11:00")
    for _ in range(5):
        project.dbt("run", "--threads=16", "--exclude=dbt_freshness", "--warn-error")
    assert project.query(BUILDS) == [{"n": 240, "different": 240}]


@pytest.fixture
def default_catalog():
    """With statistics, a write takes two commits."""
    warehouse = Trino(TrinoServer(os.environ["TEST_TRINO"]), gathers_statistics=True)
    yield warehouse
    warehouse.drop()


@pytest.mark.smoke
def test_writers_that_collide_lose_and_double_no_row(new_project, default_catalog):
    """Eight threads of one run append at the same time, as many processes would."""
    append = """
        {% for n in range(3) if execute %}
            {% set error = dbt_freshness._try_statements(dbt_freshness._append_rows([
                {"fqn": this.name ~ n, "job_ended_at": none}
            ])) %}
            {% if error %} {% do exceptions.raise_compiler_error(error) %} {% endif %}
        {% endfor %}
        select 1 as n
    """
    project = new_project({f"models/m{n}.sql": append for n in range(8)}, default_catalog)
    project.dbt("run", "--threads=8", "--exclude=dbt_freshness", "--warn-error")
    written = project.column("select fqn from freshness.tbl_freshness where kind is null")
    assert sorted(written) == [f"m{thread}{n}" for thread in range(8) for n in range(3)]


def test_two_processes_on_one_target_lose_no_row(new_project):
    first = new_project({**SOURCES, **layers(8, 1)})
    second = new_project({**SOURCES, **layers(8, 1)}, warehouse=first.warehouse)
    load(first, "orders", "03-10 11:00")
    halves = [[f"m0_{n}" for n in range(start, 8, 2)] for start in (0, 1)]
    for _ in range(2):
        processes = [
            project.start_dbt("run", "--warn-error", "--select", *half)
            for project, half in zip((first, second), halves, strict=True)
        ]
        for process in processes:
            output, _ = process.communicate()
            assert process.returncode == 0, output
    assert first.query(BUILDS) == [{"n": 16, "different": 16}]
    assert first.value(f"select count(*) from {STATE}_environment") == 1
    assert first.value(f"select count(*) from {STATE}_declarations") == 9
    assert first.value(f"select count(*) from {STATE}_edges") == 8


def test_a_ledger_that_refuses_the_rows_warns_and_the_models_stand(new_project):
    project = new_project({**SOURCES, **layers(2, 1)})
    load(project, "orders", "03-10 11:00")
    project.operation("observe")
    project.warehouse.native("alter table freshness.tbl_freshness drop column problem")
    project.warehouse.native("alter table freshness.tbl_freshness add column problem boolean")
    run = project.dbt("run", "--exclude=dbt_freshness")
    assert (run.status("m0_0"), run.status("m0_1")) == ("success", "success")
    assert any("2 builds" in text and "not recorded" in text for text in run.warnings)


def test_small_files_are_merged_and_no_row_changes(new_project):
    project = new_project({"models/sources.yml": sources(feed={})})
    project.dbt("run", "--select=freshness_jobs")
    project.query("create schema raw; create table raw.feed (n integer)")
    for minute in range(50):
        report(project, "raw.feed", f"03-01 00:{minute:02}")
    before = project.view("jobs", "true order by id")
    assert project.value(FILES) == 50
    project.operation("observe")
    assert project.value(FILES) == 1
    assert project.view("jobs", "kind = 'report' order by id") == before


def daily_feed(new_project):
    """A loader reports at noon from 03-01 to 03-09, and so is late for four hours a day."""
    project = new_project({"models/sources.yml": sources(feed={"error_after": "20h"})})
    project.dbt("run", "--select=+freshness_monthly", now=utc("03-01 00:00"))
    project.query("".join(report_sql(project, "raw.feed", f"03-0{n} 12:00") for n in range(1, 10)))
    return project


@contextmanager
def interrupted(project, merge_holding, statement="select fail('killed');"):
    """Run a statement just before the package's merge that holds these words."""
    macro = f"""
        {{% macro trino___try_statements(statements, commit) %}}
            {{% set at = statements.find("{merge_holding}") %}}
            {{% set at = statements.rfind("merge into", 0, at) if at > 0 else none %}}
            {{{{ return(dbt_freshness.trino___try_statements(
                statements[:at] ~ "{statement}" ~ statements[at:] if at else statements, commit
            )) }}}}
        {{% endmacro %}}
    """
    dispatch = [{"macro_namespace": "dbt_freshness", "search_order": ["shop", "dbt_freshness"]}]
    project.write({"macros/interruption.sql": macro})
    project.configure(dispatch=dispatch)
    yield
    project.write({"macros/interruption.sql": None})


def test_settling_that_stops_half_way_leaves_the_views_right(new_project):
    """As if dbt were killed just before the last statement, when all totals are stored."""
    project = daily_feed(new_project)
    project.operation("settle", now=utc("03-03 10:00"))
    with interrupted(project, LAST_OF_SETTLING):
        assert not project.operation("settle", now=utc("03-05 10:00"), check=False).success
    assert project.value(f"select count(*) from {STATE}_days") == 5

    def totals():
        (month,) = project.view("monthly")
        return month["error_seconds"] / 3600, month["pass_seconds"] / 3600, month["loads"]

    assert totals() == (3 * 4 + 2, 4 * 20, 4)
    project.operation("settle", now=utc("03-05 10:00"))
    assert totals() == (3 * 4 + 2, 4 * 20, 4)

    project.warehouse.native(f"create view {STATE}_lock as select current_timestamp as taken_at")
    assert "or settling" in project.operation("settle", now=utc("03-06 00:00"), check=False).log
    assert "is settling" in project.operation("rescore", since="2026-03-04", check=False).log


def test_what_another_process_asks_to_have_scored_again_outlasts_settling(new_project):
    project = daily_feed(new_project)
    mark = f"update {STATE}_cursors set rescore_from = timestamp '2026-03-02 00:00 UTC';"
    with interrupted(project, LAST_OF_SETTLING, mark):
        project.operation("settle")
    assert project.value(f"select rescore_from from {STATE}_cursors") == utc("03-02 00:00")


def test_a_change_of_limits_that_stops_leaves_the_old_ones_until_the_next_run(new_project):
    project = daily_feed(new_project)
    project.write({"models/sources.yml": sources(feed={"error_after": "30h"})})
    with interrupted(project, "stored.rescore_from > excluded.rescore_from"):
        assert not project.operation("observe", check=False).success
    assert project.value(f"select count(*) from {STATE}_limits where valid_to is null") == 1
    assert [row["status"] for row in project.view("current")] == ["error"]

    project.operation("observe")
    assert [row["status"] for row in project.view("current")] == ["pass"]
    (month,) = project.view("monthly")
    assert month["error_seconds"] / 3600 == 9 * 4


def test_a_row_that_comes_after_pruning_is_not_taken_as_settled(new_project):
    """The row that was sealed last is among those that go."""
    project = daily_feed(new_project)
    for day in ("03-02", "03-03"):
        report(project, "raw.feed", f"{day} 00:00")
    project.operation("prune", older_than="3d")
    report(project, "raw.feed", "03-09 06:00")
    project.operation("settle")
    late = f"select error_seconds from {STATE}_days where day = date '2026-03-09'"
    assert project.value(late) == 0
