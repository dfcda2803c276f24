"""Settings as people type them, and what they are told when one is wrong."""

import json
import random
from datetime import date, timedelta

import pytest

from companion.driver import finish, start
from dbt_freshness.console.durations import parse_duration
from dbt_freshness.errors import UsageError
from harness.files import model, select_from
from harness.project import HOOK, utc
from harness.rows import load

PARSE = """
    {% macro parse_all(metas) %}
        {% for meta in metas %}
            {% set node = {"unique_id": "n", "resource_type": "model", "config": {"meta": meta}} %}
            {% do log("parsed " ~ tojson(dbt_freshness._settings(node)), info=true) %}
        {% endfor %}
    {% endmacro %}

    {% macro try_durations(texts) %}
        {% for text in texts %}
            {% set seconds = dbt_freshness._duration_seconds(text, {"mistakes": {}}, "key") %}
            {% do log("parsed " ~ tojson(seconds), true) %}
        {% endfor %}
    {% endmacro %}
"""
# As saved on Windows, with anchors, variables, odd letter case, and values that YAML converts.
SAVED_BY_HAND = """\
\ufeff---
sources:
  - name: raw
    config:
      meta: &usual
        freshness_ingestion_time: INGESTED_AT
        freshness_warn_after: "{{ env_var('UNSET_LIMIT', '2 Hours') }}"
        freshness_error_after: {Data Age: 1D, ingestion-delay: {count: "5", period: Minutes}}
    tables:
      - name: inherits
      - name: merges
        config:
          meta:
            <<: *usual
            freshness_warn_after: ~
            freshness_append_only: Yes
            freshness_timezone: america/new york
            freshness_schedule: {At: 16:00, Days: Mon - Fri, Max age: 8H, except: [2026-03-10]}
"""
UNITS = {
    1: ["s", "sec", "second", "seconds"],
    60: ["m", "min", "minutes"],
    3600: ["h", "hr", "hour", "hours"],
    86400: ["d", "day", "days"],
    604800: ["w", "week", "weeks"],
}
DAILY = {"at": "09:00", "max_age": "1h"}
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

pytestmark = pytest.mark.only("duckdb")  # Jinja reads the settings, whatever the engine.


@pytest.fixture(scope="module")
def project(new_project):
    return new_project({"macros/parse.sql": PARSE, "models/mart.sql": model("select 1 as n")})


def parse(project, metas):
    return answers(project, "parse_all", metas=metas)


def answers(project, macro, **arguments):
    log = project.dbt("run-operation", macro, "--args", json.dumps(arguments)).log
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
        if len(terms) == 1 and terms[0][2] == "m":
            case = str.lower  # A lone M could be months.
        if len(terms) == 1 and generator.random() < 0.3:
            typed.append({"count": terms[0][0], "period": case(terms[0][2])})
        else:
            typed.append(
                case(" ".join(f"{count}{space}{unit}" for count, _, unit in terms)) + space
            )
        expected.append({"data_age": sum(count * size for count, size, _ in terms)})
    parsed = parse(project, [{"freshness_warn_after": value} for value in typed])
    assert [settings["warn_after"] for settings in parsed] == expected


@pytest.mark.not_on("dbt 2", "it reads only ASCII digits as a number")
def test_settings_and_the_command_line_agree_on_what_is_a_duration(project):
    def on_the_command_line(text):
        try:
            return round(parse_duration(text).total_seconds())
        except UsageError:
            return None

    generator = random.Random(3)
    counts = ["", "0", "7", "07", "1.5", "1.", ".5", "1,5", "-1", "1e3", "36501", "\uff17"]
    units = [*(unit for each in UNITS.values() for unit in each), "", "M", "H", "ms", "month", "y"]
    gaps = ["", "", " ", " ", "\t", "\xa0", ","]
    parts = (counts, gaps, units, gaps)
    texts = [
        "".join(generator.choice(part) for part in parts * generator.choice([1, 1, 2]))
        for _ in range(1000)
    ]
    expected = [on_the_command_line(text) for text in texts]
    assert 100 < expected.count(None) < 900
    assert answers(project, "try_durations", texts=texts) == expected


