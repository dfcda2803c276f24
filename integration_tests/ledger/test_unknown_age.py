"""A table passes only on evidence: an age that is not known is inherited as not known."""

import re

import pytest
import yaml

from companion.driver import command
from dbt_freshness.dbt.project import Project
from dbt_freshness.server.metrics import Metrics
from dbt_freshness.target import Target
from harness.files import meta, model, select_from
from harness.project import HOOK, utc
from harness.rows import load, report, verdict

INGESTED = {"ingestion_time": "ingested_at"}
DAY = {"error_after": "24h"}
# Its loader never reports, and its changes do not date it.
SILENT = {"meta": meta(basis="loader")}
UNDATED = {
    "timeless": (SILENT, "no time column"),
    "mistyped": ({"loaded_at_field": "ingestd_at"}, "ingestd_at"),
    "misnamed": ({"meta": meta(ingestion_time="ingestd_at")}, "ingestd_at"),
    "all_null": ({"loaded_at_field": "ingested_at"}, "no time was found in ingested_at"),
    "never_filled": ({"loaded_at_field": "ingested_at"}, "never held a row"),
}
DATED = {"loaded_at_field": "ingested_at"}
AWKWARD = "north,south%25"
SOURCES = {
    **{name: config for name, (config, _) in UNDATED.items()},
    **dict.fromkeys(["live", "late", "dead", "poisoned", "rare"], DATED),
    "exempt": {"freshness": None},
    "old_exempt": {**DATED, "freshness": None},
    "exempt_but_promised": {**DATED, "freshness": None, "meta": meta(**DAY)},
    "left_out": {"meta": meta(propagate="never")},
    "gate": {"meta": meta(basis="loader", propagate="when_late", error_after="30d")},
    "seeded": DATED,
    "delayed": {
        **DATED,
        "meta": meta(
            propagate="when_late", event_time="event_at", error_after={"ingestion_delay": "10m"}
        ),
    },
    AWKWARD: SILENT,
}
NEW_ROWS = """
    {% if is_incremental() %} where ingested_at > (select max(ingested_at) from {{ this }})
    {% endif %}
"""
SNAPSHOT = """
    {% snapshot unchanging %}
    {{ config(unique_key='event_at', strategy='check', check_cols='all',
              meta={'freshness_ingestion_time': 'ingested_at', 'freshness_error_after': '24h'}) }}
    select * from {{ source('raw', 'rare') }} where ingested_at < timestamptz '2026-03-08 00:00+00'
    {% endsnapshot %}
"""
RARE_ROWS = select_from("raw.rare") + " where ingested_at < timestamptz '2026-03-08 00:00+00'"
SEEDS_AS_SOURCES = """
    {% macro generate_schema_name(name, node) -%}
        {{ 'raw' if node.name == 'seeded' else default__generate_schema_name(name, node) }}
    {%- endmacro %}
"""


def exposure(name, *parents):
    depends_on = [
        f"source('raw', '{each[4:]}')" if each.startswith("raw.") else f"ref('{each}')"
        for each in parents
    ]
    return {"name": name, "type": "dashboard", "owner": {"name": "Ops"}, "depends_on": depends_on}


def table_and_view(name, *parents, **settings):
    return {
        f"models/{name}{suffix}.sql": model(select_from(*parents), materialized, **settings)
        for suffix, materialized in (("", "table"), ("_view", "view"))
    }


