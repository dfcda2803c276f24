"""What could fail a model is read once it has been built."""

import pytest

from companion.driver import command
from harness.files import model, select_from, sources
from harness.project import NOW, utc
from harness.rows import load

ORDERS = select_from("raw.orders")
TENANTS = f"{ORDERS} cross join (values ('1'), ('n/a')) as tenants (tenant)"
TIMES = {"ingestion_time": "ingested_at", "error_after": "1d"}


@pytest.fixture(scope="module")
def project(new_project, engine, tmp_path_factory):
    newest = "(select max(event_at) from raw.orders)"
    failing = "(select max(cast(tenant as timestamp)) from (values ('n/a')) as v (tenant))"
    files = {
        "models/sources.yml": sources(orders=TIMES),
        "models/grouped.sql": model(TENANTS, group_by="tenant -- or device", **TIMES),
        "models/failing_group.sql": model(TENANTS, group_by="cast(tenant as integer)", **TIMES),
        "models/reserved.sql": model(ORDERS, config={"event_time": "end"}, error_after="1d"),
        "models/listed.sql": model(ORDERS, config={"event_time": ["event_at"]}, error_after="1d"),
        "models/by_subquery.sql": model(ORDERS, event_time=newest, error_after={"freshness": "1h"}),
        "models/failing_subquery.sql": model(ORDERS, event_time=failing, error_after="1d"),
    }
    if engine == "duckdb":
        folder = tmp_path_factory.mktemp("files")
        for end in ("parquet", "csv", "json"):
            config = {"location": f"{folder}/orders.{end}"}
            files[f"models/as_{end}.sql"] = model(ORDERS, "external", config, **TIMES)
        late_surprise = f"""select if(n < 60000, cast(ingested_at as text), 'n/a') as ingested_at
            from ({ORDERS}), range(60001) as numbers (n) order by n"""
        config = {"location": f"{folder}/surprise.csv"}
        files["models/surprise.sql"] = model(late_surprise, "external", config, **TIMES)
    project = new_project(files)
    load(project, "orders", ("03-10 09:00", "03-10 11:00"))
    run = project.dbt("run")
    project.warnings, project.log = run.warnings, run.log
    return project


@pytest.fixture(scope="module")
def current(project):
    return project.current()


def test_a_group_that_fails_on_one_row_costs_only_that_models_groups(project, current):
    assert current["failing_group"]["status"] == "pass"
    assert any("groups of" in text and "failing_group" in text for text in project.warnings)
    groups = {(row["fqn"], row["group_value"], row["status"]) for row in project.view("groups")}
    assert groups == {(project.fqn("grouped"), tenant, "pass") for tenant in ("1", "n/a")}


@pytest.mark.parametrize("name", ["reserved", "listed", "failing_subquery"])
def test_an_event_time_that_no_limit_needs_costs_only_a_message(project, current, name):
    assert (current[name]["status"], current[name]["fresh_at"]) == ("pass", utc("03-10 11:00"))
    assert f"{name} has no event time" in project.log
    assert any(f"{name} " in text for text in project.warnings) == (name == "failing_subquery")


def test_a_subquery_is_measured(current):
    row = current["by_subquery"]
    assert (row["status"], row["newest_event_at"]) == ("error", utc("03-10 09:00"))


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("name", ["as_parquet", "as_csv", "as_json"])
def test_a_model_that_is_a_file_is_recorded(project, current, name):
    (row,) = project.ledger(name)
    assert (row["highwater_end"], row["is_empty"]) == (utc("03-10 11:00"), False)
    assert current[name]["status"] == "pass"


@pytest.mark.only("duckdb")
def test_a_file_whose_last_row_does_not_fit_is_built(current):
    assert current["surprise"]["status"] == "unchecked"


@pytest.mark.only("duckdb")
def test_models_that_are_read_after_their_commit_verify(project, current):
    project.dbt("run", "--select", "as_parquet", "as_csv", "as_json", "by_subquery")
    result = command(project, "verify", "--format=json", now=NOW)
    assert (result.code, result.rows) == (0, []), result.err
