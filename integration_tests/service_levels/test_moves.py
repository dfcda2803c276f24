"""Jobs that only ever select, while models are moved, renamed and deleted: the manual's routines.

The random ledgers of test_against_oracle.py have moves too.
"""

import shlex
from types import SimpleNamespace

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, literal, load, report
from manual.pages import example

HOUR = 3600
# The first build, 200 hours before the changes. Then a day passes, and another.
BUILT, CHANGED, NEXT_DAY, LAST = map(
    utc, ["03-02 04:00", "03-10 12:00", "03-11 12:00", "03-12 12:00"]
)
VIEWS = ("current", "monthly", "incidents", "exposures", "groups", "jobs", "notes")
HOURLY, DAILY = (shlex.split(line)[1:] for line in example("jobs.md", "tag:hourly").splitlines())
MOVED = example("changing-models.md", "schema='finance'")
BEHIND = model(
    f"select {literal(BUILT)} as event_at", event_time="event_at", error_after={"freshness": "100h"}
)


def table(limit, sql="select 1 as n", **config):
    return model(sql, config=config, error_after=limit)


def windowed(source, **config):
    return model(
        select_from(source),
        "incremental",
        {"incremental_strategy": "insert_overwrite_window", **config},
        window={"column": "ingested_at"},
        ingestion_time="ingested_at",
    )


def feeds(feed_table):
    times = {"ingestion_time": "ingested_at"}
    declared = sources(
        feed={**times, "error_after": "100h"},
        events=times,
        clicks=times,
        loaded={"error_after": "1h"},
    )
    declared["sources"][0]["tables"][0]["identifier"] = feed_table
    return declared


FILES = {
    "models/jobs.yml": example("jobs.md", "tags: [hourly]"),
    "models/sources.yml": feeds("feed"),
    "models/live_sales.sql": model("select 1 as n"),
    "models/daily_sales.sql": model("select 1 as n"),
    "models/revenue.sql": model(
        f"select {literal(BUILT)} as ingested_at", ingestion_time="ingested_at", error_after="143h"
    ),
    "models/reader.sql": model(select_from("revenue"), "view", error_after="150h"),
    "models/in_time.sql": table("210h"),
    "models/orders.sql": table("50h"),
    "models/behind.sql": BEHIND,
    "models/weekly.sql": "{{ config(enabled=var('weekly', false)) }}" + table("100h"),
    "models/forgotten.sql": table("20h"),
    "models/blue.sql": table("10h"),
    "models/green.sql": table("30h"),
    "models/summary.sql": table("40h"),
    "models/summary_v2.sql": table("60h"),
    "models/late_one.sql": table("100h"),
    "models/due_soon.sql": table("201h"),
    "models/side_a.sql": table("70h"),
    "models/side_b.sql": table("80h"),
    "models/draft.sql": table("90h"),
    "models/watched.sql": model(
        select_from("raw.clicks"), "view", event_time="event_at", error_after={"freshness": "99d"}
    ),
    "models/log.sql": windowed("raw.events"),
    "models/log_v2.sql": windowed("raw.clicks"),
    "models/tenants.sql": model(
        select_from("raw.events"), ingestion_time="ingested_at", group_by="1 + 1", error_after="99d"
    ),
}
CHANGES = {
    "models/sources.yml": feeds("new_feed"),
    "models/revenue.sql": MOVED,
    "models/in_time.sql": table("210h", alias="still_in_time"),
    "models/orders.sql": None,
    "models/behind.sql": "{{ config(alias='still_behind') }}" + BEHIND,
    "models/bookings.sql": table("50h", tags=["hourly"]),
    "models/bookings.yml": example("changing-models.md", "freshness_previously"),
    "models/forgotten.sql": None,
    "models/remembered.sql": table("20h", tags=["hourly"]),
    "models/blue.sql": table("10h", alias="green"),
    "models/green.sql": table("30h", alias="blue"),
    "models/summary.sql": None,
    "models/summary_v2.sql": table("60h", alias="summary"),
    "models/late_one.sql": None,
    "models/due_soon.sql": None,
    "models/draft.sql": None,
    "models/approved.sql": table("90h", alias="draft"),
    "models/log.sql": None,
    "models/log_v2.sql": windowed("raw.clicks", alias="log"),
    "models/exposures.yml": {
        "exposures": [
            {
                "name": "board",
                "type": "dashboard",
                "owner": {"name": "finance"},
                "depends_on": ["ref('daily_sales')"],
            }
        ]
    },
}