FILES = {
    "models/sources.yml": {
        "sources": [
            {"name": "raw", "tables": [{"name": n, "config": its} for n, its in SOURCES.items()]}
        ],
        "models": [{"name": "of_timeless", "data_tests": ["dbt_freshness.is_fresh"]}],
        "exposures": [
            exposure("undated", "grandchild"),
            exposure("half_known", "of_live", "promises_nothing"),
            exposure("late", "with_late", "of_timeless"),
            exposure("calm", "with_exempt", "spine", "codes"),
            exposure("awkward", "of_awkward_view"),
            exposure("on_dated_seed", "of_live", "raw.seeded"),
            exposure("on_delayed", "of_live", "raw.delayed"),
        ],
    },
    "macros/schemas.sql": SEEDS_AS_SOURCES,
    "seeds/codes.csv": "code\n1\n",
    "seeds/seeded.csv": "ingested_at\n2026-03-01 00:00:00\n",
    "snapshots/unchanging.sql": SNAPSHOT,
    **{
        f"models/of_{name}.sql": model(
            f"select count(*) as n from ({select_from(f'raw.{name}')}) as rows_read", **DAY
        )
        for name in [*UNDATED, "live", "seeded"]
    },
    **table_and_view("child", "of_timeless", **DAY),
    "models/grandchild.sql": model(select_from("child", "child_view", "of_all_null"), **DAY),
    "models/promises_nothing.sql": model(select_from("raw.timeless")),
    "models/stamped.sql": model(select_from("raw.timeless"), group_by="1", **INGESTED, **DAY),
    "models/abandoned.sql": model(select_from("raw.timeless"), **DAY),
    "models/unrecorded.sql": model(select_from("raw.live")),
    **table_and_view("after_unrecorded", "unrecorded", **DAY),
    **table_and_view("with_unrecorded", "of_live", "unrecorded", **DAY),
    **table_and_view("with_live", "raw.live", "raw.timeless", **DAY),
    **table_and_view("with_late", "raw.late", "raw.timeless", **DAY),
    **table_and_view("warned", "raw.late", "raw.timeless", warn_after="24h", error_after="2d"),
    "models/warned_misread.sql": model(
        select_from("raw.late"), ingestion_time="ingstd_at", warn_after="24h", error_after="2d"
    ),
    **table_and_view("of_awkward", f"raw.{AWKWARD}", "raw.mistyped", **DAY),
    **table_and_view("only_awkward", f"raw.{AWKWARD}", **DAY),
    **table_and_view("with_gate", "raw.live", "raw.gate", **DAY),
    **table_and_view(
        "with_exempt", "raw.live", "raw.exempt", "raw.old_exempt", "raw.left_out", **DAY
    ),
    **table_and_view("with_promised", "raw.live", "raw.exempt_but_promised", **DAY),
    **table_and_view("with_static", "raw.live", "codes", "spine", **DAY),
    "models/spine.sql": model("select date '2020-01-01' as day"),
    "models/stuck.sql": model(
        select_from("raw.poisoned") + NEW_ROWS, "incremental", **INGESTED, **DAY
    ),
    "models/after_stuck.sql": model(select_from("stuck"), **DAY),
    "models/rare_table.sql": model(RARE_ROWS, **INGESTED, **DAY),
    "models/rare_incremental.sql": model(
        RARE_ROWS, "incremental", basis="inherited", **INGESTED, **DAY
    ),
    "models/reported.sql": model(select_from("raw.dead"), **DAY),
    **table_and_view("after_reported", "reported", **DAY),
    "models/refreshed.sql": model(select_from("raw.live"), **DAY),
}


@pytest.fixture(scope="module")
def project(new_project):
    """Built on 03-07, and but for a few tables on 03-10 11:30. It is then noon."""
    project = new_project(FILES, snapshots=True)
    settings = yaml.safe_load((project.folder / "dbt_project.yml").read_text())
    # The seed `codes` lacks the hook, and so is never recorded.
    project.write({"dbt_project.yml": {**settings, "seeds": {"shop": {"seeded": dict(HOOK)}}}})
    for name in SOURCES.keys() - {"all_null", "never_filled", "seeded"}:
        load(project, f'"{name}"', "03-07 12:00")
    load(project, "all_null", (None, None))
    load(project, "never_filled")
    load(project, "delayed", ("03-07 12:00", "03-07 12:20"))
    load(project, "poisoned", "2030-01-01 00:00")
    project.query("create schema analytics; create table analytics.unrecorded as select 1 as n")
    project.dbt("seed", now=utc("03-07 12:30"))
    build = ["build", "--exclude-resource-type=test", "--exclude", "unrecorded"]
    project.first_run = project.dbt(*build, now=utc("03-07 13:00"))

    for name in ("live", "poisoned", "rare", "timeless"):
        load(project, name, "03-10 11:00")
    load(project, "late", "03-09 06:00")
    report(project, "reported", "03-10 11:15")
    left = ["abandoned", "spine", "codes", "reported", "refreshed", "package:dbt_freshness"]
    project.second_run = project.dbt(*build, *left, now=utc("03-10 11:30"))
    report(project, "reported", "03-10 11:45")
    report(project, "refreshed", "03-10 11:45")
    project.before_observing = project.current()
    project.operation("observe")
    return project


