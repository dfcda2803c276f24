"""Python loaders, `record` and the webhook write the ledger that dbt made."""

import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import psycopg2
import psycopg2.extras
import pytest
from prometheus_client.parser import text_string_to_metric_families

from companion.driver import as_stored, command, finish, start, url_of
from companion.webhook_client import Webhook
from dbt_freshness import Ledger, Report, UsageError, WarehouseError
from harness.project import utc
from manual.pages import example

FILES = {
    "models/sources.yml": {
        "sources": [{"name": "raw", "tables": [{"name": "orders"}, {"name": "Refunds"}]}]
    },
    "models/mart.sql": """
        {{ config(materialized='table', meta={'freshness_error_after': '1d'}) }}
        select id from {{ source('raw', 'orders') }} join {{ source('raw', 'Refunds') }} using (id)
    """,
}


def hours_ago(hours):
    return datetime.now(timezone.utc).replace(microsecond=0) - timedelta(hours=hours)


@pytest.fixture(scope="module")
def project(new_project, engine):
    project = new_project(FILES)
    # On DuckDB, the catalog and dbt may spell one table differently.
    refunds = '"Refunds"' if engine == "postgres" else "REFUNDS"
    project.query(f"""
        create schema raw;
        create table raw.orders as select 1 as id;
        create table raw.{refunds} as select 1 as id;
    """)
    project.dbt("run", now=None)
    return project


@pytest.fixture
def ledger(project):
    return Ledger(url_of(project), system="loader")


@pytest.fixture(scope="module")
def webhook(project):
    with Webhook(project) as server:
        yield server


def row_count(project):
    return project.value("select count(*) from freshness.tbl_freshness")


def test_a_loader_the_webhook_and_dbt_write_one_ledger(project, ledger, webhook, engine):
    orders_at, refunds_at = hours_ago(30), hours_ago(2)
    with ledger.job("RAW.Orders") as job:
        job.fresh_at = orders_at
    refunds = 'raw."Refunds"' if engine == "postgres" else "raw.refunds"
    assert webhook.post({"table": refunds, "fresh_at": refunds_at.isoformat()})[0] == 201
    project.dbt("run", "--select", "mart", now=None)

    current = {name.lower(): row for name, row in project.current().items()}
    assert (current["orders"]["fresh_at"], current["refunds"]["fresh_at"]) == (
        orders_at,
        refunds_at,
    )
    assert (current["mart"]["fresh_at"], current["mart"]["status"]) == (orders_at, "error")
    assert current["mart"]["root_cause_fqn"] == project.fqn("raw.orders")
    assert len(current) == 3
    systems = [current[name]["system"] for name in ("orders", "refunds", "mart")]
    assert systems == ["loader", "webhook", "dbt"]


def test_a_job_is_timed_and_recorded_on_success_only(project, ledger):
    with pytest.raises(ZeroDivisionError), ledger.job("raw.timed"):
        _ = 1 / 0
    assert project.ledger("raw.timed") == []

    before = datetime.now(timezone.utc) - timedelta(
        seconds=0.1
    )  # The start errs on the early side.
    with ledger.job("raw.timed"):
        time.sleep(0.3)
    (row,) = project.ledger("raw.timed")
    assert before <= row["job_started_at"] == row["fresh_at"] < row["job_ended_at"]
    assert (
        0.3 <= row["job_duration_seconds"] <= (datetime.now(timezone.utc) - before).total_seconds()
    )
    assert (row["kind"], row["highwater_end"]) == ("report", None)


def test_a_duration_across_a_clock_change_is_real_time(project, ledger):
    started, ended = (
        datetime(2026, 3, 8, hour, tzinfo=ZoneInfo("America/New_York")) for hour in (1, 3)
    )
    ledger.record(Report("raw.spring", job_started_at=started, job_ended_at=ended))
    assert project.ledger("raw.spring")[0]["job_duration_seconds"] == 3600


@pytest.mark.not_on("trino", "Iceberg has no transactions")
def test_a_row_joins_the_callers_transaction(project):
    with closing(project.warehouse.connect()) as connection:
        for ending, rows in (("rollback", 0), ("commit", 1)):
            connection.execute("begin")
            with Ledger(connection, system="loader").job("raw.atomic"):
                connection.execute("create table raw.atomic as select 1 as id")
            connection.execute(ending)
            assert len(project.ledger("raw.atomic")) == rows


@pytest.mark.only("trino")
def test_a_trino_connection_in_any_zone_gives_a_row_like_dbts(project):
    warehouse, at = project.warehouse, utc("03-10 11:00:00.123456")
    options = {"timezone": "Asia/Kolkata", "legacy_primitive_types": True}
    with closing(warehouse.server.connect(catalog=warehouse.database, **options)) as connection:
        Ledger(connection, system="loader").record(Report('raw."Lent"', at))
    (row,), build = project.ledger("raw.lent"), project.ledger("mart")[-1]
    assert (row["fresh_at"], row["format_version"]) == (at, build["format_version"])
    assert row["id"] / 1e9 == pytest.approx(row["recorded_at"].timestamp(), abs=0.001)
    assert row["id"] > build["id"]


