"""A build that commits has exactly one ledger row, and nothing else has one."""

import time

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report_sql

TIMES = {"ingestion_time": "ingested_at", "event_time": "event_at"}
SNAPSHOT = """
    {% snapshot a_snapshot %}
    {{ config(unique_key='event_at', strategy='check', check_cols='all') }}
    select * from {{ source('raw', 'orders') }}
    {% endsnapshot %}
"""
PYTHON_MODEL = """
    def model(dbt, session):
        return dbt.ref("a_table")
"""
NEW_ROWS = """
    {% if is_incremental() %} where ingested_at > (select max(ingested_at) from {{ this }})
    {% endif %}
"""
# Trino cannot sleep, so there the two seconds pass while the model compiles.
BUSY = """1
    {% set now = modules.datetime.datetime.now %} {% set began = now() %}
    {% for _ in range(1000) if execute and (now() - began).total_seconds() < 2 %}
        {% do run_query("select 1") %}
    {% endfor %}
"""
RECORD = "{{ dbt_freshness.record() }}"


@pytest.fixture(scope="module")
def project(new_project, engine):
    orders = select_from("raw.orders")
    own_kind = {"models/own_kind.sql": model(orders, "materialized_view")}
    if engine == "duckdb":
        own_kind = {"models/own_kind.py": PYTHON_MODEL}
    project = new_project(
        {
            "models/sources.yml": sources(orders=TIMES),
            "models/a_table.sql": model(orders, **TIMES),
            "models/a_view.sql": model(orders, "view"),
            "models/an_incremental.sql": model(orders + NEW_ROWS, "incremental", **TIMES),
            "models/an_ephemeral.sql": model(orders, "ephemeral"),
            "seeds/a_seed.csv": "code\n1\n",
            "snapshots/a_snapshot.sql": SNAPSHOT,
            **own_kind,
            "models/hooked_twice.sql": model(orders, config={"post_hook": RECORD}),
            "models/aliased.sql": model(orders, config={"alias": "Orders", "schema": "sales"}),
            "models/namesake.sql": model(orders, config={"alias": "Orders"}),
        },
        seeds=True,
        snapshots=True,
    )
    load(project, "orders", "03-09 08:00", "03-09 09:00", "03-09 10:00")
    project.dbt("build", "--warn-error", now=utc("03-09 12:00"))
    return project


def builds(project):
    return project.column(
        "select fqn from freshness.tbl_freshness where kind = 'build' order by id"
    )


def test_each_stored_relation_and_view_gets_one_row_under_its_real_name(project):
    names = ["a_table", "a_view", "an_incremental", "a_seed", "a_snapshot", "own_kind"]
    names += ["hooked_twice", "analytics_sales.Orders", "Orders"]
    assert sorted(builds(project)) == sorted(project.fqn(name) for name in names)
    for row in project.query("select * from freshness.tbl_freshness"):
        project.query(f'select * from "{row["table_schema"]}"."{row["table_name"]}"')
    assert {row["status"] for row in project.view("current")} == {"no_limit"}


def test_watermarks_cover_what_each_job_read(project):
    load(project, "orders", ("03-01 00:00", "03-10 11:00"))
    project.dbt("run", "--select", "a_table", "an_incremental")
    project.dbt("run", "--select", "an_incremental")
    project.dbt("run", "--select", "an_incremental", "--full-refresh")
    oldest, first_end, newest = utc("03-09 08:00"), utc("03-09 10:00"), utc("03-10 11:00")

    def marks(name):
        return [(row["highwater_start"], row["highwater_end"]) for row in project.ledger(name)]

    assert marks("a_table") == [(oldest, first_end), (oldest, newest)]
    assert marks("an_incremental") == [
        (oldest, first_end),
        (first_end, newest),
        (newest, newest),
        (oldest, newest),
    ]
    assert marks("hooked_twice") == [(None, None)]
    assert {row["newest_event_at"] for row in project.ledger("an_incremental")} == {first_end}


def test_deleted_rows_take_their_times_with_them(project):
    project.query("delete from analytics.an_incremental where event_at = '2026-03-09 10:00+00'")
    project.dbt("run", "--select", "an_incremental")
    assert project.ledger("an_incremental")[-1]["newest_event_at"] == utc("03-09 09:00")


def test_only_commands_that_build_record(project, tmp_path):
    before = project.value("select count(*) from freshness.tbl_freshness")
    project.dbt("compile", "--target-path", str(tmp_path))
    project.dbt("test")
    project.dbt("docs", "generate")
    assert project.value("select count(*) from freshness.tbl_freshness") == before
    project.dbt("clone", "--target", "dev", "--state", str(tmp_path), "--select", "a_table")
    project.dbt("run", "--select", "a_view", "--sample", "1 day")
    kinds = project.column("select kind from freshness.tbl_freshness order by id")
    assert kinds[before:] == ["clone", "trial"]


def test_an_empty_run_is_no_refresh_and_shows_what_it_emptied(project):
    before, recorded = project.current(), builds(project)
    project.dbt("run", "--empty", "--exclude", "own_kind", now=utc("03-10 12:00"))
    after = project.current()
    assert builds(project) == recorded
    assert [after[name]["status"] for name in ("a_table", "a_view", "an_incremental")] == [
        "empty",
        "empty",
        "no_limit",
    ]
    assert after["a_table"]["fresh_at"] is None
    assert after["an_incremental"]["fresh_at"] == before["an_incremental"]["fresh_at"]
    project.dbt("run")
    assert "empty" not in {row["status"] for row in project.view("current")}


