"""A project made of the manual's own examples, and the manual's commands run on it."""

import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import datetime, timedelta, timezone
from types import SimpleNamespace

import duckdb
import pytest
import yaml

from companion.driver import EXECUTABLE, command, url_of
from companion.receiver import Receiver
from dbt_freshness.alerts import messages
from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.alerts.situation import Situation
from harness.files import meta, model, select_from
from harness.postgres_server import free_port
from harness.project import NOW, PACKAGE, utc
from manual import pages

pytestmark = pytest.mark.not_on("trino", "the examples are in DuckDB's and Postgres's SQL")

USED = set()


def example(page, holding):
    USED.add(text := pages.example(page, holding))
    return text


def settings(page, holding):
    return yaml.safe_load(example(page, holding))


def described(name, **its_meta):
    return {"name": name, "config": {"meta": its_meta}}


TIMES = meta(event_time="event_at", ingestion_time="ingested_at")
WINDOWED = (
    "{{ config(materialized='incremental', incremental_strategy='insert_overwrite_window') }}"
)
ON_TIME = WINDOWED + example("late-data.md", "is_on_time()")
BY_INGESTION = example("README.md", "in_window()")
SCHEDULE = settings("service-levels.md", "freshness_schedule:")
FILES = {
    "macros/strategy.sql": example("late-data.md", "{% macro"),
    "models/events.yml": example("README.md", "sources:"),
    "models/raw_orders.yml": example("settings.md", "sources:"),
    "models/suggested.yml": example("suggest.md", "sources:"),
    "models/audited.yml": example("late-data-audits.md", "data_tests:"),
    "models/orders.yml": {
        "models": [
            settings("tests.md", "data_tests:")["models"][0] | settings("partitions.md", "config:")
        ]
    },
    "models/others.yml": {
        "sources": [
            {"name": "raw", "tables": [described("prices", **TIMES, **SCHEDULE)]},
            {"name": "meters", "tables": [{"name": "readings"}]},
            {"name": "vendor", "schema": "raw", "tables": [described("rates", **TIMES)]},
        ],
        "models": [
            described("stg_events", **TIMES, freshness_late_after="1h"),
            described("on_time_events", **TIMES),
            described("late_events", **TIMES),
            described("reunited", **TIMES, **settings("late-data.md", "catch_up:")),
        ],
        "unit_tests": [
            {
                "name": "a_late_row_is_left_out",
                "model": "on_time_events",
                "given": [
                    {
                        "input": "ref('stg_events')",
                        "rows": [
                            {"id": 1, "event_at": NOW, "ingested_at": NOW},
                            {"id": 2, "event_at": "2026-03-01 00:00+00", "ingested_at": NOW},
                        ],
                    }
                ],
                "expect": {"rows": [{"id": 1}]},
                **settings("late-data-reference.md", "overrides:"),
            }
        ],
    },
    "models/stg_events.sql": select_from("raw.events"),
    "models/orders.sql": select_from("stg_events"),
    "models/sales.sql": select_from("raw.orders", "raw.prices"),
    "models/too_early.sql": select_from("raw.weekdays"),
    "models/windowed.sql": WINDOWED
    + select_from("raw.hourly")
    + " where {{ dbt_freshness.in_window() }}",
    "models/by_ingestion.sql": BY_INGESTION,
    "models/by_default.sql": example(
        "late-data.md", "={'freshness_ingestion_time': 'ingested_at'}"
    ),
    "models/by_event_time.sql": example("late-data.md", "'final_after': '7d'"),
    "models/daily_totals.sql": example("late-data.md", "touched_by="),
    "models/on_time_events.sql": ON_TIME,
    "models/late_events.sql": ON_TIME.replace("is_on_time()", "is_late()"),
    "models/reunited.sql": WINDOWED + example("late-data.md", "is_catch_up()"),
    "models/as_reported.sql": example("late-data.md", "as_of("),
    "models/stamped.sql": example("timeline.md", "utc_copy("),
    "models/indexed.sql": model(select_from("stg_events"))
    + example("late-data-reference.md", "indexes="),
}
MODELS = {
    "+materialized": "table",
    **settings("README.md", "+post-hook")["models"],
    **settings("settings.md", "freshness_view")["models"],
}
TABLES = ("events", "orders", "prices", "rates", "hourly", "weekdays")
# Id, event time and ingestion time. The last row comes after the first build, 20 days late.
FIRST_ROWS = [(1, "02-18 10:00", "02-18 10:05"), (2, "03-10 10:00", "03-10 10:05")]
LAST_ROWS = [(3, "03-10 11:25", "03-10 11:30"), (4, "02-18 11:00", "03-10 11:30")]

