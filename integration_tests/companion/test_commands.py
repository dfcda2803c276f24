"""One project goes through `init`, `run`, `verify`, `status`, `observe`, `wait` and `prune`."""

import csv
import io
import shutil
import time
from contextlib import contextmanager
from datetime import datetime, timezone
from types import SimpleNamespace

import pytest

from companion.driver import as_stored, command, finish, held_by_another_process, start, url_of
from dbt_freshness import Ledger, Report
from dbt_freshness.commands import wait
from harness.project import utc

TIMES = {"freshness_event_time": "ordered_on", "freshness_ingestion_time": "loaded_at"}
# As saved on Windows, with an anchor, a hook of the user's own, and tables by default.
PROJECT_FILE = """\
name: shop
profile: test  # Keep this comment.
flags: {send_anonymous_usage_stats: false}
vars:
  dbt_freshness_schema: "{{ env_var('LEDGER_SCHEMA', 'freshness') }}"
models:
  +materialized: table
  +meta: &limits
    freshness_error_after: 1h
  shop:
    +post-hook: "select 'my own hook'"
seeds:
  +meta: *limits
"""
FILES = {
    "models/sources.yml": {
        "sources": [
            {"name": "raw", "tables": [{"name": "orders", "config": {"meta": TIMES}}]},
        ]
    },
    "models/orders_copy.sql": f"""
        {{{{ config(meta={TIMES}) }}}} select * from {{{{ source('raw', 'orders') }}}}""",
    "models/recent.sql": f"""
        {{{{ config(materialized='incremental', incremental_strategy='insert_overwrite_window',
                    meta={TIMES}) }}}}
        select * from {{{{ ref('orders_copy') }}}} where {{{{ dbt_freshness.in_window() }}}}""",
    "models/summary.sql": """
        {{ config(materialized='view', alias='+Summary', meta={'owner': '@sales'}) }}
        select count(*) as orders from {{ ref('recent') }}""",
    "seeds/regions.csv": "id\n1\n",
    "macros/schema_name.sql": """
        {% macro generate_schema_name(custom, node) %}
            {{- target.schema ~ ('_x_' ~ custom if custom else '') -}}
        {% endmacro %}""",
}


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES)
    project.write({"packages.yml": None, "macros/strategy.sql": None, "dependencies.yml": "{}"})
    shutil.rmtree(project.folder / "dbt_packages")
    project.write({"dbt_project.yml": PROJECT_FILE})
    for name in ("dbt_project.yml", "dependencies.yml", "profiles.yml", "models/sources.yml"):
        path = project.folder / name
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    today = datetime.now(timezone.utc).date()
    project.query(f"""
        create schema raw;
        create table raw.orders as
        select date '2026-03-01' as ordered_on, timestamptz '2026-03-01 10:00+00' as loaded_at
        union all select date '{today}', now() - interval '2 hours'
    """)
    assert command(project, "init").code == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.folder)  # `dbt deps` moves there, and stays.
        project.dbt("deps")
    return project


@pytest.fixture(scope="module")
def first_run(project):
    return command(project, "run", "--select", "package:shop", "--warn-error", "--format=json")


@contextmanager
def tampered(project, statement):
    """Change the ledger, and put it back afterwards."""
    project.query(f"create table raw.backup as select * from freshness.tbl_freshness; {statement}")
    try:
        yield
    finally:
        overriding = "overriding system value" if project.warehouse.engine == "postgres" else ""
        project.query(f"""
            delete from freshness.tbl_freshness;
            insert into freshness.tbl_freshness {overriding} select * from raw.backup;
            drop table raw.backup
        """)


def test_run_builds_verifies_and_shows_status_though_the_views_were_not_selected(
    project, first_run
):
    assert "Checked 4 builds and read 3 tables; mismatches: none" in first_run.err, first_run.err
    statuses = {row["table_name"]: row["status"] for row in first_run.rows}
    late = ("orders_copy", "recent", as_stored(project, "+Summary"))
    assert statuses == {**dict.fromkeys(late, "error"), "orders": "no_limit", "regions": "pass"}
    assert first_run.code == 1


