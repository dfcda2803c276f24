"""Notes, as the manual's page on maintenance writes them. Figures are worked out by hand."""

import shlex
from datetime import timedelta

import pytest

from companion.driver import command, url_of
from dbt_freshness.errors import UsageError
from dbt_freshness.warehouse import from_url
from dbt_freshness.warehouse.selection import select_tables
from dbt_freshness.warehouse.views import Views
from harness.files import model, select_from, sources
from harness.project import NOW, utc
from harness.rows import let_time_pass, report_sql
from manual.pages import example

HOUR = 3600
LOADS = [
    moment
    for moment in (utc("03-07 00:00") + timedelta(hours=hours) for hours in range(0, 73, 2))
    if not utc("03-07 20:00") < moment < utc("03-08 10:00")
]  # The last is at midnight before 10 March, so that all are late now.
TEXT = "O'Brien's \\ \"50%2C\", %s; -- $$ {{ 1 + 1 }} <b>é🙂</b>\n=second line"
PERIOD = ("--from", "2026-03-10 06:00", "--until", "2026-03-10 18:00")


@pytest.fixture(scope="module")
def project(new_project):
    declared = sources(orders={"error_after": "4h"}, prices={})
    declared["sources"][0]["tables"][1]["config"]["tags"] = ["finance_old", "other"]
    kpi = {"dbt_freshness.kpi_at_least": {"arguments": {"percent": 83, "over": "30d"}}}
    tagged = {"tags": ["daily", "finance"]}
    project = new_project(
        {
            "models/sources.yml": declared,
            "models/sales.sql": model(select_from("raw.orders"), "view", tagged, error_after="4h"),
            "models/prices.sql": model("select 1 as n", "view"),
            "models/tests.yml": {"models": [{"name": "sales", "data_tests": [kpi]}]},
        }
    )
    project.query("create schema raw; create table raw.orders as select 1 as n")
    project.query("create table raw.prices as select 1 as n")
    project.dbt("run", now=LOADS[0])
    project.query("".join(report_sql(project, "raw.orders", moment) for moment in LOADS))
    project.operation("settle")
    return project


def follow(project, holding):
    program, *arguments = shlex.split(example("maintenance.md", holding).replace("\\\n", ""))
    if program == "dbt":
        return project.dbt(*arguments)
    result = command(project, *arguments, now=NOW)
    assert result.code == 0, result.err
    return result


def note(project, *arguments):
    return command(project, "note", *arguments, "--format", "json", now=NOW)


def figures(project):
    rows = project.query(example("maintenance.md", "freshness_daily"))
    return {row.pop("fqn"): tuple(row.values()) for row in rows if row["kpi_percent"]}


def outage(project, table):
    where = f"fqn = '{project.fqn(table)}' and ended_at is not null"
    (row,) = project.view("incidents", where)
    return row["excused_seconds"], row["is_excused"], row["note_ids"], row["notes"]


def kpi_tests(project):
    outcome = project.dbt("test", "--select", "sales", check=False)
    return [outcome.status(name) for name in outcome.nodes if "kpi_at_least" in name]


