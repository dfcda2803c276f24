"""A view that passes on its one parent's time columns needs no settings of its own."""

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load

WINDOWED = {"incremental_strategy": "insert_overwrite_window"}
TOTALS = """
    select
        date_trunc('day', event_at) as day, count(*) as events, max(ingested_at) as ingested_at
    from {{ ref('outer_view') }}
    where {{ dbt_freshness.in_window(touched_by=ref('outer_view')) }}
    group by 1
"""
RENAMED = "select event_at, ingested_at as loaded_at from {{ source('raw', 'events') }}"
SHIFTED = "select (event_at + interval '3' day) as event_at from {{ source('raw', 'events') }}"
EVENTS_OF_A_DAY = {"error_after": {"freshness": "1d"}}


def lateness_within(limit):
    return {
        "dbt_freshness.lateness_within": {"arguments": {"within": limit, "max_late_percent": 1}}
    }


@pytest.fixture(scope="module")
def project(new_project):
    times = {"event_time": "event_at", "ingestion_time": "ingested_at", "late_after": "1h"}
    audited = ["dbt_freshness.no_missed_rows"]
    project = new_project(
        {
            "models/sources.yml": sources(events=times),
            "models/inlined.sql": model(select_from("raw.events"), "ephemeral"),
            "models/inner_view.sql": model(select_from("inlined"), "view", **EVENTS_OF_A_DAY),
            "models/outer_view.sql": model(select_from("inner_view"), "view"),
            "models/renamed.sql": model(RENAMED, "view"),
            "models/shifted.sql": model(SHIFTED, "view", **EVENTS_OF_A_DAY),
            "models/bare.sql": model(SHIFTED.replace(" as ", " "), "view", **EVENTS_OF_A_DAY),
            "models/late.sql": model(
                select_from("outer_view") + " where {{ dbt_freshness.is_late() }}"
            ),
            "models/totals.sql": model(
                TOTALS, "incremental", WINDOWED, event_time="day", ingestion_time="ingested_at"
            ),
            "models/copied.sql": model(
                select_from("renamed"), "incremental", WINDOWED, ingestion_time="loaded_at"
            ),
            "models/tests.yml": {
                "models": [
                    {"name": "outer_view", "data_tests": [lateness_within("1h")]},
                    {"name": "copied", "data_tests": audited},
                ]
            },
        }
    )
    load(project, "events", "03-01 10:00", "03-08 10:00")
    project.dbt("run", now=utc("03-08 12:00"))
    load(project, "events", ("03-01 11:00", "03-10 11:00"))
    project.dbt("run")
    return project


def test_models_behind_the_views_find_the_sources_times(project):
    assert project.column("select event_at from analytics.late") == [utc("03-01 11:00")]
    assert project.column("select events from analytics.totals order by day") == [2, 1]


def test_a_views_limit_uses_a_column_unless_the_view_gives_it_another_meaning(project):
    passed, shifted = (project.current()[name] for name in ("inner_view", "shifted"))
    assert (passed["status"], passed["newest_event_at"]) == ("error", utc("03-08 10:00"))
    assert project.current()["bare"]["status"] == "unchecked"
    assert (shifted["status"], shifted["newest_event_at"]) == ("unchecked", None)


def test_tests_use_the_columns_that_a_view_has(project):
    tested = project.dbt("test", check=False)
    found = {name.split("_")[2]: tested.status(name) for name in tested.nodes if "-on-" not in name}
    assert found == {"lateness": "fail", "no": "pass"}
