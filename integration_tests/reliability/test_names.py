"""Names with capitals, spaces, dots, quotes and other scripts, everywhere a name goes.

dbt does not escape a double quote in a relation's name, so those are only in the other names.
dbt-trino can send only Latin-1 as the target's schema.
"""

import csv
import io
import json

import pytest
import yaml

from companion.driver import as_stored, command, url_of
from harness.files import meta, model
from harness.project import utc
from harness.rows import literal

SCHEMA, LEDGER, RAW = "Märkte Sü.d", "L'audit %s ? 東.京", "Roh.Daten д'ом"
FEED, STAGED, WINDOWED, VIEW = "=Bestell'ung, 注.文 ? {0}", "Étape 1.a", "Fenêtre 窓", "-Вид"
LOADED = '+Vendor\'s "B.2" ملف'
EVENT, INGESTED, GROUP, AMOUNT = "Event.At 時", "Geladen 'um' %s", 'Kunde "x", y', 'Be\'trag "€"'
OWNER, TAG, LABEL = '=O\'Neil "Ω" <b>', "-Tag's 札", '@Chef\'s "Tafel" 板 </script>'
GROUPS = ["=cmd|' /C calc'!A0", 'Zoë "Z" \\', "東京, 日本"]


def quoted(*parts):
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


TIMES = {"event_time": quoted(EVENT), "ingestion_time": quoted(INGESTED), "error_after": "1h"}
CHECKED = {
    **TIMES,
    "group_by": quoted(GROUP),
    "late_after": "1h",
    "partitions": {"not_null": [quoted(AMOUNT)], "warn_after": {"null_percent": 1}},
}
TESTS = [
    f"dbt_freshness.{name}"
    for name in ("lateness_within", "lateness_is_stable", "freshness_is_usual", "no_missed_rows")
]
FILES = {
    "models/sources.yml": {
        "sources": [
            {
                "name": "Quelle_源",
                "schema": RAW,
                "tables": [
                    {
                        "name": "Bestellung_注",
                        "identifier": FEED,
                        "config": {"meta": {**meta(**CHECKED), "owner": OWNER}, "tags": [TAG]},
                    }
                ],
            }
        ],
        "groups": [{"name": "Équipe d'été", "owner": {"name": OWNER}}],
        "models": [
            {"name": "staged", "config": {"meta": meta(**TIMES), "group": "Équipe d'été"}},
            {"name": "windowed", "config": {"meta": meta(**CHECKED)}, "data_tests": TESTS},
        ],
        "exposures": [
            {
                "name": "Tafel_板",
                "label": LABEL,
                "type": "dashboard",
                "owner": {"name": OWNER},
                "depends_on": ["ref('shown')"],
            }
        ],
    },
    "models/Ü.ber 'all/staged.sql": model(
        "select * from {{ source('Quelle_源', 'Bestellung_注') }}",
        config={"alias": STAGED},
    ),
    "models/windowed.sql": model(
        "select * from {{ ref('staged') }} where {{ dbt_freshness.in_window() }}",
        "incremental",
        {"alias": WINDOWED, "incremental_strategy": "insert_overwrite_window"},
    ),
    "models/shown.sql": model(
        "select * from {{ ref('windowed') }}", "view", {"alias": VIEW}, error_after="1h"
    ),
}
NOW = utc("03-12 12:00")


def deliver(project, group, event_at, ingested_at, amount="1"):
    text = group.replace("'", "''")
    project.query(f"""
        insert into {quoted(RAW, FEED)}
        values ({literal(event_at)}, {literal(ingested_at)}, '{text}', {amount})
    """)


@pytest.fixture(scope="module")
def project(new_project):
    """Built twice. The second run overwrites a window and settles, and the feed is 2 hours old."""
    project = new_project(FILES, schema=SCHEMA, vars={"dbt_freshness_schema": LEDGER})
    project.query(f"""
        create schema {quoted(RAW)};
        create table {quoted(RAW, FEED)} (
            {quoted(EVENT)} timestamptz, {quoted(INGESTED)} timestamptz,
            {quoted(GROUP)} text, {quoted(AMOUNT)} integer
        )
    """)
    deliver(project, GROUPS[0], "03-10 11:00", "03-10 11:30")
    project.dbt("run", "--warn-error")
    deliver(project, GROUPS[1], "03-10 23:30", "03-10 23:45", amount="null")
    deliver(project, GROUPS[2], "03-12 09:30", "03-12 10:00")
    project.second_run = command(project, "run", "--warn-error", "--format=json", now=NOW)
    return project


def view(project, name, where="true"):
    relation = quoted(f"{SCHEMA}_freshness", f"freshness_{name}")
    return project.query(f"select * from {relation} where {where}")


