"""`suggest` sizes `final_after` from what comparing the older partitions has found."""

import yaml

from companion.driver import command
from harness.project import utc
from late_data.feeds import copy_of, ids, load, project_with, row, run


def test_final_after_is_twice_the_oldest_restatement(new_project):
    models = {
        "restated": copy_of("late", window={"grain": "day"}),
        "steady": copy_of("punctual"),
        "final": copy_of("late", window={"final_after": "30d"}),
    }
    rows = [row(1, "02-19 10:00"), row(2, "03-09 10:00")]
    project = project_with(new_project, {"late": rows[:1], "punctual": rows[:1]}, models)
    run(project, now=utc("02-20"))
    load(project, {"late": rows[1:], "punctual": rows[1:]})
    run(project, now=utc("03-09 12:00"))
    load(project, {"late": [row(3, "03-01 10:00")]})
    run(project, now=utc("03-10"))
    assert ids(project, "restated") == [1, 2, 3]

    suggested = command(project, "suggest", now=utc("03-10"))
    windows = {
        model["name"]: model["config"]["meta"].get("freshness_window")
        for model in yaml.safe_load(suggested.out)["models"]
    }
    assert windows == {
        "restated": {"grain": "day", "final_after": "18d"},
        "steady": {"final_after": "4d"},
    }
