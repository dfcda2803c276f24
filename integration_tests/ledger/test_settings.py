"""Settings as people type them, and what they are told when one is wrong."""

import json
import random

import pytest

from harness.files import model
from harness.project import HOOK

PARSE = """
    {% macro parse_all(metas) %}
        {% for meta in metas %}
            {% set node = {"unique_id": "n", "resource_type": "model", "config": {"meta": meta}} %}
            {% do log("parsed " ~ tojson(dbt_freshness._settings(node)), info=true) %}
        {% endfor %}
    {% endmacro %}
"""
UNITS = {
    1: ["s", "sec", "second", "seconds"],
    60: ["m", "min", "minutes"],
    3600: ["h", "hr", "hour", "hours"],
    86400: ["d", "day", "days"],
    604800: ["w", "week", "weeks"],
}
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


@pytest.fixture(scope="module")
def project(new_project):
    return new_project({"macros/parse.sql": PARSE, "models/mart.sql": model("select 1 as n")})


def parse(project, metas):
    log = project.dbt("run-operation", "parse_all", "--args", json.dumps({"metas": metas})).log
    return [json.loads(line[7:]) for line in log.splitlines() if line.startswith("parsed ")]


def test_durations_in_any_spelling(project):
    generator, typed, expected = random.Random(1), [], []
    for _ in range(200):
        sizes = generator.sample(list(UNITS), generator.randint(1, 2))
        terms = [(generator.randint(0, 500), size, generator.choice(UNITS[size])) for size in sizes]
        space, case = (
            generator.choice(["", " "]),
            generator.choice([str.lower, str.upper, str.title]),
        )
        if len(terms) == 1 and generator.random() < 0.3:
            typed.append({"count": terms[0][0], "period": case(terms[0][2])})
        else:
            typed.append(
                case(" ".join(f"{count}{space}{unit}" for count, _, unit in terms)) + space
            )
        expected.append({"data_age": sum(count * size for count, size, _ in terms)})
    parsed = parse(project, [{"freshness_warn_after": value} for value in typed])
    assert [settings["warn_after"] for settings in parsed] == expected


def test_schedules_in_any_spelling(project):
    generator, typed, expected = random.Random(2), [], []
    for _ in range(100):
        first, length = generator.randrange(7), generator.randrange(7)
        days = [(first + offset) % 7 for offset in range(length + 1)]
        names = [WEEKDAYS[day][: generator.choice([3, 9])].title() for day in days]
        minute = generator.randrange(60, 1440)
        typed.append(
            {
                "days": generator.choice([names, ", ".join(names), f"{names[0]}-{names[-1]}"]),
                # YAML reads an unquoted 16:00 as the number 960.
                "at": generator.choice(
                    [f"{minute // 60:02}:{minute % 60:02}", minute, [minute * 60]]
                ),
                "Max_Age": "8h",
            }
        )
        expected.append((f",{','.join(sorted(f'w{day + 1}' for day in days))},", str(minute * 60)))
    parsed = parse(project, [{"freshness_schedule": value} for value in typed])
    schedules = [settings["schedule"] for settings in parsed]
    assert [(each["due_days"], each["due_times"]) for each in schedules] == expected


@pytest.mark.only("duckdb")
@pytest.mark.parametrize(
    ("key", "value", "hint"),
    [
        ("error_after", 24, "15m"),
        ("error_after", "3 months", "15m"),
        ("error_after", "-1h", "15m"),
        ("warn_after", {"age": "1h"}, "data_age"),
        ("timezone", "+02:00", "America/New_York"),
        ("propagate", "sometimes", "when_late"),
        ("event_time", ["a"], "SQL expression"),
        ("schedule", {"at": "09:00"}, "max_age"),
        ("schedule", {"at": 9, "max_age": "1h"}, "23:59"),
        ("schedule", {"at": "09:00", "max_age": "1h", "days": [32]}, "-1 for the last"),
        ("schedule", {"at": "09:00", "max_age": "1h", "except": ["02-30"]}, "12-20..01-02"),
    ],
)
def test_a_bad_value_names_the_node_the_key_and_what_is_accepted(project, key, value, hint):
    project.write({"models/mart.sql": model("select 1 as n", **{key: value})})
    run = project.dbt("run", "--select=mart", check=False)
    assert not run.success
    assert f"model.shop.mart has freshness_{key}" in run.log and hint in run.log


def test_a_near_miss_gets_the_right_spelling_and_other_keys_are_left_alone(project):
    meant = {
        "freshness_eror_after": "freshness_error_after",
        "Freshness-Warn-After": "freshness_warn_after",
        "freshness_time_zone": "freshness_timezone",
        "freshnses_schedule": "freshness_schedule",
    }
    meta = dict.fromkeys([*meant, "owner", "freshness_sla_contact", "refresh"], "1h")
    project.write({"models/mart.sql": model("select 1 as n", config={"meta": meta})})
    warnings = project.dbt("run", "--select=mart").warnings
    assert len(warnings) == len(meant)
    for typed, right in meant.items():
        assert any(f"'{typed}'" in text and f"mean '{right}'" in text for text in warnings)


def test_a_models_own_setting_keeps_the_limit_of_its_folder(project):
    project.configure(models={**HOOK, "shop": {"+meta": {"freshness_error_after": "1d"}}})
    project.write({"models/mart.sql": model("select 1 as n", warn_after="1h")})
    project.dbt("run", "--warn-error")
    mart = project.current()["mart"]
    assert (mart["warn_after_seconds"], mart["error_after_seconds"]) == (3600, 86400)