def test_a_table_built_with_no_rows_is_empty_and_has_no_watermark(project):
    project.write(
        {"models/a_table.sql": model(select_from("raw.orders") + " where false", **TIMES)}
    )
    project.dbt("run", "--select", "a_table")
    row = project.current()["a_table"]
    assert (row["is_empty"], row["freshness_seconds"]) == (True, None)
    assert project.ledger("a_table")[-1]["highwater_end"] is None


def test_a_build_that_fails_after_the_hook_has_no_row(project):
    failing = model("select 1 as n", config={"post_hook": "select * from nowhere"})
    project.write({"models/fails.sql": failing})
    assert project.dbt("run", "--select", "fails", check=False).status("fails") == "error"
    assert project.ledger("fails") == []
    assert project.current()["fails"]["status"] == "never_built"


def test_a_dropped_table_is_missing_and_a_deleted_model_is_retired(project):
    project.query("drop table analytics.hooked_twice")
    assert project.current()["hooked_twice"]["status"] == "missing"
    project.write({"models/hooked_twice.sql": None})
    project.dbt("run", "--select", "dbt_freshness")
    assert "hooked_twice" not in project.current()
    assert project.view("daily", f"fqn = '{project.fqn('hooked_twice')}'")


@pytest.mark.parametrize("materialized", ["table", "incremental"])
def test_each_job_has_its_own_times(project, engine, materialized):
    sleep = {"duckdb": "sleep_ms(2000)", "postgres": "pg_sleep(2)", "trino": BUSY}[engine]
    name = f"slow_{materialized}"
    project.write({f"models/{name}.sql": model(f"select cast({sleep} as text) as n", materialized)})
    started = time.time()
    for _ in range(2):
        project.dbt("run", "--select", name, now=None)
    first, second = project.ledger(name)
    assert started < first["job_started_at"].timestamp() < time.time()
    assert first["job_ended_at"] < second["job_started_at"]
    for row in (first, second):
        assert row["job_duration_seconds"] >= 2
        length = (row["job_ended_at"] - row["job_started_at"]).total_seconds()
        assert length == pytest.approx(row["job_duration_seconds"], abs=0.001)


def test_what_is_reported_during_a_job_is_not_inherited(new_project):
    project = new_project({"models/sources.yml": sources(feed={})})
    load(project, "feed", "03-09 00:00")
    project.operation("observe")
    project.query(report_sql(project, "raw.feed", "03-09 00:00"))
    during = (
        report_sql(project, "raw.feed", "03-10 11:00")
        .replace("highwater_end\n", "highwater_end, recorded_at\n")
        .replace("null, null", "null, null, {{ dbt_freshness._wall_clock() }}")
    )
    mart = model(select_from("raw.feed"), config={"pre_hook": during})
    project.write({"models/mart.sql": mart})
    project.dbt("run", "--select", "mart")
    project.dbt("run", "--select", "mart")
    inherited = [row["fresh_at"] for row in project.ledger("mart")]
    assert inherited == [utc("03-09 00:00"), utc("03-10 11:00")]


@pytest.mark.only("postgres")
def test_names_that_dbt_does_not_quote_are_folded(new_project):
    files = {"models/Mixed.sql": model("select 1 as n", config={"alias": "MixÉd"})}
    project = new_project(files, quoting={"identifier": False})
    project.dbt("run")
    assert project.current()["mixÉd"]["status"] == "no_limit"


def test_any_name_stays_text(new_project, engine):
    """dbt itself can build such a name once, but neither replace nor document it."""
    name = "l'été $$ 注.文 %s {0} \\"
    if engine == "trino":  # It keeps that sign for Iceberg's metadata tables.
        name = name.replace("$", "")
    declared = sources(feed={**TIMES, "error_after": "1d"})
    declared["sources"][0]["tables"][0]["identifier"] = name
    project = new_project(
        {
            "models/sources.yml": declared,
            "models/odd.sql": model(select_from("raw.feed"), config={"alias": name}, **TIMES),
            "models/child.sql": model(select_from("odd"), error_after="1d"),
        }
    )
    load(project, f'"{name}"', "03-08 12:00")
    project.dbt("run", "--warn-error")
    load(project, f'"{name}"', "03-08 13:00")
    project.operation("observe")
    project.operation("settle")
    child = project.current()["child"]
    assert child["fresh_at"] == utc("03-08 12:00")
    assert child["root_cause_fqn"] == f"{project.warehouse.database}.raw.{name}"


@pytest.mark.only("postgres")
def test_a_materialized_view_that_is_only_altered_keeps_its_age(new_project):
    project = new_project({"models/sources.yml": sources(feed=TIMES)})
    indexed = {"indexes": [{"columns": ["event_at"]}]}
    for day, config in [("03-01", {}), ("03-02", indexed), ("03-03", indexed)]:
        load(project, "feed", f"{day} 00:00")
        project.write(
            {"models/mv.sql": model(select_from("raw.feed"), "materialized_view", config)}
        )
        project.dbt("run", "--select=mv")
        newest = project.value("select max(ingested_at) from analytics.mv")
        assert project.ledger("mv")[-1]["fresh_at"] == newest
    assert [row["fresh_at"].day for row in project.ledger("mv")] == [1, 1, 3]


def test_an_empty_run_on_a_new_schema_makes_the_views_that_models_read(new_project):
    project = new_project({"models/reader.sql": model(select_from("freshness_current"))})
    project.dbt("build", "--empty", "--warn-error")
    assert builds(project) == []
    project.dbt("build", "--warn-error")
    assert builds(project) == [project.fqn("reader")]