def test_the_page_on_maintenance(project):
    both, raw = [project.fqn("raw.orders"), project.fqn("sales")], pytest.approx(100 * 14 / 24)
    assert "Note 1 excuses 2026-03-07 20:00 until" in follow(project, "--excuse").err
    follow(project, "run-operation")
    assert figures(project) == dict.fromkeys(both, (87.5, raw, 10 * HOUR, 8 * HOUR))
    assert outage(project, "raw.orders") == (8 * HOUR, False, "1", "Database upgrade")
    assert outage(project, "sales")[2:] == ("1,2", "Database upgrade; The upgrade overran")
    # Of 84 hours 66 were in order: 79%, or 87% without the 8 that are excused.
    assert kpi_tests(project) == ["pass"]

    follow(project, "--withdraw")
    assert figures(project) == dict.fromkeys(both, (raw, raw, 10 * HOUR, 0))
    assert outage(project, "sales") == (0, False, "2", "The upgrade overran")
    assert kpi_tests(project) == ["fail"]
    listed = project.query(example("maintenance.md", "freshness_notes"))
    assert [(row["note_id"], row["fqn"], row["state"]) for row in listed] == [
        (1, project.fqn("raw.orders"), "withdrawn"),
        (1, project.fqn("raw.prices"), "withdrawn"),
        (2, project.fqn("sales"), "ended"),
    ]
    assert listed[0]["withdrawal_reason"] == "The upgrade was not agreed"
    assert listed[0]["author"] == listed[0]["withdrawn_by"] is not None
    assert (listed[2]["author"], listed[2]["withdrawn_by"]) == ("Ana", None)
    assert "withdrawn already" in note(project, "--withdraw", 1).err


def test_a_breach_is_excused_while_the_note_holds_and_its_text_stays_text(project):
    (written,) = note(
        project, "raw.orders", *PERIOD, "--excuse", "--reason", TEXT, "--author", TEXT
    ).rows
    for now, is_excused, state in [
        ("03-10 05:00", False, "planned"),
        ("03-10 19:00", False, "ended"),
        ("03-10 12:00", True, "active"),
    ]:
        let_time_pass(project, now)
        late = project.view("current", "status = 'error'")
        assert [(row["is_excused"], row["notes"]) for row in late] == 2 * [
            (is_excused, TEXT if is_excused else None)
        ]
        (row,) = project.view("notes", f"note_id = {written['note_id']}")
        assert (row["state"], row["reason"], row["author"]) == (state, TEXT, TEXT)
    assert row["written_at"] == utc("03-10 12:00")
    lasting = project.view("incidents", "ended_at is null")
    assert [(row["is_excused"], row["excused_seconds"], row["notes"]) for row in lasting] == 2 * [
        (True, 6 * HOUR, TEXT)
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("sales", "ordrs", *PERIOD, "--reason", "x"), "'ordrs', but no table is called that"),
        (("prices", *PERIOD, "--reason", "x"), "fits several tables"),
        (("sales", *PERIOD, "--reason", " "), "has no reason"),
        (("sales", *PERIOD, "--reason", "\x1b[2J"), "control character"),
        (("sales", *PERIOD[:3], "2026-03-10T07:00+02:00", "--reason", "x"), "not after its start"),
        (("sales", *PERIOD[:3], "soon", "--reason", "x"), "until: 'soon'"),
        (("--withdraw", 99), "99 does not exist"),
    ],
)
def test_a_wrong_note_is_refused_with_the_cause(project, arguments, cause):
    entries = "select count(*) from analytics_freshness.freshness_state_notes"
    before, result = project.value(entries), note(project, *arguments)
    assert result.code == 2 and cause in result.err, result.err
    assert project.value(entries) == before


def test_the_companion_and_the_operation_select_alike(project):
    selections = {
        "tag:finance": ["sales"],
        "tag:other": ["raw.prices"],
        "s*": ["sales"],
        "SALES,raw.orders": ["sales", "raw.orders"],
        "*.prices": ["prices", "raw.prices"],
        "source:raw": ["raw.orders", "raw.prices"],
        "model.shop.prices": ["prices"],
    }
    with from_url(url_of(project)).connect(read_only=True) as connection:
        views = Views(connection, "analytics_freshness")
        for name, tables in selections.items():
            assert select_tables(views, [name]) == sorted(map(project.fqn, tables)), name
        for wrong in ("prices", "tag:fin", "raw._rders", ""):
            with pytest.raises(UsageError):
                select_tables(views, [wrong])
    written = note(project, "s*", "TAG:other", "--from", "now", *PERIOD[2:], "--reason", "x")
    assert [row["fqn"] for row in written.rows] == [project.fqn("sales"), project.fqn("raw.prices")]
