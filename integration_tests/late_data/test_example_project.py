"""The example project, replayed as its README says."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.project import utc

EXAMPLE = Path(__file__).parents[1] / "example_project"
# When a build ran, and the averages of the buckets 18:00 and 18:05 that it gave.
REPORTS = {
    "2026-01-01 18:10": [0.5],
    "2026-01-02 12:00": [0.5, 0.1],
    "2026-01-03 12:00": [0.585, 0.1],
}


def averages(project, model):
    qualities = project.column(
        f"select quality from analytics.{model} "
        "where cast(bucket as date) = date '2026-01-01' order by bucket"
    )
    return pytest.approx([float(quality) for quality in qualities])


@pytest.fixture(scope="module")
def replay(new_project):
    paths = [EXAMPLE / "dbt_project.yml"]
    paths += [
        path for folder in ("macros", "models", "seeds") for path in (EXAMPLE / folder).iterdir()
    ]
    files = {str(path.relative_to(EXAMPLE)): path.read_text() for path in paths}
    for number, moment in enumerate(REPORTS):
        as_reported = files["models/averages_as_reported.sql"].replace("2026-01-02 12:00", moment)
        files[f"models/report_{number}.sql"] = as_reported
    project = new_project({**files, "macros/strategy.sql": ""})

    shown = []
    for moment in REPORTS:
        outcome = project.dbt("build", "--profile=test", vars={"dbt_freshness_now": moment})
        shown.append(averages(project, "five_minute_averages"))
    return SimpleNamespace(project=project, shown=shown, last_build=outcome)


def test_late_readings_correct_their_averages(replay):
    assert replay.shown == list(REPORTS.values())


def test_as_of_gives_each_earlier_answer_again(replay):
    again = [averages(replay.project, f"report_{number}") for number in range(len(REPORTS))]
    assert again == list(REPORTS.values())


def test_the_corrections_show_as_restatements(replay):
    changes = replay.project.view("restatements", "table_name = 'five_minute_averages'")
    assert sorted(
        (each["restated_at"], each["partition_start"], each["rows_before"], each["row_change"])
        for each in changes
    ) == [
        (utc("01-02 12:00"), utc("01-01"), 1, 1),
        (utc("01-03 12:00"), utc("2025-08-06"), 0, 1),
        (utc("01-03 12:00"), utc("2025-12-15"), 0, 1),
        (utc("01-03 12:00"), utc("01-01"), 2, 0),
    ]
    assert changes[0]["invocation_id"] in {
        build["invocation_id"] for build in replay.project.ledger("five_minute_averages")
    }


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("by_ingestion", [1, 2, 3, 4, 5, 6]),
        ("by_event_lookback", [1, 2, 3, 4]),
        ("with_catch_up", [1, 2, 3, 4, 5]),
        ("on_time_readings", [2, 4]),
        ("late_readings", [1, 3, 5, 6]),
        ("reunited_readings", [1, 2, 3, 4, 5, 6]),
    ],
)
def test_what_each_pattern_holds(replay, model, expected):
    assert replay.project.column(f"select reading_id from analytics.{model} order by 1") == expected


def test_the_missed_readings_are_the_only_warning(replay):
    nodes = replay.last_build.nodes
    assert [name for name in nodes if replay.last_build.status(name) == "warn"] == [
        "lookback_missed_nothing"
    ]
    assert nodes["lookback_missed_nothing"].failures == 2
    assert not [warning for warning in replay.last_build.warnings if "dbt_freshness:" in warning]