CHECKED_QUERIES = {
    example("README.md", "freshness_current"): lambda rows: any(
        (row["table_name"], row["data_age_seconds"]) == ("by_ingestion", 1800) for row in rows
    ),
    example("service-levels.md", "freshness_monthly"): bool,
    example("timeline.md", "freshness_hops"): bool,
    example("partitions.md", "freshness_partitions\nwhere"): lambda rows: any(
        "late_percent" in (row["failed_checks"] or "") for row in rows
    ),
    example("late-data-audits.md", "freshness_restatements"): lambda rows: (
        [(row["rows_before"], row["rows_after"]) for row in rows] == [(1, 1)]
    ),
}
COMMANDS = [
    each
    for each in pages.EXAMPLES
    if each.language == "sh"
    and each.page not in ("performance.md", "contributing.md", *pages.ROUTINES)
    and re.fullmatch(r"((dbt|export DBT_FRESHNESS_SLACK).*\n)+", each.text.replace("\\\n", ""))
]
RECORD = example("loaders.md", "./load_orders.sh")
SERVE = example("loaders.md", "dbt-freshness serve")
BUNDLE = example("bi-tools.md", "bundle.py")
COPY_FILE = example("bi-tools.md", "mkdir -p bi")
COPY_PARQUET = example("bi-tools.md", ".parquet")
GRANTS = example("bi-tools.md", "grant usage")
LOADERS = example("loaders.md", "record_many") + example("loaders.md", "psycopg.connect")
AIRFLOW = example("loaders.md", "record_on_success")
ALERT = example("alerts.md", '"event"')


def deliver(project, rows):
    for id, event, ingested in rows:
        times = f"'{utc(event)}', '{utc(event)}', '{utc(event).date()}', '{utc(ingested)}'"
        inserts = [f"insert into raw.{table} values ({id}, 1, 10, {times})" for table in TABLES]
        project.query(";".join(inserts))


@pytest.fixture(scope="module")
def project(new_project):
    suggested = {name: {"+meta": TIMES} for name in ("hourly", "weekdays")}
    project = new_project(FILES, models=MODELS, sources={"shop": {"raw": suggested}})
    columns = """id integer, customer_id integer, amount integer, event_at timestamptz,
        ordered_at timestamptz, event_date date, ingested_at timestamptz"""
    project.query(
        "create schema raw; create schema meters;"
        "create table meters.readings as select timestamp '2026-03-09 07:00' as read_at;"
        + "".join(f"create table raw.{table} ({columns});" for table in TABLES)
    )
    deliver(project, FIRST_ROWS)
    project.dbt("run", now=utc("03-10 10:30"))
    deliver(project, LAST_ROWS)
    project.built = project.dbt("build", "--exclude=package:dbt_freshness", check=False)
    return project


def shell(project, script):
    path = os.pathsep.join([str(EXECUTABLE.parent), os.environ["PATH"]])
    environment = {**os.environ, **project.environment(), "PATH": path, "no_proxy": "127.0.0.1"}
    subprocess.run(["bash", "-ec", script], cwd=project.folder, env=environment, check=True)


@pytest.mark.only("duckdb")
def test_every_example_is_run(engine):
    elsewhere = {
        pages.example("README.md", "make demo"),  # What CI does.
        pages.example("README.md", "pip install"),  # test_packaging.py
        pages.example("cli.md", "pip install"),
        pages.example("loaders.md", "refresh materialized view"),  # test_loaders.py
        pages.example("late-data-reference.md", "partitioning"),  # test_pruning.py
    }
    left = [
        (each.page, each.heading)
        for each in pages.EXAMPLES
        if each.language not in ("", "text")
        and each.page not in ("queries.md", "performance.md", "contributing.md", *pages.ROUTINES)
        and each.text not in USED | elsewhere
        and each not in COMMANDS
    ]
    assert left == []


def test_the_models_load_what_their_pages_say(project):
    loaded = {
        "by_ingestion": [1, 2, 3, 4],
        "by_default": [1, 2, 3, 4],
        "by_event_time": [1, 2, 3],
        "on_time_events": [1, 2, 3],
        "late_events": [4],
    }
    for name, ids in loaded.items():
        assert project.column(f"select id from analytics.{name} order by id") == ids
    assert project.column("select events from analytics.daily_totals") == [2, 2]
    assert project.column("select amount from analytics.as_reported") == [20, 20]
    assert project.value("select read_at_utc from analytics.stamped") == utc("03-09 11:00")
    # One row of three is 20 days late, which is the only fault.
    nodes = project.built.nodes
    (failed,) = (name for name in nodes if project.built.status(name) not in ("success", "pass"))
    assert "lateness_within" in failed