@pytest.fixture(scope="module")
def current(project):
    return project.current()


@pytest.mark.parametrize("source", UNDATED)
def test_a_mart_on_a_source_that_cannot_be_dated_names_it_with_the_remedy(current, source):
    mart = current[f"of_{source}"]
    assert verdict(mart) == ("unchecked", None, f"raw.{source}")
    assert (mart["fresh_at"], mart["data_age_seconds"], mart["basis"]) == (None, None, "unknown")
    assert f"raw.{source} cannot be dated" in mart["problem"]
    assert UNDATED[source][1] in mart["problem"]


@pytest.mark.parametrize(
    ("name", "root"),
    [
        *((name, "raw.timeless") for name in ("child", "child_view", "stamped")),
        *((name, "raw.timeless") for name in ("with_live", "with_live_view")),
        *((name, "raw.gate") for name in ("with_gate", "with_gate_view")),
        *((f"after_unrecorded{end}", "analytics.unrecorded") for end in ("", "_view")),
        *((f"with_unrecorded{end}", "analytics.unrecorded") for end in ("", "_view")),
        ("grandchild", "raw.all_null"),
    ],
)
def test_unknown_age_is_inherited(current, name, root):
    assert verdict(current[name]) == ("unchecked", None, root)
    assert current[name]["fresh_at"] is None


def test_a_view_whose_parent_has_no_ledger_row_has_one_verdict(project):
    rows = project.view("current", "table_name = 'with_unrecorded_view'")
    assert [row["status"] for row in rows] == ["unchecked"]


def test_each_undated_source_is_listed_once(project, current):
    roots = [project.fqn("raw.all_null"), project.fqn("raw.timeless")]
    assert current["grandchild"]["unknown_parents"] == ",".join(roots)


@pytest.mark.parametrize("suffix", ["", "_view"])
def test_a_comma_in_a_name_does_not_split_it(project, current, suffix):
    listed = [project.fqn("raw.mistyped"), project.fqn("raw.north") + "%2Csouth%2525"]
    assert current[f"of_awkward{suffix}"]["unknown_parents"] == ",".join(listed)
    alone = current[f"only_awkward{suffix}"]
    assert verdict(alone) == ("unchecked", None, f"raw.{AWKWARD}")
    assert "no time column" in alone["problem"]
    assert f"raw.{AWKWARD} holds up 4 tables" in project.first_run.log


def test_a_table_that_promises_nothing_has_no_verdict_and_no_age(current):
    assert verdict(current["promises_nothing"]) == ("no_limit", None, "raw.timeless")
    assert current["promises_nothing"]["fresh_at"] is None


@pytest.mark.parametrize("suffix", ["", "_view"])
def test_the_known_parents_can_still_prove_a_breach(current, suffix):
    assert verdict(current[f"with_late{suffix}"]) == ("error", "source", "raw.late")
    assert verdict(current[f"warned{suffix}"]) == ("warn", "source", "raw.late")
    assert current[f"with_late{suffix}"]["fresh_at"] is None
    assert "freshness_propagate: never" in current[f"with_late{suffix}"]["problem"]


