"""Failed builds, and failed tests that make dbt skip tables, through one day of one project."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, load

ROW_VALUE = "alice@example.com"
BROKEN = f"select cast('{ROW_VALUE}' as integer) as id from {{{{ source('raw', 'feed') }}}}"
FILES = {
    "models/sources.yml": sources(feed={"ingestion_time": "ingested_at"}),
    "models/broken.sql": model(select_from("raw.feed"), error_after="6h"),
    "models/between.sql": model(select_from("broken"), "ephemeral"),
    "models/child.sql": model(select_from("between"), error_after="6h"),
    "models/elsewhere.sql": model(select_from("broken"), error_after="6h"),
    "models/tested.sql": model(select_from("raw.feed")),
    "models/after_test.sql": model(select_from("tested"), error_after="6h"),
    "models/leaf.sql": model(select_from("raw.feed")),
    "models/after_both.sql": model(select_from("tested", "broken")),
}
FAULTS = {
    "models/broken.sql": model(BROKEN, error_after="6h"),
    "tests/holds_up.sql": "select * from {{ ref('tested') }}",
    "tests/holds_nothing_up.sql": "select * from {{ ref('leaf') }}",
    "tests/of_two.sql": select_from("tested", "leaf"),
    "tests/only_warns.sql": "{{ config(severity='warn') }}" + select_from("tested"),
}


def build(project, at):
    arguments = ["build", "--exclude", "elsewhere", "package:dbt_freshness"]
    outcome = project.dbt(*arguments, now=utc(at), check=False)
    assert not [warning for warning in outcome.warnings if "dbt_freshness:" in warning]
    return outcome


def failures(project):
    return {
        name: (row["failed_node"], row["failed_at"])
        for name, row in project.current().items()
        if row["failed_node"]
    }


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES)
    load(project, "feed", "03-10 06:00")
    project.first_run = project.dbt("run", now=utc("03-10 07:00"))
    project.write(FAULTS)
    for hour in ("08", "09"):
        load(project, "feed", f"03-10 {hour}:00")
        project.last_run = build(project, f"03-10 {hour}:00")
    return project


def test_each_table_that_was_not_built_names_the_node_and_its_first_failure(project):
    since = utc("03-10 08:00")
    assert failures(project) == {
        "broken": ("model.shop.broken", since),
        "child": ("model.shop.broken", since),
        "after_both": ("model.shop.broken", since),
        "after_test": ("test.shop.holds_up", since),
    }
    current = project.current()
    latest = project.ledger("leaf")[-1]["invocation_id"]
    assert {current[name]["failed_invocation_id"] for name in failures(project)} == {latest}
    assert current["feed"]["last_invocation_id"] == current["leaf"]["last_invocation_id"] == latest
    assert current["broken"]["last_invocation_id"] == project.ledger("broken")[0]["invocation_id"]


def test_a_repeated_failure_is_one_row_and_holds_no_message(project):
    stored = project.view("state_failures")
    assert sorted((row["failed_node"], row["fqn"], row["failed_fqn"]) for row in stored) == [
        (node, project.fqn(table), project.fqn(subject))
        for node, table, subject in [
            ("model.shop.broken", "after_both", "broken"),
            ("model.shop.broken", "broken", "broken"),
            ("model.shop.broken", "child", "broken"),
            ("test.shop.holds_up", "after_both", "tested"),
            ("test.shop.holds_up", "after_test", "tested"),
        ]
    ]
    assert ROW_VALUE in project.last_run.log
    assert ROW_VALUE not in str([stored, project.view("current"), project.view("jobs")])


def test_a_run_with_no_failure_writes_none(project):
    writes = ("update", "insert into")
    lines = [line for sql in project.first_run.statements for line in sql.splitlines()]
    assert not [line for line in lines if "failures" in line and line.strip().startswith(writes)]


def test_an_incident_names_the_failure_also_after_it_is_mended(project):
    def named():
        rows = project.view("incidents")
        return {row["fqn"].rpartition(".")[2]: (row["cause"], row["failed_node"]) for row in rows}

    expected = {
        "broken": ("pipeline", "model.shop.broken"),
        "child": ("pipeline", "model.shop.broken"),
        "elsewhere": ("pipeline", "model.shop.broken"),
        "after_test": ("pipeline", "test.shop.holds_up"),
    }
    let_time_pass(project, "03-10 13:00")
    assert named() == expected

    # The model succeeds alone, and the table behind the test is built with no test.
    project.write({"models/broken.sql": FILES["models/broken.sql"]})
    project.dbt("run", "--select", "broken", "after_test", now=utc("03-10 13:30"))
    assert failures(project) == {"after_both": ("test.shop.holds_up", utc("03-10 08:00"))}
    assert named() == expected


def test_a_later_incident_does_not_name_it(project):
    let_time_pass(project, "03-10 20:00")
    rows = sorted(
        (row["started_at"], row["failed_node"])
        for row in project.view("incidents", f"fqn = '{project.fqn('broken')}'")
    )
    assert rows == [(utc("03-10 12:00"), "model.shop.broken"), (utc("03-10 15:00"), None)]


def test_a_unit_test_and_a_sources_test_hold_tables_up_too(project):
    unit_test = {
        "name": "adds_up",
        "model": "constant",
        "given": [],
        "expect": {"rows": [{"id": 2}]},
    }
    project.write(
        {
            "models/constant.sql": model("select 1 as id"),
            "models/unit_tests.yml": {"unit_tests": [unit_test]},
            "tests/of_the_source.sql": select_from("raw.feed"),
        }
    )
    selected = ["constant", "of_the_source", "source:raw.feed", "leaf"]
    project.dbt("build", "--select", *selected, now=utc("03-10 21:00"), check=False)
    found = failures(project)
    assert found["constant"] == ("unit_test.shop.constant.adds_up", utc("03-10 21:00"))
    assert found["leaf"] == ("test.shop.of_the_source", utc("03-10 21:00"))