@pytest.mark.parametrize("query", CHECKED_QUERIES, ids=lambda text: re.search(r"\.(\w+)", text)[1])
def test_query(project, query):
    assert CHECKED_QUERIES[query](project.query(query))


def test_the_views_and_the_ledger_have_the_documented_columns(project):
    found = {}
    for row in project.query("select * from information_schema.columns order by ordinal_position"):
        found.setdefault(row["table_name"], set()).add(row["column_name"])
    for path in PACKAGE.glob("models/*.yml"):
        for view in yaml.safe_load(path.read_bytes())["models"]:
            if "columns" in view:
                assert found[view["name"]] == {column["name"] for column in view["columns"]}
    assert found["tbl_freshness"] <= set(re.findall(r"`(\w+)`", pages.PAGES["ledger.md"]))


@pytest.mark.only("duckdb")
@pytest.mark.parametrize("block", COMMANDS, ids=lambda each: f"{each.page}: {each.heading}")
def test_commands(project, block, monkeypatch):
    """In this process, which saves each one's start-up time."""
    monkeypatch.chdir(project.folder)
    with Receiver() as receiver:
        channel = receiver.url("team")
        script = re.sub(r"https://[\w.]+|\$\w+_URL", channel, block.text.replace("\\\n", ""))
        script = re.sub(r"postgresql://\S+", url_of(project), script)
        # Waiting is tested elsewhere, and the failing data test above.
        script = script.replace("--timeout 30m", "--timeout 0s")
        script = script.replace("dbt-freshness run", "dbt-freshness run --exclude test_type:data")
        for line in re.split(r"\n|&&", script.strip()):
            program, *arguments = shlex.split(line, comments=True)
            if program == "export":
                monkeypatch.setenv(*arguments[0].split("=", 1))
            elif program == "dbt":
                project.dbt(*arguments)
            else:
                result = command(project, *arguments, now=NOW)
                assert result.code == 0, result.out + result.err


@pytest.mark.only("duckdb")
def test_copies_for_a_bi_tool(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    shell(project, COPY_FILE)
    project.query(COPY_PARQUET)
    expected = {(row["fqn"], row["status"]) for row in project.view("current")}
    with closing(duckdb.connect("bi/warehouse.duckdb", read_only=True)) as tool:
        for copy in ("analytics_freshness.freshness_current", "'bi/freshness_current.parquet'"):
            assert set(tool.sql(f"select fqn, status from {copy}").fetchall()) == expected


@pytest.mark.only("postgres")
def test_a_bi_tools_role_and_dashboard(project):
    role = f"bi_{project.warehouse.database}"
    project.query(f"create role {role} login; {GRANTS.replace('bi_reader', role)}")
    with project.warehouse.connect(role) as tool:
        assert tool.execute("select * from analytics_freshness.freshness_monthly").fetchall()
    shell(project, BUNDLE.replace("dashboards/", f"{shlex.quote(str(PACKAGE))}/dashboards/"))
    assert zipfile.is_zipfile(project.folder / "freshness_dashboard.zip")


@pytest.mark.only("postgres")
def test_loaders(project, monkeypatch):
    now, port = datetime.now(timezone.utc), str(free_port())
    project.query("create schema landing; create table landing.orders as table raw.orders")
    code = LOADERS.replace("postgresql://loader@localhost/shop", url_of(project))
    exec(code, {"load_orders": lambda: now, "published_at": now - timedelta(hours=1)})

    # Airflow itself is left to `make test-airflow`.
    def task(on_success_callback):
        names = dict.fromkeys(("dag_id", "task_id", "run_id", "map_index", "try_number"), 1)
        on_success_callback({"task_instance": SimpleNamespace(start_date=now, **names)})
        return lambda function: function

    monkeypatch.setitem(sys.modules, "airflow.sdk", SimpleNamespace(task=task))
    monkeypatch.setenv("DBT_FRESHNESS_URL", url_of(project))
    exec(AIRFLOW, {})

    shell(project, RECORD.replace("./load_orders.sh", "true"))
    serve = SERVE.replace("serve &", "serve --port 8780 &").replace("8780", port)
    shell(project, f"trap 'kill $!; wait' EXIT\n{serve.replace('2026-03-10', 'posted')}")
    systems = [row["system"] for row in project.ledger("raw.orders") if row["kind"] == "report"]
    assert systems == ["orders_sync", "orders_sync", "airflow", "cron", "orders_sync"]


@pytest.mark.only("duckdb")
def test_an_alerts_body(engine):
    shown = json.loads(ALERT)
    fields = {name: value for name, value in shown.items() if name not in ("event", "text")}
    sent = messages.compose(shown["event"], Incident(**fields), Situation({})).as_json()
    assert sent.pop("text").startswith(shown.pop("text").removesuffix("..."))
    assert sent == shown