@pytest.mark.only("postgres")
def test_a_psycopg2_connection_works_too(project):
    connection = psycopg2.connect(url_of(project), cursor_factory=psycopg2.extras.RealDictCursor)
    with closing(connection):
        Ledger(connection, system="loader").record("raw.classic")
        assert project.ledger("raw.classic") == []
        connection.commit()
    assert len(project.ledger("raw.classic")) == 1


@pytest.mark.only("postgres")
def test_the_manuals_plain_sql_records_a_refresh(project):
    project.query("create schema reporting; create materialized view reporting.sales as select 1")
    project.query(example("loaders.md", "refresh materialized view"))
    sales = project.current()["sales"]
    assert (sales["fqn"], sales["system"]) == (project.fqn("reporting.sales"), "cron")
    assert 0 <= sales["data_age_seconds"] < 60


def test_a_batch_is_stored_whole_or_not_at_all(project, ledger):
    reports = [Report("raw.batch", key=str(number % 600)) for number in range(700)]
    with pytest.raises(UsageError, match=r"raw\.bad.*future"):
        ledger.record_many([*reports, Report("raw.bad", hours_ago(-1))])
    assert project.ledger("raw.batch") == []
    assert ledger.record_many(reports) == 600
    assert ledger.record_many([reports[0], Report("raw.batch"), Report("raw.batch")]) == 2
    keys = [row["report_key"] for row in project.ledger("raw.batch")]
    assert keys == [*map(str, range(600)), None, None]


@pytest.mark.only("trino")
def test_a_batch_that_is_too_long_for_one_statement_is_refused_whole(project, ledger):
    with pytest.raises(UsageError, match="Send fewer rows"):
        ledger.record_many(Report("raw.long", key=f"{number:0200}") for number in range(3000))
    assert project.ledger("raw.long") == []


@pytest.mark.smoke
def test_racing_writers_lose_no_report_and_double_none(project, ledger, monkeypatch):
    # The threads stand for processes, which share no lock.
    monkeypatch.setattr("dbt_freshness.warehouse.trino._ONE_WRITER", nullcontext())
    keys = ["retried"] * 4 + ["other"] + [None] * 3
    together = threading.Barrier(len(keys))

    def report(key):
        together.wait()
        return ledger.record(Report("raw.raced", key=key))

    with ThreadPoolExecutor(len(keys)) as pool:
        assert sum(pool.map(report, keys)) == 5
    assert ledger.record(Report("raw.raced_too", key="retried"))
    stored = Counter(row["report_key"] for row in project.ledger("raw.raced"))
    assert stored == {"retried": 1, "other": 1, None: 3}


@pytest.mark.parametrize(
    ("written", "schema", "table"),
    [
        ("raw.it's 100%s ?", "raw", "it's 100%s ?"),
        ('"a.b"."Say ""x""; --"', "a.b", 'Say "x"; --'),
        ("Raw.ÄB注文", "raw", "Äb注文"),
    ],
)
def test_odd_names_are_stored_as_text(project, webhook, written, schema, table):
    assert webhook.post({"table": written, "system": "o'brien", "key": "'; --"})[0] == 201
    table = as_stored(project, table)
    (row,) = project.ledger(f"{schema}.{table}")
    assert (row["table_schema"], row["table_name"], row["system"]) == (schema, table, "o'brien")


def test_record_from_a_shell_script(project):
    arguments = ["record", "RAW.Cron", "--system", "cron", "--key", "night 1"]
    times = ["--started-at", "2026-03-10T13:00:00+02:00", "--ended-at", "2026-03-10 11:30Z"]
    assert command(project, *arguments, *times).code == 0
    assert "1 had this key" in command(project, *arguments, "--url", url_of(project)).err
    (row,) = project.ledger("raw.cron")
    assert (row["fresh_at"], row["job_duration_seconds"]) == (utc("03-10 11:00"), 1800)

    for time_given, complaint in (("2026-03-10 11:00", "no time zone"), ("3/4/26", "ISO time")):
        refused = command(project, *arguments, "--fresh-at", time_given)
        assert (refused.code, complaint in refused.err) == (2, True)


def test_a_loader_does_not_import_dbt(project):
    script = """if True:
        import sys
        import dbt_freshness
        assert [name for name in sys.modules if "dbt" in name] == ["dbt_freshness"]
        dbt_freshness.Ledger(sys.argv[1], system="loader").record("raw.plain")
        assert not {"dbt", "dbt_common", "typer", "yaml"} & sys.modules.keys()
    """
    subprocess.run([sys.executable, "-c", script, url_of(project)], check=True)
    assert len(project.ledger("raw.plain")) == 1


def test_a_missing_ledger_is_explained(project):
    with pytest.raises(WarehouseError, match="makes its ledger and views when dbt runs"):
        Ledger(url_of(project), system="loader", schema="elsewhere").record("raw.orders")