def fqn(project, table):
    return project.fqn(f"{RAW if table in (FEED, LOADED) else SCHEMA}.{table}")


def test_a_build_with_its_tests_is_recorded_and_verified(project):
    result = project.second_run
    assert "ERROR=0" in result.err and "mismatches: none" in result.err, result.err
    assert {
        (row["fqn"], row["table_name"], row["status"], row["root_cause_fqn"]) for row in result.rows
    } == {
        (fqn(project, name), as_stored(project, name), "error", fqn(project, FEED))
        for name in (FEED, STAGED, WINDOWED, VIEW)
    }
    assert project.value(f"select count(*) from {quoted(SCHEMA, VIEW)}") == 3


def test_the_views_hold_each_name_as_it_is(project):
    current = {row["fqn"]: row for row in view(project, "current")}
    feed, staged = current[fqn(project, FEED)], current[fqn(project, STAGED)]
    assert (feed["owner"], feed["tags"]) == (OWNER, TAG)
    assert (staged["owner"], staged["layer"]) == (OWNER, "Ü.ber 'all")
    (exposure,) = view(project, "exposures")
    found = [exposure[name] for name in ("exposure_name", "label", "owner", "rests_on")]
    assert found == ["Tafel_板", LABEL, OWNER, fqn(project, VIEW)]

    both = [fqn(project, FEED), fqn(project, WINDOWED)]
    groups = {(row["fqn"], row["group_value"]) for row in view(project, "groups")}
    assert groups == {(table, group) for table in both for group in GROUPS}
    days = view(project, "partitions", "status = 'warn'")
    assert {row["fqn"] for row in days} == set(both)
    for day in days:
        assert json.loads(day["null_percents"]) == {day["null_column"]: 50}
        assert day["null_column"] in (AMOUNT, quoted(AMOUNT))

    for name in ("jobs", "daily", "monthly", "incidents", "arrivals", "restatements", "hops"):
        assert fqn(project, WINDOWED) in {row["fqn"] for row in view(project, name)}, name


def test_commands_take_the_names(project):
    for arguments in (
        ["record", quoted(RAW, LOADED), "--system", OWNER, "--ended-at=2026-03-12T11:00Z"],
        ["observe", "Quelle_源.Bestellung_注"],
        ["wait", quoted(RAW, LOADED), f"{RAW}.{FEED}", STAGED, "--fresher-than=3h", "--timeout=0s"],
        ["status", quoted(SCHEMA, WINDOWED), "--fail-on=none"],
        ["verify", "--deep"],
        ["alert", "--mute", quoted(RAW, LOADED), "--for=1h"],
        ["prune", "--older-than=1d"],
    ):
        result = command(project, *arguments, now=NOW)
        assert result.code == 0, (arguments, result.err)
    (loaded,) = view(project, "current", "resource_type = 'external'")
    assert (loaded["fqn"], loaded["system"]) == (fqn(project, LOADED), OWNER)

    suggested = yaml.safe_load(command(project, "suggest", now=NOW).out)
    assert suggested["sources"][0]["tables"][0]["name"] == "Bestellung_注"
    alert = command(project, "alert", "--dry-run")
    assert fqn(project, FEED) in alert.out and "Tafel_板" in alert.err


def test_when_fresh_finds_what_is_due(project):
    deliver(project, GROUPS[0], "03-12 11:00", "03-12 11:30")
    later = utc("03-12 12:10")
    result = command(project, "run", "--when-fresh", "--no-verify", "--format=json", now=later)
    statuses = {row["fqn"]: row["status"] for row in result.rows}
    assert statuses[fqn(project, VIEW)] == "pass", result.err


def test_csv_keeps_each_name_and_starts_no_formula(project):
    arguments = ["--url", url_of(project), "--ledger-schema", LEDGER, "--format=csv"]
    rows = list(csv.DictReader(io.StringIO(command(project, "status", *arguments).out)))
    names = [as_stored(project, name) for name in (f"'{FEED}", STAGED, WINDOWED, f"'{VIEW}")]
    assert set(names) <= {row["table_name"] for row in rows}
    feed = next(row for row in rows if row["table_name"] == names[0])
    assert (feed["owner"], feed["tags"]) == (f"'{OWNER}", f"'{TAG}")
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_the_report_shows_the_names(project, open_page, tmp_path):
    path = tmp_path / "Bericht 報.html"
    assert command(project, "report", "--output", path, "--title", LABEL).code == 0
    page = open_page(path)
    for name in (FEED, STAGED, WINDOWED, VIEW, OWNER, LABEL):
        page.get_by_text(name).first.wait_for(state="attached")
    page.get_by_role("link", name=WINDOWED).first.click()
    page.get_by_role("heading", name=WINDOWED).wait_for()
    assert page.complaints == []