def test_excepted_days_over_any_range(project):
    generator, typed, expected = random.Random(4), [], []
    for _ in range(60):
        first = date(2023, 1, 1) + timedelta(generator.randrange(1100))
        days = [first + timedelta(n) for n in range(generator.choice([1, 2, 40, 365]))]
        form = generator.choice(["%Y-%m-%d", "%m-%d"])
        names = {day.strftime(form) for day in days}
        # A yearly range also holds the leap day that this year lacks.
        if any(day.day == 28 and day.month == 2 for day in days[:-1]) and form == "%m-%d":
            names.add("02-29")
        dots = generator.choice(["..", " .. "])
        typed.append(dots.join(dict.fromkeys(day.strftime(form) for day in (first, days[-1]))))
        expected.append(f",{','.join(sorted(names))},")
    metas = [{"freshness_schedule": {**DAILY, "except": each}} for each in typed]
    assert [each["schedule"]["due_except"] for each in parse(project, metas)] == expected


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


def test_a_bad_value_names_the_node_the_key_and_what_is_accepted(new_project):
    cases = [
        *(("error_after", value, "15m") for value in (24, "3 months", "-1h", "", True, ["1h"])),
        ("error_after", "3M", "minutes or months"),
        ("error_after", {"count": 2}, "period: day"),
        ("warn_after", {"age": "1h"}, "data_age"),
        ("timezone", "+02:00", "America/New_York"),
        ("propagate", "sometimes", "when_late"),
        ("event_time", ["a"], "SQL expression"),
        ("basis", "load", "loader or inherited"),
        ("partitions", {"column": "t", "grain": "week"}, "day or month"),
        ("partitions", {"column": "t", "error_after": {"lateness": "1h"}}, "lateness_p95"),
        ("partitions", {"column": "t", "error_after": {"late_percent": 5}}, "also set freshness_"),
        ("partitions", {"column": "t", "warn_after": {"row_count": "many"}}, "a number from 0 up"),
        *(("schedule", value, "max_age") for value in ({"at": "09:00"}, "0 9 * * *", [DAILY])),
        *(
            ("schedule", {**DAILY, part: value}, hint)
            for part, hint, values in [
                ("at", "23:59", [9, 1600, 9.3, "24:00", "9:60", "9pm", "", [], {}, True]),
                ("days", "-1 for the last", [32, 0, "1-15", "mo", "mon-", "mon-wed-fri", [], {}]),
                ("except", "12-20..01-02", ["02-30", "25-12", "2026-02-29", "12-20..", 2026]),
                ("except", "up to a year", ["2026-03-02..2026-03-01", "12-20..2027-01-02"]),
            ]
            for value in values
        ),
    ]
    files = {
        f"models/case_{number}.sql": model("select 1 as n", "view", **{key: value})
        for number, (key, value, _) in enumerate(cases)
    }
    project = new_project(files)
    run, current = project.dbt("run"), project.current()
    assert len(run.warnings) == len(cases)
    for number, (key, value, hint) in enumerate(cases):
        (warning,) = [text for text in run.warnings if f"shop.case_{number} " in text]
        row = current[f"case_{number}"]
        assert row["status"] == "unchecked", value
        assert f"model.shop.case_{number} has freshness_{key}" in warning, value
        assert f"it has freshness_{key}" in row["problem"], value
        assert hint in warning and hint in row["problem"], value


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


def test_settings_saved_by_hand(project):
    (project.folder / "models/raw.yml").write_text(SAVED_BY_HAND, "utf-8", newline="\r\n")
    project.write({"models/mart.sql": model(select_from("raw.inherits", "raw.merges"))})
    load(project, "inherits", "03-09 12:00")
    load(project, "merges", "03-09 12:00")
    project.dbt("run", "--warn-error")
    columns = ("warn_after", "error_after", "ingestion_delay_error_after")
    current = project.current()
    assert [current["inherits"][f"{name}_seconds"] for name in columns] == [7200, 86400, 300]
    assert [current["merges"][f"{name}_seconds"] for name in columns] == [None, 86400, 300]
    assert current["merges"]["next_due_at"] == utc("03-11 16:00")


@pytest.mark.not_on("dbt 2", "the command line runs dbt 1")
def test_the_command_line_reads_an_env_file_if_dbt_does(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.write({".env": "DBT_TARGET=from_the_file\n"})
    dbt = project.dbt("parse", check=False)
    status = finish(start(project, "status"))
    project.write({".env": None})
    assert ("from_the_file" in status.err) == ("from_the_file" in dbt.log)