def previously(name, old_name):
    return {"name": name, "config": {"meta": {"freshness_previously": old_name}}}


def look(project):
    """Each view's rows by fqn without its database, or by exposure."""
    seen = {name: {} for name in VIEWS}
    for name in VIEWS:
        for row in project.view(name):
            key = row.get("present_fqn") or row.get("fqn") or f".{row['exposure_name']}"
            seen[name].setdefault(key.split(".", 1)[1].removeprefix("analytics."), []).append(row)
    return SimpleNamespace(**seen)


@pytest.fixture(scope="module")
def story(new_project):
    project = new_project(FILES)
    for name in ("feed", "new_feed", "events", "clicks"):
        load(project, name, BUILT)
    weekly = {"weekly": True}
    project.dbt(*shlex.split(example("jobs.md", "package:dbt_freshness"))[1:], now=BUILT)
    report(project, "raw.loaded", BUILT)
    project.dbt("run", "--exclude=package:dbt_freshness", now=BUILT, vars=weekly)
    project.operation("observe", now=utc("03-09 00:00"), vars=weekly)
    period = {"from": "2026-03-08 20:00", "until": "2026-03-12 02:00"}
    noted = {"select": ["forgotten", "blue"], "reason": "simulated", "excuse": True}
    project.operation("note", now=utc("03-09 00:00"), vars=weekly, **noted, **period)

    project.write(CHANGES)
    story = SimpleNamespace(project=project, first_job=project.dbt(*HOURLY, now=CHANGED))
    story.changed = look(project)
    story.windows = project.column("select fqn from analytics_freshness.freshness_state_windows")
    let_time_pass(project, NEXT_DAY)
    story.unbuilt = look(project)

    project.query("drop table analytics.log")
    project.dbt("run", "--select", "revenue", "reader", "in_time", "log_v2", "side_a", now=NEXT_DAY)
    late = [previously("remembered", "forgotten"), previously("side_b", "side_a")]
    late.append(previously("tenants", "tennants"))
    sourced = feeds("new_feed")
    sourced["sources"][0]["tables"].pop()
    project.write(
        {
            "models/late.yml": {"models": late},
            "models/side_a.sql": None,
            "models/weekly.sql": None,
            "models/approved.sql": table("90h"),
            "models/sources.yml": sourced,
        }
    )
    story.last_job = project.dbt(*DAILY, now=LAST)
    story.last = look(project)
    return story


def hours(seen, name):
    """March's hours in `pass`, `unchecked` and `error`."""
    (row,) = seen.monthly[name]
    return tuple(row[f"{status}_seconds"] / HOUR for status in ("pass", "unchecked", "error"))


def status(seen, name):
    (row,) = seen.current[name]
    return row["status"]


def test_a_moved_model_keeps_its_kpi_under_one_name(story):
    assert not story.first_job.warnings
    assert "analytics.revenue goes on as" in story.first_job.log
    (month,) = story.changed.monthly["analytics_finance.revenue"]
    assert month["kpi_percent"] == pytest.approx(71.5)
    for view in VIEWS:
        assert not {"revenue", "orders", "in_time", "raw.feed"} & set(vars(story.last)[view]), view
    # Its new limit of 24 hours holds from the move, and it was built a day later.
    assert hours(story.last, "analytics_finance.revenue") == (143 + 24, 0, 57 + 24)
    builds = [row for row in story.last.jobs["analytics_finance.revenue"] if row["kind"] == "build"]
    assert sorted(row["fqn"].split(".")[1] for row in builds) == ["analytics", "analytics_finance"]


