"""A table is as old as what was really read, whatever the project's code says today."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report, report_sql, verdict

INGESTED = {"ingestion_time": "ingested_at"}
DAY = {"error_after": "24h"}
OLD, NEW = utc("03-07 12:00"), utc("03-10 11:00")
LAST_MARCH = "{'start': '2025-03-01', 'end': '2025-04-01'}"
VIEWS = ["mended", "broken", "failing", "unfrozen"]


def declared(**tables):
    given = sources(**tables)
    for table in given["sources"][0]["tables"]:
        table["config"]["event_time"] = "event_at"
    return {"models/sources.yml": given}


def ages(project, *names):
    current = project.current()
    return [(current[name]["status"], current[name]["fresh_at"]) for name in names]


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            **declared(live=INGESTED, dead=INGESTED),
            "models/mended.sql": model(select_from("raw.dead"), "view", **DAY),
            "models/failing.sql": model(select_from("raw.dead"), "view", **DAY),
            "models/broken.sql": model(select_from("raw.live"), "view", **DAY),
            "models/unfrozen.sql": model(select_from("raw.live"), **DAY),
            **{f"models/of_{name}.sql": model(select_from(name), **DAY) for name in VIEWS},
            "models/outer_view.sql": model(select_from("broken"), "view", **DAY),
            "models/mart.sql": model(select_from("raw.live"), **DAY),
            "models/shown.sql": model(select_from("raw.live"), "view", **DAY),
            "models/child.sql": model(select_from("mart"), **DAY),
            "models/of_shown.sql": model(select_from("shown"), **DAY),
            "models/on_shown.sql": model(select_from("shown"), "view", **DAY),
        }
    )
    load(project, "live", "2025-03-15 00:00", OLD)
    load(project, "dead", OLD)
    project.dbt("run", now=utc("03-07 13:00"))
    project.dbt("run", "--target=dev", "--select", "mart", "shown", "--target-path=old", now=OLD)
    load(project, "live", NEW)
    return project


def test_a_view_reads_what_it_was_built_to_read(project, engine):
    project.write(
        {
            "models/mended.sql": model(select_from("raw.live"), "view", **DAY),
            "models/failing.sql": model(select_from("raw.live") + " where nonsense", "view", **DAY),
            "models/broken.sql": model(select_from("raw.dead"), "view", **DAY),
            "models/unfrozen.sql": model(select_from("raw.live"), "view", **DAY),
        }
    )
    outdated = ["mended", "of_mended", "unfrozen", "of_unfrozen"]
    run = project.dbt("run", "-s", "of_mended", "of_unfrozen", "broken", "failing", check=False)
    assert run.status("failing") == "error"
    assert ages(project, *outdated, "broken", "failing") == [("error", OLD)] * 6
    assert project.current()["of_mended"]["root_cause_fqn"] == project.fqn("raw.dead")
    # Postgres drops a view with the one that it reads.
    assert ages(project, "outer_view") == [("missing" if engine == "postgres" else "error", OLD)]

    project.dbt("run", "--select", *outdated)
    assert ages(project, *outdated) == [("pass", NEW)] * 4


def test_a_clone_is_as_old_as_its_origin(project, engine):
    project.dbt("run", "--select", "mart", "shown", "on_shown")
    assert ages(project, "mart", "shown", "on_shown") == [("pass", NEW)] * 3
    origin = ["--state", str(project.folder / "old")]
    project.dbt("clone", "--full-refresh", *origin, "--select", "mart", "shown")
    assert ages(project, "mart", "shown") == [("error", OLD)] * 2
    assert ages(project, "on_shown") == [("missing" if engine == "postgres" else "error", OLD)]
    project.dbt("run", "--select", "child", "of_shown")
    assert ages(project, "mart", "shown", "child", "of_shown") == [("error", OLD)] * 4


def test_a_sample_has_no_age(project, engine):
    project.dbt("run", "--select", "shown", "on_shown")
    project.dbt("run", "--select", "mart", "shown", "--sample", LAST_MARCH)
    assert ages(project, "on_shown") == [("missing" if engine == "postgres" else "unchecked", None)]
    project.dbt("run", "--select", "child", "of_shown")
    assert project.value("select count(*) from analytics.child") == 1
    assert ages(project, "mart", "shown", "child", "of_shown") == [("unchecked", None)] * 4
    assert "--sample" in project.current()["child"]["problem"]

    project.dbt("run", "--select", "mart+", "shown+")
    assert ages(project, "mart", "shown", "child", "of_shown", "on_shown") == [("pass", NEW)] * 5


@pytest.mark.only("duckdb")
def test_a_sample_in_a_second_database_has_no_age(project, tmp_path):
    away = model(select_from("raw.live"), config={"database": "second"}, **DAY)
    project.write({"models/away.sql": away})
    project.set_profile(attach=[{"path": str(tmp_path / "second.duckdb")}])
    project.dbt("run", "--select=away")
    project.dbt("run", "--select=away", "--sample", LAST_MARCH)
    assert ages(project, "away") == [("unchecked", None)]


@pytest.mark.not_on("trino", "a report there commits at once")
def test_a_report_that_commits_after_the_read_is_not_inherited(new_project, engine):
    """The row is written before the run, and becomes visible between the read and the hook."""
    project = new_project({"models/sources.yml": sources(feed={})})
    load(project, "feed", OLD)
    project.operation("observe")
    report(project, "raw.feed", OLD)
    written_earlier = (
        report_sql(project, "raw.feed", NEW)
        .replace("highwater_end\n", "highwater_end, recorded_at\n")
        .replace("null, null", f"null, null, '{NEW}'")
    )
    hooks = [written_earlier, "{{ dbt_freshness.record() }}"]
    project.configure(models={})
    project.write({"models/mart.sql": model(select_from("raw.feed"), config={"post_hook": hooks})})
    for _ in range(2):
        project.dbt("run", "--select=mart")
    assert [row["fresh_at"] for row in project.ledger("mart")] == [OLD, NEW]


def test_a_change_of_settings_or_lineage_leaves_the_past_as_it_was_judged(new_project):
    """Both sources stand still from 03-07 12:00, so all four incidents last 23 hours."""
    project = new_project(
        {
            "models/sources.yml": sources(live=INGESTED, exempted=INGESTED, deleted=INGESTED),
            "models/mart.sql": model(select_from("raw.live", "raw.exempted"), **DAY),
            "models/shown.sql": model(select_from("raw.live", "raw.exempted"), "view", **DAY),
            "models/repointed.sql": model(select_from("raw.deleted"), **DAY),
            "models/frozen.sql": model(select_from("raw.deleted"), "view", **DAY),
        }
    )
    load(project, "live", "03-08 11:00")
    for name in ("exempted", "deleted"):
        load(project, name, OLD)
    project.dbt("run", now=utc("03-08 12:00"))
    load(project, "live", "03-09 10:00")
    project.operation("observe", now=utc("03-09 10:30"))
    project.write(
        {
            "models/sources.yml": sources(
                live=INGESTED, exempted={**INGESTED, "propagate": "never"}
            ),
            "models/repointed.sql": model(select_from("raw.live"), **DAY),
            "models/frozen.sql": model(select_from("raw.live"), **DAY),
        }
    )
    project.dbt("run", now=utc("03-09 11:00"))

    def blame():
        return {
            row["fqn"].rsplit(".")[-1]: (
                row["duration_seconds"] / 3600,
                row["source_seconds"] / 3600,
                row["root_cause_fqn"].rsplit(".")[-1],
            )
            for row in project.view("incidents")
        }

    assert blame() == {
        "mart": (23, 23, "exempted"),
        "shown": (23, 23, "exempted"),
        "repointed": (23, 23, "deleted"),
        "frozen": (23, 23, "deleted"),
    }
    project.operation("rescore", since="2026-03-01", select="mart", now=utc("03-09 12:00"))
    assert blame()["mart"] == (23, 0, "mart")


def test_history_that_left_unknown_parents_out_stays_as_it_was_judged(new_project):
    """Format 1 left such edges, and builds that list an unknown parent beside their age."""
    project = new_project(
        {
            "models/sources.yml": sources(live=INGESTED, timeless={"basis": "loader"}),
            "models/mart.sql": model(select_from("raw.live", "raw.timeless"), **DAY),
            "models/child.sql": model(select_from("mart"), **DAY),
            "models/shown.sql": model(select_from("mart", "raw.timeless"), "view", **DAY),
        }
    )
    for name in ("live", "timeless"):
        load(project, name, "03-10 00:00")
    project.dbt("run", now=utc("03-10 01:00"))
    project.query("""
        update freshness.tbl_freshness set basis = 'inherited', reads = null where kind = 'build';
        update freshness.tbl_freshness set unknown_parents = null where table_name = 'child';
        update analytics_freshness.freshness_state_edges set edge_key = '', skips_unknown = true;
        update analytics_freshness.freshness_state_declarations
        set fingerprint = 'earlier', registered_at = null
    """)
    project.dbt("run", "--select=dbt_freshness", now=utc("03-10 10:00"))
    project.operation("settle")
    days = project.view("daily", "fqn like '%.analytics.%'")
    assert [(day["pass_seconds"], day["unchecked_seconds"]) for day in days] == [(32400, 7200)] * 3

    # Neither table has been built again, and what says so is no load.
    for name in ("mart", "child"):
        row = project.current()[name]
        assert verdict(row) == ("unchecked", None, "raw.timeless")
        assert (row["fresh_at"], row["last_loaded_at"]) == (None, utc("03-10 01:00"))
        assert [row["kind"] for row in project.ledger(name)] == ["build", "doubted"]
    assert [day["loads"] for day in days] == [1] * 3
