"""What `suggest` prints for simulated feeds, pasted into the project, holds for later weeks."""

import math
import random
from itertools import pairwise

import pytest
import yaml

from companion.driver import command
from harness.files import model, select_from, sources
from harness.rows import report_sql
from timeline.feeds import DAY, FEEDS, HOUR, MINUTE, START, WEEK, store, store_events

THEN, LATER = START + 9 * WEEK, START + 10 * WEEK
TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
SOURCES = {
    **{name: {"ingestion_time": "ingested_at", "append_only": True} for name in FEEDS},
    "events": TIMES,
    "flaky": {"ingestion_time": "ingested_at"},
    "young": {"ingestion_time": "ingested_at"},
}
LOADS = {name: feed.loads(seed=11, weeks=10) for name, feed in FEEDS.items()}


def simulated_events():
    chance = random.Random(4)
    ingested = [START + 5 * MINUTE * number for number in range(10 * WEEK // (5 * MINUTE))]
    return [(at - int(chance.lognormvariate(8, 1.5)) * MINUTE / 60, at) for at in ingested]


EVENTS = simulated_events()


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            "models/sources.yml": sources(**SOURCES),
            "models/too_early.sql": model(select_from("raw.weekdays")),
            "models/in_time.sql": model(select_from("raw.weekdays")),
            "models/windowed.sql": model(
                select_from("raw.events") + " where {{ dbt_freshness.in_window() }}",
                "incremental",
                {"incremental_strategy": "insert_overwrite_window"},
                **TIMES,
                window={"column": "event_at", "grain": "hour", "lookback": "6h"},
            ),
        }
    )
    for name, loads in LOADS.items():
        # An outage in the history must not loosen the limits.
        outage = loads[len(loads) // 3 :][:2]
        store(project, name, [at for at in loads if at < THEN and at not in outage])
    # Two loads in a row are lost on every second day.
    flaky = [at for number, at in enumerate(LOADS["stream"]) if number % 960 > 1]
    store(project, "flaky", [at for at in flaky if at < THEN])
    store(project, "young", [THEN - DAY, THEN - HOUR])
    store_events(project, "events", [(event, at) for event, at in EVENTS if at < THEN])
    project.dbt("run", now=THEN)
    for name, hour in (("too_early", 5.5), ("in_time", 9)):
        builds = [START + day * DAY + hour * HOUR for day in range(42, 63)]
        project.query("".join(report_sql(project, name, at, None, "dbt") for at in builds))
    project.query("update freshness.tbl_freshness set kind = 'build' where unique_id is null")
    return project


@pytest.fixture(scope="module")
def suggested(project):
    result = command(project, "suggest", now=THEN)
    assert result.code == 0, result.err
    return result


def settings_of(entries):
    return {entry["name"]: entry.get("config", {}).get("meta", {}) for entry in entries}


@pytest.fixture(scope="module")
def settings(suggested):
    document = yaml.safe_load(suggested.out)
    return settings_of(document["sources"][0]["tables"] + document["models"])


def test_every_setting_has_its_evidence(suggested, settings):
    layout = ("sources:", "models:", "tables:", "config:", "meta:", "- name:")
    lines = [line.strip() for line in suggested.out.splitlines()]
    assert all("# " in line for line in lines if not line.startswith(layout))
    assert "young" not in settings and "Nothing to suggest" in suggested.err


def test_a_feed_that_rests_on_weekends_gets_a_schedule(settings):
    for name in ("weekdays", "weekday_hours"):
        assert settings[name]["freshness_schedule"]["days"] == ["mon", "tue", "wed", "thu", "fri"]
    assert settings["hourly"].keys() == {"freshness_warn_after", "freshness_error_after"}


def test_frequent_outages_do_not_loosen_the_limits(settings):
    longest_healthy_gap = max(later - earlier for earlier, later in pairwise(LOADS["stream"]))
    warn_after = int(settings["flaky"]["freshness_warn_after"].removesuffix("m")) * MINUTE
    assert longest_healthy_gap < warn_after < 3 * FEEDS["stream"].gap


def test_the_lookback_catches_later_rows_and_the_present_ones_misses_are_counted(
    suggested, settings
):
    window = settings["windowed"]["freshness_window"]
    assert (window["column"], window["grain"]) == ("event_at", "hour")
    lookback = int(window["lookback"][:-1]) * {"h": HOUR, "d": DAY}[window["lookback"][-1]]
    earlier = [(event, at) for event, at in EVENTS if event >= START and at < THEN]
    needed = sorted(at - event for event, at in earlier)[math.ceil(0.999 * len(earlier)) - 1]
    assert needed <= lookback <= 1.25 * needed
    later = [at - event <= lookback for event, at in EVENTS if at >= THEN]
    assert sum(later) / len(later) >= 0.998

    missed = sum(event < (at - 6 * HOUR).replace(minute=0) for event, at in earlier)
    assert f"# {missed:,} rows (" in suggested.out
    assert "came later than the present lookback of 6h" in suggested.out


def test_a_build_that_just_misses_its_data_is_told_to_wait(suggested):
    entries = {entry.split()[0]: entry for entry in suggested.out.split("- name:")[1:]}
    assert "Run it" not in entries.get("in_time", "")
    delay = entries["too_early"].split("Run it ")[1].split()[0]
    start = 5.5 * HOUR + int(delay[:-1]) * {"m": MINUTE, "h": HOUR}[delay[-1]]
    assert start < 8 * HOUR
    later = [(at - START) % DAY <= start for at in FEEDS["weekdays"].loads(seed=12, weeks=52)]
    assert sum(later) >= 0.9 * len(later)


def test_the_limits_hold_on_later_weeks_and_catch_an_outage(project, settings):
    pasted = sources(**SOURCES)
    for table in pasted["sources"][0]["tables"]:
        table["config"]["meta"].update(settings.get(table["name"], {}))
    project.write({"models/sources.yml": pasted})
    for name, loads in LOADS.items():
        store(project, name, [at for at in loads if at >= THEN])
    project.operation("observe", now=LATER)
    feeds = ", ".join(f"'{project.fqn(f'raw.{name}')}'" for name in FEEDS)
    assert not project.view("incidents", f"fqn in ({feeds})")
    assert {project.current()[name]["status"] for name in ["hourly", "weekly"]} == {"pass"}

    silent_until = LATER + 18 * DAY
    project.operation("observe", now=silent_until)
    incidents = project.view("incidents", f"fqn in ({feeds})")
    errors = {row["fqn"].split(".")[-1]: row["error_started_at"] for row in incidents}
    for name, feed in FEEDS.items():
        allowed = 3 * (feed.gap if name != "weekday_hours" else 2 * HOUR)
        assert errors[name] <= (LATER if feed.weekdays_only else LOADS[name][-1]) + allowed, name