def test_a_problem_does_not_hide_a_certain_warning(current):
    assert verdict(current["warned_misread"]) == ("warn", "source", "raw.late")
    assert "ingstd_at" in current["warned_misread"]["problem"]


def test_a_table_of_unknown_age_is_no_fresher_than_its_last_build(current):
    assert verdict(current["abandoned"]) == ("error", "pipeline", "analytics.abandoned")


def test_an_exposure_has_no_data_as_of_unless_all_that_it_reads_has(project):
    found = {row["exposure_name"]: row for row in project.view("exposures")}
    assert {name: (verdict(row), row["fresh_at"]) for name, row in found.items()} == {
        "undated": (("unchecked", None, "raw.all_null"), None),
        "awkward": (("unchecked", None, "raw.mistyped"), None),
        "half_known": (("unchecked", None, "raw.timeless"), None),
        "late": (("error", "source", "raw.late"), None),
        "on_dated_seed": (("pass", None, None), utc("03-01 00:00")),
        "on_delayed": (("error", "source", "raw.delayed"), utc("03-07 12:20")),
        "calm": (("never_built", None, "analytics.codes"), utc("03-10 11:00")),
    }
    assert "loaded_at_field" in found["half_known"]["problem"]


def test_every_unchecked_has_a_problem(project, current):
    (group,) = project.view("groups")
    assert (group["status"], group["fresh_at"]) == ("unchecked", None)
    assert all(row["problem"] for row in [group, *current.values()] if row["status"] == "unchecked")


def test_no_view_shows_an_age_that_is_not_known(project):
    where = f"fqn in ('{project.fqn('with_live')}', '{project.fqn('child_view')}')"
    jobs = project.view("jobs", where)
    assert {(job["fresh_at"], job["time_to_insight_seconds"]) for job in jobs} == {(None, None)}
    days = project.view("daily", where)
    columns = ["pass_seconds", "max_data_age_seconds", "avg_time_to_insight_seconds"]
    assert {tuple(day[column] for column in columns) for day in days} == {(0, None, None)}
    assert sum(day["unchecked_seconds"] for day in days) == (23 + 24 + 2 * 0.5) * 3600
    assert not project.view("hops", f"{where} and is_oldest_parent")


def test_is_fresh_fails_on_an_unknown_age(project):
    outcome = project.dbt("test", "--select=of_timeless", check=False)
    assert [str(node.status) for name, node in outcome.nodes.items() if "is_fresh" in name] == [
        "fail"
    ]


def test_status_says_what_each_source_holds_up(project):
    shown = command(project, "status")
    (line,) = [line for line in shown.err.splitlines() if line.startswith("raw.timeless")]
    assert "holds up 13 tables" in line and "`loaded_at_field: <column>`" in line
    assert f"raw.{AWKWARD} holds up 4 tables: it cannot be dated" in shown.err
    one = command(project, "status", "child")
    assert one.code == 1 and "unchecked, its age is unknown" in one.out


def test_wait_takes_no_unknown_age_for_a_recent_one(project):
    options = ["--fresher-than=1w", "--timeout=0s"]
    waited = command(project, "wait", "with_live", "with_late", "of_live", *options)
    assert waited.code == 1 and "of_live" not in waited.err
    assert "with_live has no age" in waited.err and "with_late has no age" in waited.err


def test_an_alert_gives_the_remedy(project):
    messages = command(project, "alert", "--dry-run").err.split("\n\n")
    (undated,) = [text for text in messages if f"WARN: {project.fqn('raw.timeless')} " in text]
    (blamed,) = [text for text in messages if f"ERROR: {project.fqn('raw.dead')} " in text]
    assert "loaded_at_field" in undated and "exposures affected: late, undated" in undated
    assert "freshness_propagate: never" in blamed


