"""A time that was in the future when first seen is never taken for a load."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc

HOURLY = [f"03-04 {hour:02}:00" for hour in range(14)]
SCATTERED = [f"{month:02}-{day:02} 09:00" for month in range(4, 10) for day in range(1, 20)]
# name: (type, the rows at the first look, those loaded before the second, settings)
TABLES = {
    "stalled": ("timestamptz", ["03-01 00:00", "03-06 00:00"], [], {}),
    "stalled_zoneless": ("timestamp", ["03-01 00:00", "03-06 00:00"], [], {}),
    "stalled_text": ("text", ["03-01 00:00", "03-06 00:00"], [], {}),
    "stalled_date": ("date", ["03-01", "03-06"], [], {}),
    "loaded_once": ("timestamptz", ["03-01 00:00", "03-06 00:00"], ["03-05 06:00"], {}),
    "healthy": ("timestamp", ["03-04 11:00", "03-06 00:00", *SCATTERED], ["03-06 11:00"], {}),
    "early_date": ("date", ["03-04", "03-06"], ["03-06"], {}),
    "tokyo": ("timestamp", HOURLY, [], {"error_after": "2h"}),
    "tokyo_text": ("text", HOURLY, [], {"error_after": "2h"}),
    "declared": ("timestamp", HOURLY, [], {"error_after": "2h", "timezone": "Asia/Tokyo"}),
    "declared_utc": ("timestamp", HOURLY, [], {"error_after": "2h", "timezone": "UTC"}),
}
STALLED = [name for name in TABLES if name.startswith("stalled")]


# Ten hours before the first look, a loader stopped whose events are in Tokyo's time.
TWO_TIMES = {"tokyo_events": "2026-03-04 11:00", "utc_events": "2026-03-04 01:59"}
FRESHNESS = {"ingestion_time": "t", "event_time": "e", "error_after": {"freshness": "12h"}}


def insert(name, times):
    rows = ", ".join(f"('2026-{time}')" for time in times)
    return f"insert into raw.{name} values {rows};" if times else ""


@pytest.fixture(scope="module")
def looks(new_project):
    """freshness_current after runs on 03-04 at 12:00 and 13:30, and on 03-06 at 13:00."""
    settings = {
        name: {"ingestion_time": "t", "error_after": "24h", **its}
        for name, (_, _, _, its) in TABLES.items()
    }
    project = new_project(
        {
            "models/sources.yml": sources(**settings, **dict.fromkeys(TWO_TIMES, FRESHNESS)),
            "models/mart.sql": model(select_from("raw.stalled"), error_after="24h"),
            "models/of_tokyo.sql": model(select_from("raw.tokyo"), error_after="2h"),
            "models/events.sql": model(
                select_from("raw.stalled"), event_time="t", error_after={"freshness": "24h"}
            ),
        }
    )
    project.query(
        "create schema raw;"
        + "".join(
            f"create table raw.{name} (t {type_name});" + insert(name, first)
            for name, (type_name, first, _, _) in TABLES.items()
        )
    )
    for name, event in TWO_TIMES.items():
        project.query(f"""create table raw.{name} as select
            cast('2026-03-04 02:00:00+00' as timestamptz) as t,
            cast('{event}' as timestamp) as e""")
    project.dbt("run", now=utc("03-04 12:00"))
    first = project.current()
    project.operation("observe", select=["tokyo", "tokyo_text"], now=utc("03-04 13:30"))
    soon = project.current()
    project.query("".join(insert(name, its[2]) for name, its in TABLES.items()))
    project.dbt("run", now=utc("03-06 13:00"))
    return first, soon, project.current()


@pytest.mark.parametrize("name", [*STALLED, "mart", "events"])
def test_a_stalled_table_stays_late_when_the_clock_passes_its_future_row(looks, name):
    first, _, last = looks
    assert (first[name]["status"], last[name]["status"]) == ("error", "error")
    assert last[name]["fresh_at"] == first[name]["fresh_at"] < utc("03-02 00:00")


def test_loads_before_between_and_on_the_future_times_count(looks):
    last = looks[-1]
    assert last["loaded_once"]["fresh_at"] == utc("03-05 06:00")
    assert last["healthy"]["fresh_at"] == utc("03-06 11:00")
    assert last["early_date"]["fresh_at"] == utc("03-06 13:00")
    assert [look["healthy"]["status"] for look in looks] == ["pass"] * 3


@pytest.mark.parametrize("name", ["tokyo", "tokyo_text", "of_tokyo"])
def test_wall_times_ahead_of_utc_never_pass_until_their_zone_is_named(looks, name):
    assert [look[name]["status"] for look in looks] == ["unchecked", "unchecked", "error"]
    assert all("freshness_timezone" in look[name]["problem"] for look in looks[:2])
    assert "freshness_timezone" in looks[2][name.removeprefix("of_")]["problem"]


def test_a_named_zone_is_believed(looks):
    first = looks[0]
    assert (first["declared"]["status"], first["declared"]["data_age_seconds"]) == (
        "error",
        8 * 3600,
    )
    assert first["declared_utc"]["status"] == "pass"


def test_events_that_follow_their_own_ingestion_give_their_zone_away(looks):
    tokyo, plain = looks[0]["tokyo_events"], looks[0]["utc_events"]
    assert (tokyo["status"], plain["status"]) == ("unchecked", "pass")
    assert "freshness_timezone" in tokyo["problem"]