def test_an_incident_goes_on_across_a_move_and_blames_the_new_name(story):
    (incident,) = story.last.incidents["analytics_finance.revenue"]
    assert (incident["started_at"], incident["ended_at"]) == (utc("03-08 03:00"), NEXT_DAY)
    assert not incident["ended_by_deletion"]
    caused = min(story.last.incidents["reader"], key=lambda row: row["started_at"])
    assert caused["root_cause_fqn"] == story.project.fqn("analytics_finance.revenue")


def test_the_old_table_is_no_evidence_for_the_new_one(story):
    (row,) = story.changed.current["still_in_time"]
    assert (row["status"], row["fresh_at"]) == ("never_built", None)
    assert "has moved" in row["problem"]
    assert status(story.changed, "analytics_finance.revenue") == "error"
    assert hours(story.unbuilt, "still_in_time") == (200, 10, 14)
    assert status(story.last, "still_in_time") == "pass"


def test_a_breach_of_the_rows_own_times_goes_on_until_the_new_table_is_built(story):
    (incident,) = story.last.incidents["still_behind"]
    assert (incident["started_at"], incident["ended_at"]) == (utc("03-06 08:00"), None)
    assert hours(story.last, "still_behind") == (100, 0, 148)


@pytest.mark.not_on("dbt 2", "it does not tell which nodes are disabled")
def test_a_model_that_only_another_job_enables_is_watched_until_it_is_deleted(story):
    assert status(story.changed, "weekly") == "error"
    (incident,) = story.last.incidents["weekly"]
    assert (incident["ended_at"], incident["ended_by_deletion"]) == (LAST, True)


def test_an_earlier_name_that_fits_nothing_is_told_of(story):
    told = [line for line in story.last_job.log.splitlines() if "no history to follow" in line]
    assert len(told) == 1 and "model.shop.tenants" in told[0] and "'tennants'" in told[0]


def test_a_view_reads_the_old_table_until_it_is_built(story):
    (row,) = story.changed.current["reader"]
    assert row["status"] == "unchecked"
    assert row["unknown_parents"] == story.project.fqn("revenue")
    assert story.last.current["reader"][0]["fresh_at"] == NEXT_DAY


def test_a_rename_is_followed_also_when_it_is_told_late(story):
    assert hours(story.changed, "bookings") == (50, 0, 150)
    assert status(story.changed, "bookings") == status(story.changed, "remembered") == "pass"
    assert hours(story.unbuilt, "forgotten") == (20, 0, 180)
    assert hours(story.unbuilt, "remembered") == (20, 0, 4)
    assert hours(story.last, "remembered") == (40, 0, 208)
    assert "forgotten" not in story.last.monthly | story.last.incidents


def test_a_model_that_was_renamed_in_place_moves_before_its_next_build(story):
    assert hours(story.last, "approved") == (90, 0, 158)


def test_a_note_follows_its_tables(story):
    assert sorted(story.last.notes) == ["green", "remembered"]
    # Of its 78 hours, `remembered` passed for the 20 after its first build.
    excused = [story.last.monthly[name][0]["excused_seconds"] for name in sorted(story.last.notes)]
    assert excused == [78 * HOUR, 58 * HOUR]


def test_a_run_that_finds_changes_reads_no_view_that_it_has_not_selected(story):
    looks = [row for row in story.last.jobs["watched"] if row["kind"] == "observation"]
    assert max(row["job_ended_at"] for row in looks) == utc("03-09 00:00")


def test_models_that_were_built_side_by_side_stay_apart(story):
    (warning,) = story.last_job.warnings
    assert "model.shop.side_b" in warning and "at the same time" in warning
    assert hours(story.last, "side_b") == (80, 0, 168)
    assert hours(story.last, "side_a") == (70 + 24, 0, 154)


