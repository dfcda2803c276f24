"""A bad setting costs its table's verdict, or the one model whose rows it decides, and no more."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

GOOD = {"event_time": "event_at", "ingestion_time": "ingested_at", "error_after": "1d"}
SOURCES = {
    "orders": GOOD,
    "bad_limit": {**GOOD, "error_after": 24},
    "bad_zone": {**GOOD, "timezone": "Tokio"},
    "bad_column": {**GOOD, "ingestion_time": ["ingested_at"]},
    "bad_gate": {**GOOD, "error_after": "1 month", "propagate": "when_late"},
    "bad_and_late": {**GOOD, "warn_after": "soon"},
}
ORDERS = select_from("raw.orders")
IS_LATE = " where not {{ dbt_freshness.is_late() }}"
WINDOW = ("incremental", {"incremental_strategy": "insert_overwrite_window"})
FAILING = {
    "window": (model(ORDERS, *WINDOW, **GOOD, window={"lookback": 2}), "window.lookback: 2"),
    "window_zone": (model(ORDERS, *WINDOW, **GOOD, timezone="PST"), "timezone: 'PST'"),
    "copy": (model("select {{ dbt_freshness.utc_copy('a + b') }}"), "alias="),
    "threshold": (model(ORDERS + IS_LATE, late_after="1"), "late_after: '1'"),
    "parents_zone": (model(select_from("raw.bad_zone") + IS_LATE, late_after="1h"), "'Tokio'"),
}
BAD_TEST = {"dbt_freshness.kpi_at_least": {"name": "bad_test", "arguments": {"percent": "most"}}}
FILES = {
    "models/sources.yml": sources(**SOURCES),
    **{f"models/of_{n}.sql": model(select_from(f"raw.{n}"), error_after="1d") for n in SOURCES},
    **{f"models/{name}.sql": text for name, (text, _) in FAILING.items()},
    "models/windowed.sql": model(select_from("raw.bad_zone"), *WINDOW, **GOOD, warn_after="1,5h"),
    "models/punctual.sql": model(select_from("raw.bad_limit") + IS_LATE, late_after="1d"),
    "models/stuck.sql": model(ORDERS, "incremental", **GOOD, timezone="+09:00"),
    "models/of_stuck.sql": model(select_from("stuck"), error_after="1d"),
    "models/mended.sql": model(ORDERS, error_after="1 dy"),
    "models/tests.yml": {"models": [{"name": "of_orders", "data_tests": [BAD_TEST]}]},
}
VARS = {
    "dbt_freshness_reporting_timezone": "Paris",
    "dbt_freshness_slow_comparison": 30,
    "dbt_freshness_large_table_rows": "100k",
}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES, vars=VARS)
    for name in SOURCES:
        load(
            project, name, "03-01 11:00" if name in ("bad_gate", "bad_and_late") else "03-10 11:00"
        )
    project.run = project.dbt("build", check=False)
    project.first = project.current()
    return project


def test_only_a_model_whose_rows_it_decides_fails(project):
    assert {name for name in project.run.nodes if project.run.status(name) == "error"} == {
        *FAILING,
        "bad_test",
    }
    assert "percent: 'most'. It takes a number" in project.run.nodes["bad_test"].message
    for name, (_, complaint) in FAILING.items():
        assert complaint in project.run.nodes[name].message


def test_its_table_is_unchecked_with_one_warning(project):
    for name, key in {
        "bad_limit": "error_after: 24",
        "bad_zone": "timezone: 'Tokio'",
        "bad_column": "ingestion_time: ['ingested_at']",
        "bad_gate": "error_after: '1 month'",
        "windowed": "warn_after: '1,5h'",
        "stuck": "timezone: '+09:00'",
    }.items():
        (warning,) = [text for text in project.run.warnings if f".{name} " in text]
        assert f"has freshness_{key}. It takes" in warning
        assert project.first[name]["status"] == "unchecked"
        assert f"has freshness_{key}. It takes" in project.first[name]["problem"]


def test_a_good_limit_beside_it_still_finds_a_breach(project):
    assert project.first["bad_and_late"]["status"] == "error"


def test_children_are_dated_only_from_times_that_are_sure(project):
    current = project.first
    assert (current["of_bad_limit"]["status"], current["of_bad_gate"]["status"]) == (
        "pass",
        "error",
    )
    for name, key in [("bad_zone", "zone"), ("bad_column", "ingestion_time"), ("stuck", "zone")]:
        child = current[f"of_{name}"]
        assert (child["status"], child["fresh_at"]) == ("unchecked", None), name
        assert f"{key}: " in child["problem"], name


def test_a_verdict_follows_the_setting_with_no_build_and_bad_vars_only_warn(project):
    project.write(
        {
            "models/mended.sql": model(ORDERS, error_after="1 day"),
            "models/of_orders.sql": model(ORDERS, error_after="1 dy"),
        }
    )
    run = project.dbt("run", "--select", "windowed", "dbt_freshness", now=utc("03-10 13:00"))
    current = project.current()
    assert [project.first[name]["status"] for name in ("mended", "of_orders")] == [
        "unchecked",
        "pass",
    ]
    assert [current[name]["status"] for name in ("mended", "of_orders")] == ["pass", "unchecked"]
    assert current["mended"]["reporting_timezone"] == "UTC"
    for name in VARS:
        assert sum(f"the project has {name}: " in text for text in run.warnings) == 1


def test_a_run_with_a_bad_clock_is_not_recorded(project):
    run = project.dbt("run", "--select", "mended", "windowed", now="2026-02-30", check=False)
    assert (run.status("mended"), run.status("windowed")) == ("success", "error")
    assert "a date or an ISO time" in run.nodes["windowed"].message
    assert sum("not recorded, because the project has" in text for text in run.warnings) == 1
    assert len(project.ledger("mended")) == 1


@pytest.mark.not_on("trino", "dbt lists each catalog that a model names, before any hook runs")
def test_a_database_that_is_not_there_stops_no_run(new_project):
    names = {"dbt_freshness_database": 2026, "dbt_freshness_schema": 5}
    run = new_project({"models/plain.sql": model("select 1 as n")}, vars=names).dbt("run")
    (warning,) = run.warnings
    assert "this run is not recorded" in warning and "dbt_freshness_database" in warning