def test_the_metrics_give_no_unknown_age(project):
    text = Metrics(Target(Project(project.folder, project.folder))).render().decode()
    assert f'status{{fqn="{project.fqn("child")}",status="unchecked"}} 1' in text
    aged = re.findall(r'data_age_seconds{fqn=".*\.(.*)"}', text)
    assert "of_live" in aged and not {"child", "with_live", "with_late"} & set(aged)


def test_the_first_run_says_what_each_source_holds_up(project):
    (line,) = [line for line in project.first_run.log.splitlines() if "timeless holds up" in line]
    assert "holds up 13 tables" in line and "`loaded_at_field: <column>`" in line
    assert "holds up" not in project.second_run.log


@pytest.mark.parametrize(
    "name",
    [
        *("rare_table", "rare_incremental"),
        *("with_static", "with_static_view", "with_exempt", "with_exempt_view"),
    ],
)
def test_what_is_rightly_old_turns_nothing_red(current, name):
    assert (current[name]["status"], current[name]["fresh_at"]) == ("pass", utc("03-10 11:00"))
    assert current[name]["problem"] is None


@pytest.mark.parametrize("name", ["with_promised", "with_promised_view"])
def test_a_source_with_a_limit_of_ours_counts_though_dbt_does_not_check_it(current, name):
    assert verdict(current[name]) == ("error", "source", "raw.exempt_but_promised")
    assert current[name]["problem"] is None


def test_a_seed_that_is_declared_as_a_dated_source_is_as_old_as_its_rows(current):
    mart = current["of_seeded"]
    assert mart["fresh_at"] == utc("03-01 00:00")
    assert verdict(mart) == ("error", "source", "raw.seeded")


@pytest.mark.parametrize(
    ("name", "root"), [("stuck", "stuck"), ("after_stuck", "stuck"), ("unchanging", "unchanging")]
)
def test_a_model_that_keeps_rows_is_no_fresher_than_its_newest(current, name, root):
    assert current[name]["fresh_at"] == utc("03-07 12:00")
    assert verdict(current[name]) == ("error", "pipeline", f"analytics.{root}")


@pytest.mark.parametrize("name", ["reported", "after_reported", "after_reported_view"])
def test_a_report_makes_a_model_no_fresher_than_its_parents(project, current, name):
    for row in (project.before_observing[name], current[name]):
        assert row["fresh_at"] == utc("03-07 12:00")
        assert verdict(row) == ("error", "source", "raw.dead")


def test_a_report_on_a_model_counts_once_it_is_weighed(project, current):
    assert project.before_observing["refreshed"]["status"] == "error"
    assert (current["refreshed"]["status"], current["refreshed"]["fresh_at"]) == (
        "pass",
        utc("03-10 11:00"),
    )
    (day,) = project.view("daily", f"fqn = '{project.fqn('refreshed')}' and day = '2026-03-10'")
    assert (day["loads"], day["pass_seconds"]) == (1, 15 * 60)


def test_a_reported_model_keeps_its_age_through_settling_and_pruning(project):
    report(project, "reported", "03-10 12:30")
    project.operation("prune", older_than="1d", now=utc("03-12 12:00"))
    assert project.current()["reported"]["fresh_at"] == utc("03-07 12:00")
    (incident,) = project.view("incidents", f"fqn = '{project.fqn('reported')}'")
    assert (incident["started_at"], incident["ended_at"]) == (utc("03-08 12:00"), None)


def test_each_remedy_works_at_the_next_build(project):
    mended = {**SOURCES, "timeless": DATED, "all_null": {"meta": meta(propagate="never")}}
    tables = [{"name": name, "config": config} for name, config in mended.items()]
    project.write({"models/sources.yml": {"sources": [{"name": "raw", "tables": tables}]}})
    names, now = ["of_timeless", "of_all_null"], utc("03-12 12:00")
    load(project, "timeless", now)
    project.operation("observe", now=now)
    assert all("Build this table again" in project.current()[name]["problem"] for name in names)
    project.dbt("run", "--select", *names, now=now)
    assert [project.current()[name]["status"] for name in names] == ["pass"] * 2