@pytest.mark.parametrize(
    ("body", "code", "complaint"),
    [
        (b'{"table": ', 400, "not JSON"),
        (b'{"table": "raw.\xff"}', 400, "not JSON"),
        (b'{"table": "raw.a"}, {"table": "raw.b"}', 400, "not JSON"),
        pytest.param(b"[" * 100_000, 400, "not JSON", id="nested"),
        (b"", 400, "not JSON"),
        (b"[]", 422, "no report"),
        (b"7", 422, "A report is an object"),
        ({}, 422, "table: Field required"),
        ({"table": "raw.a", "fresh": "now"}, 422, "Report 1, fresh:"),
        ({"table": "orders"}, 422, "lacks its schema"),
        ({"table": 'raw."a'}, 422, "not a table name"),
        ({"table": "raw.a\0"}, 422, "not a table name"),
        ({"table": "raw.a", "key": "k" * 201}, 422, "at most 200"),
        ({"table": "raw.a", "system": "dbt"}, 422, "Name your loader"),
        ({"table": "raw.a", "fresh_at": 1773140400}, 422, "fresh_at"),
        ({"table": "raw.a", "fresh_at": "1773140400"}, 422, "not an ISO time"),
        ({"table": "raw.a", "fresh_at": "20260310"}, 422, "no time zone"),
        ({"table": "raw.a", "fresh_at": "2026-02-30T00:00:00Z"}, 422, "fresh_at"),
        ({"table": "raw.a", "fresh_at": "2026-03-10T11:00:00"}, 422, "no time zone"),
        ({"table": "raw.a", "fresh_at": "9999-12-31T23:59:59-12:00"}, 422, "future"),
        ({"table": "raw.a", "fresh_at": "0001-01-01T00:00:00+12:00"}, 422, "unset"),
        (
            {
                "table": "raw.a",
                "job_started_at": "2026-03-10T11:00:00Z",
                "job_ended_at": "2026-03-10T12:00:00+02:00",
            },
            422,
            "after job_ended_at",
        ),
        ([{"table": "raw.a"}, {"table": None}], 422, "Report 2, table"),
        pytest.param([{"table": "raw.a"}] * 1001, 413, "1000 reports", id="many"),
        pytest.param(b" " * 1_000_001, 413, "1000000 bytes", id="large"),
    ],
)
def test_the_webhook_refuses_bad_reports(project, webhook, body, code, complaint):
    before = row_count(project)
    status, answer = webhook.post(body)
    assert (status, complaint in answer["error"]) == (code, True), answer
    assert row_count(project) == before


@pytest.mark.parametrize(
    "typed", ["2026-03-10 13:00:00+02", "20260310T110000Z", "2026-03-10T11:00:00.0000000Z"]
)
def test_the_webhook_reads_times_as_programs_print_them(project, webhook, typed):
    assert webhook.post({"table": "raw.printed", "fresh_at": typed, "key": None})[0] == 201
    assert project.ledger("raw.printed")[-1]["fresh_at"] == utc("03-10 11:00")


def test_a_wrong_path_is_refused_and_not_redirected(webhook):
    assert webhook.request("POST", "/reports/", {"table": "raw.a"})[0] == 404


@pytest.mark.parametrize("token", [None, "a-wrong-token-for-tests", "é"])
def test_the_webhook_needs_its_token(project, webhook, token):
    assert webhook.post({"table": "raw.intruder"}, token)[0] == 401
    assert webhook.request("GET", "/metrics", token=token)[0] == 401
    assert webhook.request("GET", "/health", token=token)[0] == 200
    assert project.ledger("raw.intruder") == []


def test_the_webhook_does_not_start_without_a_token(project):
    refused = finish(start(project, "serve", "--port=0", DBT_FRESHNESS_TOKEN=""))
    assert (refused.code, "Set DBT_FRESHNESS_TOKEN" in refused.err) == (2, True)


def test_metrics_show_ages_and_counts(project, webhook):
    def samples():
        families = text_string_to_metric_families(webhook.request("GET", "/metrics")[1])
        every = [sample for family in families for sample in family.samples]
        return {(each.name, *sorted(each.labels.values())): each.value for each in every}

    duplicates = ("dbt_freshness_reports_total", "duplicate")
    before = samples().get(duplicates, 0)
    report = {"table": "raw.metered", "fresh_at": hours_ago(5).isoformat(), "key": "1"}
    assert webhook.post(report) == (201, {"recorded": 1, "duplicates": 0})
    assert webhook.post(report) == (200, {"recorded": 0, "duplicates": 1})

    after, fqn = samples(), project.fqn("raw.metered")
    assert after["dbt_freshness_data_age_seconds", fqn] == pytest.approx(5 * 3600, abs=60)
    assert after["dbt_freshness_status", "no_limit", fqn] == after["dbt_freshness_up",] == 1
    assert after[duplicates] == before + 1
