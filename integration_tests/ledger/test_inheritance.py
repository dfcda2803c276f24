"""`fresh_at` is inherited along the DAG, and a breach names whose fault it is."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report, verdict

HOUR = 3600
INGESTED = {"ingestion_time": "ingested_at"}


@pytest.fixture(scope="module")
def project(new_project):
    """Everything is built on 03-08 10:00. At 03-10 11:59, all but the `stuck` models again."""
    day = {"error_after": "24h"}
    project = new_project(
        {
            "models/sources.yml": sources(
                live={**INGESTED, "append_only": True},
                stalled=INGESTED,
                truncated=INGESTED,
                events={"event_time": "event_at"},
                trusted={**INGESTED, "basis": "loader"},
                not_trusted=INGESTED,
                never={**INGESTED, "propagate": "never"},
                slow={**INGESTED, "propagate": "when_late", "error_after": "30d"},
                too_slow={**INGESTED, "propagate": "when_late", "error_after": "2d"},
            ),
            "seeds/codes.csv": "code\n1\n",
            "models/mart.sql": model(select_from("raw.live", "raw.stalled"), **day),
            "models/stuck.sql": model(select_from("raw.live"), **day),
            "models/stuck_child.sql": model(select_from("stuck"), **day),
            "models/after_stuck.sql": model(select_from("stuck_child"), **day),
            "models/inner_view.sql": model(select_from("raw.stalled", "raw.live"), "view"),
            "models/inline.sql": model(select_from("inner_view"), "ephemeral"),
            "models/outer_view.sql": model(select_from("inline"), "view", **day),
            "models/through_views.sql": model(select_from("outer_view"), **day),
            "models/stuck_view.sql": model(select_from("raw.live"), "view", **day),
            "models/keeps_rows.sql": model(select_from("raw.truncated"), "incremental", **day),
            "models/lost_time.sql": model("select * from raw.truncated", **INGESTED),
            "models/after_lost_time.sql": model(select_from("lost_time")),
            "models/of_slow.sql": model(select_from("raw.slow")),
            "models/stuck_static.sql": model(select_from("codes")),
            "models/with_static.sql": model(select_from("raw.live", "stuck_static", "codes")),
            "models/of_trusted.sql": model(select_from("raw.trusted")),
            **{
                f"models/with_{name}{suffix}.sql": model(
                    select_from("raw.live", f"raw.{name}"), materialized, **day
                )
                for name in ("never", "slow", "too_slow")
                for suffix, materialized in (("", "table"), ("_view", "view"))
            },
            "models/exposures.yml": {
                "version": 2,
                "exposures": [
                    {
                        "name": name,
                        "type": "dashboard",
                        "owner": {"name": "Finance"},
                        "depends_on": [f"ref('{parent}')" for parent in parents],
                    }
                    for name, parents in {
                        "revenue": ["mart", "with_static"],
                        "calm": ["with_slow", "stuck_static"],
                    }.items()
                ],
            },
        },
        seeds=True,
    )
    for table in ("live", "stalled", "truncated", "trusted", "not_trusted"):
        load(project, table, "03-08 09:00")
    for table in ("never", "slow", "too_slow"):
        load(project, table, "03-01 12:00")
    load(project, "events", "03-07 12:00")
    project.dbt("build", "--warn-error", now=utc("03-08 10:00"))

    load(project, "live", "03-10 11:00")
    load(project, "stalled", "03-08 12:00")
    project.query("delete from raw.truncated")
    for table in ("trusted", "not_trusted"):
        load(project, table, "03-10 11:59")
        report(project, f"raw.{table}", "03-09 12:00")
    report(project, "raw.events", "03-10 11:55", fresh_at=None)
    stuck = ["stuck", "stuck_child", "stuck_view", "stuck_static"]
    project.dbt("run", "--warn-error", "--exclude", *stuck, now=utc("03-10 11:59"))
    project.operation("observe")
    return project


@pytest.fixture(scope="module")
def current(project):
    return project.current()


def test_a_mart_is_as_old_as_its_oldest_source(current):
    assert current["mart"]["data_age_seconds"] == 48 * HOUR
    assert current["mart"]["staleness_seconds"] == 60
    assert current["mart"]["basis"] == "inherited"
    assert verdict(current["mart"]) == ("error", "source", "raw.stalled")


@pytest.mark.parametrize("name", ["stuck", "stuck_child", "after_stuck"])
def test_landed_data_that_was_not_processed_blames_the_first_stuck_model(current, name):
    assert current[name]["fresh_at"] == utc("03-08 09:00")
    assert verdict(current[name]) == ("error", "pipeline", "analytics.stuck")


@pytest.mark.parametrize("name", ["outer_view", "through_views"])
def test_views_and_ephemeral_models_are_looked_through(current, name):
    assert current[name]["fresh_at"] == utc("03-08 12:00")
    assert verdict(current[name]) == ("error", "source", "raw.stalled")


def test_a_view_is_as_fresh_as_its_ancestors_are_now(current):
    assert current["stuck_view"]["fresh_at"] == utc("03-10 11:00")
    assert current["stuck_view"]["status"] == "pass"


def test_a_truncated_source_keeps_ageing_its_mart(current):
    assert current["truncated"]["is_empty"]
    assert current["keeps_rows"]["fresh_at"] == utc("03-08 09:00")
    assert verdict(current["keeps_rows"]) == ("error", "source", "raw.truncated")


@pytest.mark.parametrize(
    ("name", "fresh_at", "basis"),
    [
        ("after_lost_time", "03-08 09:00", "inherited"),
        ("of_slow", "03-10 11:59", "job_start"),
        ("codes", "03-08 10:00", "static"),
        ("stuck_static", "03-08 10:00", "static"),
        ("with_static", "03-10 11:00", "inherited"),
        ("trusted", "03-09 12:00", "loader"),
        ("of_trusted", "03-09 12:00", "inherited"),
        ("not_trusted", "03-10 11:59", "ingestion_time"),
        ("events", "03-07 12:00", "event_time"),
    ],
)
def test_what_stands_for_a_tables_age(current, name, fresh_at, basis):
    assert (current[name]["fresh_at"], current[name]["basis"]) == (utc(fresh_at), basis)


def test_a_load_of_no_rows_is_recent_but_brings_no_new_event(current):
    assert current["events"]["freshness_seconds"] == 72 * HOUR
    assert current["events"]["staleness_seconds"] == 300


@pytest.mark.parametrize("suffix", ["", "_view"])
def test_a_reference_table_ages_its_children_only_as_it_says(current, suffix):
    assert current[f"with_never{suffix}"]["fresh_at"] == utc("03-10 11:00")
    assert current[f"with_slow{suffix}"]["fresh_at"] == utc("03-10 11:00")
    assert current[f"with_too_slow{suffix}"]["fresh_at"] == utc("03-01 12:00")
    assert verdict(current[f"with_too_slow{suffix}"]) == ("error", "source", "raw.too_slow")


def test_a_view_follows_a_table_that_stops_being_a_reference_table(new_project):
    def declared(**settings):
        return {"models/sources.yml": sources(live=INGESTED, slow={**INGESTED, **settings})}

    project = new_project(
        {
            **declared(propagate="when_late", error_after="30d"),
            "models/both.sql": model(select_from("raw.live", "raw.slow"), "view"),
            "models/other.sql": model(select_from("raw.slow")),
        }
    )
    load(project, "live", "03-10 11:00")
    load(project, "slow", "03-01 12:00")
    project.dbt("run", "--select", "package:shop", "freshness_current")
    project.write(declared())
    project.dbt("run", "--select=other")
    assert project.current()["both"]["fresh_at"] == utc("03-01 12:00")


def test_an_exposure_shows_its_oldest_and_worst_table(project):
    exposures = {row["exposure_name"]: row for row in project.view("exposures")}
    assert exposures["revenue"]["fresh_at"] == utc("03-08 12:00")
    assert verdict(exposures["revenue"]) == ("error", "source", "raw.stalled")
    assert exposures["calm"]["fresh_at"] == utc("03-10 11:00")
    assert verdict(exposures["calm"]) == ("pass", None, None)


def test_jobs_show_the_time_to_insight(project):
    jobs = project.view("jobs", "table_name = 'mart' order by id")
    assert [job["time_to_insight_seconds"] for job in jobs] == [HOUR, 48 * HOUR - 60]


def test_a_view_has_a_history_through_its_ancestors(project):
    (incident,) = project.view("incidents", f"fqn = '{project.fqn('outer_view')}'")
    assert (incident["started_at"], incident["ended_at"]) == (utc("03-09 09:00"), None)
    assert incident["root_cause_fqn"] == project.fqn("raw.live")


def test_every_view_is_readable(project):
    for name in ("daily", "monthly", "arrivals"):
        assert project.view(name)
    assert not project.view("groups")
