"""A run answers for its selection, and a pull request leaves nothing behind."""

import shlex

import pytest
import yaml

from companion.driver import command
from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load
from manual import pages

INGESTED = {"ingestion_time": "ingested_at"}
LATER = utc("03-10 13:00")
SLIM, WITH_VERDICTS, REMOVAL = (
    shlex.split(each.text)[1:] for each in pages.EXAMPLES if each.page == "slim-ci.md"
)
WINDOWED = {"incremental_strategy": "insert_overwrite_window"}


def sales(comment=""):
    query = select_from("staged") + comment
    return {"models/sales.sql": model(query, "incremental", WINDOWED, error_after="1d", **INGESTED)}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            "models/sources.yml": sources(
                orders=INGESTED, costs=INGESTED, rates={**INGESTED, "error_after": "1d"}
            ),
            "models/staged.sql": model(select_from("raw.orders")),
            "models/daily.sql": model(select_from("raw.costs"), error_after="1d"),
            "models/converted.sql": model(select_from("raw.rates")),
            **sales(),
        }
    )
    profiles = yaml.safe_load((project.folder / "profiles.yml").read_text())
    outputs = profiles["test"]["outputs"]
    outputs["ci"] = {**outputs["prod"], "schema": "pr_123"}
    project.write({"profiles.yml": profiles})
    load(project, "orders", "03-10 11:00")
    load(project, "costs", "03-07 11:00")
    load(project, "rates", "03-07 11:00")
    project.dbt("run", "--target-path=production")
    return project


def relations_in(project, schema):
    return project.column(
        f"select table_name from information_schema.tables where table_schema = '{schema}'"
    )


def ledger_ids(project, condition):
    return project.column(f"select id from freshness.tbl_freshness where {condition} order by id")


def test_a_run_answers_for_its_selection_and_their_ancestors(project):
    hourly = command(project, "run", "--select", "+sales", now=LATER)
    assert hourly.code == 0 and "2 tables in breach outside it" in hourly.err, hourly.err
    assert command(project, "run", "--select", "converted", "--no-verify", now=LATER).code == 1


def test_a_pull_request_makes_no_views_and_no_state(project):
    project.write(sales("\n-- changed"))
    result = command(project, *SLIM, now=LATER)
    assert result.code == 0 and "WARNING" not in result.err, result.err
    assert relations_in(project, "pr_123") == ["sales"]
    assert relations_in(project, "pr_123_freshness") == []
    assert project.ledger("pr_123.sales")[-1]["fresh_at"] == utc("03-10 11:00")


def test_one_that_selects_the_package_gets_verdicts(project):
    result = command(project, *WITH_VERDICTS, "--format=json", now=LATER)
    assert result.code == 0, result.err
    assert {row["table_name"]: row["status"] for row in result.rows}["sales"] == "pass"


def test_an_environment_is_removed_only_once_it_has_gone(project):
    its_rows, others = "environment like '%.pr_123'", "environment like '%.analytics'"
    before, kept, shown = (
        ledger_ids(project, its_rows),
        ledger_ids(project, others),
        project.current(),
    )
    refused = project.dbt(*REMOVAL, now=LATER, check=False)
    assert not refused.success and "pr_123.sales is still there" in refused.log
    assert ledger_ids(project, its_rows) == before != []

    project.query("drop schema pr_123 cascade")
    assert f"removed {len(before)} ledger rows" in project.dbt(*REMOVAL, "--target=ci").log
    assert ledger_ids(project, its_rows) == []
    assert "pr_123_freshness" not in project.column(
        "select schema_name from information_schema.schemata"
    )
    assert (ledger_ids(project, others), project.current()) == (kept, shown)


def test_a_table_with_one_of_our_tests_is_still_tested_under_defer(project):
    tests = [{"name": "sales", "data_tests": ["dbt_freshness.is_fresh"]}]
    project.write({"models/tests.yml": {"models": tests}})
    state = ["--target=dev", "--select=sales", "--defer", "--state=production"]
    project.dbt("run", *state, now=LATER)
    assert project.dbt("test", *state, now=LATER).status("dbt_freshness_is_fresh_sales_") == "pass"


def test_uninstalling_leaves_a_project_that_builds(project):
    project.configure(models={})
    gone = ["models/tests.yml", "packages.yml", "macros/strategy.sql", "dbt_packages/dbt_freshness"]
    project.write(dict.fromkeys(gone))
    project.write({"models/sales.sql": model(select_from("staged"), "incremental")})
    project.query(pages.example("uninstall.md", "drop schema"))
    project.dbt("run")
    assert relations_in(project, "analytics_freshness") + relations_in(project, "freshness") == []
    assert project.column("select ingested_at from analytics.sales") == [utc("03-10 11:00")] * 2