def test_names_are_swapped_and_taken_over(story):
    assert hours(story.last, "green") == (10, 0, 238)
    assert hours(story.last, "blue") == (30, 0, 218)
    assert hours(story.last, "summary") == (60, 0, 188)
    assert hours(story.last, "summary#model.shop.summary") == (40, 0, 160)
    assert not [name for name in story.last.current if "#" in name]


def test_a_window_starts_anew_under_another_name(story):
    project = story.project
    assert project.fqn("log_v2") in story.windows and project.fqn("log") not in story.windows
    assert project.query("select * from analytics.log") == project.query("select * from raw.clicks")


def test_a_source_follows_its_identifier(story):
    # It was first observed on 9 March, and was late by then.
    assert hours(story.changed, "raw.new_feed") == (0, 0, 36)
    assert story.changed.current["raw.new_feed"][0]["last_observed_at"] == CHANGED


def test_a_deleted_model_has_no_new_incident_and_no_recovery(story):
    assert not {"late_one", "due_soon", "forgotten"} & set(story.changed.current)
    assert "due_soon" not in story.last.incidents
    (incident,) = story.changed.incidents["late_one"]
    assert (incident["ended_at"], incident["ended_by_deletion"]) == (CHANGED, True)
    deleted = story.project.query(example("changing-models.md", "where ended_by_deletion"))
    names = sorted(row["fqn"].split(".", 2)[2] for row in deleted)
    assert names == ["late_one", "loaded", "summary#model.shop.summary", "weekly"]


def test_each_job_keeps_its_own_tables_fresh_and_an_exposure_shows(story):
    assert status(story.changed, "live_sales") == "pass"
    assert story.changed.exposures["board"][0]["status"] == "error"
    assert status(story.last, "live_sales") == "error"
    assert story.last.exposures["board"][0]["status"] == "pass"


def test_a_dropped_table_has_no_group_that_passes(story):
    assert [row["status"] for row in story.last.groups["tenants"]] == ["pass"]
    story.project.query("drop table analytics.tenants")
    assert [row["status"] for row in story.project.view("groups")] == ["missing"]


def test_a_report_revives_a_table_before_any_settling(story):
    project = story.project
    report(project, "raw.loaded", LAST, fresh_at=BUILT)
    (incident,) = project.view("incidents", f"fqn = '{project.fqn('raw.loaded')}'")
    assert (incident["ended_at"], incident["ended_by_deletion"]) == (None, False)


def test_a_move_that_stopped_before_its_last_statement_keeps_its_history(story):
    # What a killed run leaves on an engine with no transactions.
    project, state = story.project, "analytics_freshness.freshness_state"
    project.query(
        f"update {state}_declarations set fqn = '{project.fqn('in_time')}', fingerprint = '?'"
        f" where fqn = '{project.fqn('still_in_time')}'"
    )
    project.query(f"update {state}_projects set outline_fingerprint = null")
    assert project.dbt(*DAILY, now=LAST).warnings == story.last_job.warnings
    seen = look(project)
    assert hours(seen, "still_in_time") == (200 + 24, 10, 14)
    assert "in_time" not in seen.monthly | seen.current | seen.incidents


def test_on_the_real_clock_a_move_ends_no_incident_and_a_deletion_is_known(story):
    project = story.project
    project.write({"models/blue.sql": table("10h", alias="teal"), "models/green.sql": None})
    project.dbt("run", "--select=blue", now=None)
    incidents = look(project).incidents
    (moved,), (deleted,) = incidents["teal"], incidents["blue"]
    (build,) = [row for row in project.ledger("teal") if row["kind"] == "build"]
    assert (moved["started_at"], moved["ended_at"]) == (utc("03-02 14:00"), build["job_ended_at"])
    assert (moved["ended_by_deletion"], deleted["ended_by_deletion"]) == (False, True)