@pytest.mark.usefixtures("first_run")
class TestAfterARun:
    def test_verify_passes_on_an_honest_ledger(self, project):
        result = command(project, "verify", "--format=json")
        assert (result.code, result.rows) == (0, [])

    def test_verify_names_a_corrupt_row_a_deleted_row_and_a_double_row(self, project):
        with tampered(
            project,
            """
            update freshness.tbl_freshness set highwater_end = highwater_end - interval '1 second'
            where table_name = 'orders_copy';
            update freshness.tbl_freshness set fresh_at = now() where table_name = 'regions';
            delete from freshness.tbl_freshness where table_name = 'recent';
            insert into freshness.tbl_freshness
                (id, kind, fqn, unique_id, invocation_id, fresh_at, job_started_at)
            select id + 1000, kind, fqn, unique_id, invocation_id, fresh_at, job_started_at
            from raw.backup where unique_id = 'model.shop.summary'
            """,
        ):
            result = command(project, "verify", "--format=json")
        found = {(row["node"], row["check"]): row["detail"] for row in result.rows}
        assert found.keys() == {
            ("model.shop.orders_copy", "watermark"),
            ("seed.shop.regions", "fresh_at"),
            ("model.shop.recent", "rows"),
            ("model.shop.summary", "rows"),
        }
        assert "highwater_end" in found["model.shop.orders_copy", "watermark"]
        assert "the ledger has none" in found["model.shop.recent", "rows"]
        assert "the ledger has 2" in found["model.shop.summary", "rows"]
        assert result.code == 1

    def test_verify_sees_a_later_build_whose_row_was_written_first(self, project):
        with tampered(
            project,
            """
            update freshness.tbl_freshness set id = id + 1000, is_empty = true
            where table_name = 'orders_copy';
            update freshness.tbl_freshness set id = id + 1000 where table_name <> 'orders_copy';
            insert into freshness.tbl_freshness (id, kind, fqn, invocation_id, job_ended_at)
            select (select min(id) from raw.backup), kind, fqn, 'a shorter run', now()
            from raw.backup where table_name = 'orders_copy'
            """,
        ):
            assert command(project, "verify", "--format=json").rows == []

    def test_status_as_a_process_of_its_own(self, project):
        result = finish(start(project, "status"))
        line = next(line for line in result.out.splitlines() if "analytics.recent" in line)
        assert line.split()[:3] == ["analytics.recent", "error", "2h"]
        assert line.split()[-2:] == ["source", "raw.orders"]
        assert (result.code, "\x1b" in result.out) == (1, False)

    def test_status_by_url_as_csv(self, project):
        arguments = ["--url", url_of(project), "--project-dir=nowhere", "--format=csv"]
        result = command(project, "status", *arguments, "--fail-on", "Warn, missing")
        rows = {row["table_name"]: row for row in csv.DictReader(io.StringIO(result.out))}
        assert rows[as_stored(project, "'+Summary")]["owner"] == "'@sales"
        assert float(rows["recent"]["data_age_seconds"]) == pytest.approx(7200, abs=300)
        assert result.code == 0

    def test_another_target_does_not_show_these_views(self, project):
        result = command(project, "status", "--target", "dev")
        assert (result.code, "Found no freshness views" in result.err) == (3, True)

    @pytest.mark.only("duckdb")
    def test_a_locked_file_is_explained(self, project):
        with held_by_another_process(project.warehouse.path) as pid:
            results = [command(project, name) for name in ("status", "run")]
        for result in results:
            assert result.code == 3
            assert f"(PID {pid}) holds the DuckDB file {project.warehouse.path}" in result.err
            assert "Wait for dbt to finish, or close" in result.err

    @pytest.mark.only("postgres")
    def test_the_printed_grants_are_enough_and_are_needed(self, project):
        writer, reader = (f"{role}_{project.warehouse.database}" for role in ("writer", "reader"))
        project.query(f"create role {writer} login; create role {reader} login")
        record = ["record", "raw.granted", "--system=cron", "--url", project.warehouse.url(writer)]
        status = ["status", "--fail-on=none", "--url", project.warehouse.url(reader)]
        assert "prints the grants" in command(project, *record).err
        assert command(project, *status).code == 3

        printed = command(project, "init", "--dry-run").out
        grants = printed[printed.index("-- Writers") :]
        project.query(grants.replace("writer_role", writer).replace("reader_role", reader))
        assert command(project, *record).code == command(project, *status).code == 0

    @pytest.mark.only("trino")
    def test_init_names_the_rights_for_an_access_control(self, project):
        printed = command(project, "init", "--dry-run").out
        assert 'select and insert on "freshness".tbl_freshness' in printed
        assert 'select on the views in "analytics_x_freshness"' in printed

    def test_wait_gives_up_on_an_old_table(self, project):
        arguments = ["wait", "RAW.Orders", "recent", "--no-observe", "--timeout=0.2s"]
        assert command(project, *arguments, "--fresher-than=3h").code == 0
        result = command(project, *arguments, "--fresher-than=1h")
        assert (result.code, "recent is 2h " in result.err) == (1, True)

    def test_wait_returns_when_a_loader_reports(self, project, monkeypatch):
        def load_during_the_pause(seconds):
            Ledger(url_of(project), system="loader").record("raw.awaited")

        clock = SimpleNamespace(monotonic=time.monotonic, sleep=load_during_the_pause)
        monkeypatch.setattr(wait, "time", clock)
        result = command(project, "wait", "raw.awaited", "--fresher-than=10m", "--timeout=5m")
        assert (result.code, result.err.count("Waiting: raw.awaited")) == (0, 1)

    def test_wait_observes_a_source_itself(self, project):
        project.query(
            "insert into raw.orders select date '2026-03-02', now() - interval '30 minutes'"
        )
        assert command(project, "wait", "raw.orders", "--fresher-than=1h", "--timeout=0s").code == 0

    def test_observe_measures_and_keeps_the_last_runs_results(self, project):
        results = (project.folder / "target/run_results.json").read_bytes()
        project.query("insert into raw.orders select date '2026-03-03', now()")
        assert command(project, "observe", "raw.orders").code == 0
        newest = project.value("select max(loaded_at) from raw.orders")
        assert project.ledger("raw.orders")[-1]["fresh_at"] == newest
        assert (project.folder / "target/run_results.json").read_bytes() == results

    def test_prune_deletes_only_when_it_is_no_dry_run(self, project):
        ledger = Ledger(url_of(project), system="loader")
        days = [utc(f"2026-01-0{day} 10:00") for day in (1, 2, 3)]
        ledger.record_many(Report("raw.old", job_ended_at=day) for day in days)
        for mistake in ("30", "6m"):
            assert command(project, "prune", "--older-than", mistake).code == 2
        assert command(project, "prune", "--older-than=30d", "--dry-run").code == 0
        assert len(project.ledger("raw.old")) == 3
        assert command(project, "prune", "--older-than=30d").code == 0
        assert days[0] not in [row["fresh_at"] for row in project.ledger("raw.old")]

    def test_a_failed_model_and_a_missing_hook(self, project):
        path = project.folder / "dbt_project.yml"
        before, hook, after = path.read_text("utf-8").rpartition(
            '  +post-hook: "{{ dbt_freshness.record() }}"\n'
        )
        assert hook and "seeds:" in before
        # One seed keeps the hook, through a macro of the project's own.
        wrapped = "  shop: {wrapped: {+post-hook: '{{ ours() }}'}}\n"
        path.write_text(before + wrapped + after, "utf-8")
        project.write(
            {
                "models/broken.sql": "select no_such_column",
                "seeds/wrapped.csv": "id\n1\n",
                "macros/ours.sql": "{% macro ours() %}{{ dbt_freshness.record() }}{% endmacro %}",
            }
        )

        result = command(project, "run")
        assert "seed.shop.regions, hook: it lacks the post-hook" in result.err
        assert "seed.shop.regions, rows: dbt says success" in result.err
        assert "mismatches: 2" in result.err
        assert (result.code, "never_built" in result.out) == (3, True)

    def test_with_monitoring_off_run_is_a_plain_build(self, project):
        before = project.ledger("orders_copy")
        result = command(
            project, "run", "-s", "orders_copy", "--vars", "dbt_freshness_enabled: false"
        )
        assert (result.code, result.out, "PASS=" in result.err) == (0, "", True)
        assert project.ledger("orders_copy") == before
