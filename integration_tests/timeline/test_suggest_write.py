"""`suggest --write` on simulated feeds: dbt reads back what it wrote."""

import difflib

import pytest
import yaml

from companion.driver import command
from harness.files import model, select_from
from harness.rows import report_sql
from timeline.feeds import DAY, HOUR, START, WEEK, store

NOW = START + 13 * WEEK
SOURCES = """\
version: 2

sources:
- name: raw  # From the shop.
  config:
    meta: {freshness_ingestion_time: ingested_at}
  tables:
    - name: orders

    # Finance agreed to this.
    - name: agreed
      config:
        meta:
          freshness_error_after: 9h
    - name: rates
    - name: countries
    - name: stopped
    - name: resumed
    - name: lonely
"""
THEIRS = """
sources:
  - name: vendor
    schema: raw
    tables: [{name: clicks, config: {meta: {freshness_ingestion_time: ingested_at}}}]
"""
HOURLY = [NOW - hour * HOUR for hour in range(1, 20 * 24)]
LOADS = {
    **dict.fromkeys(["orders", "agreed", "clicks"], HOURLY),
    "rates": [NOW - day * DAY for day in (3, 33, 63)],
    "countries": [NOW - 300 * DAY],
    "stopped": [at - 60 * DAY for at in HOURLY],
    "resumed": [NOW - day * DAY for day in (1, 2, 3, 63)],
    "lonely": [NOW - 300 * DAY],
}


@pytest.fixture(scope="module")
def project(new_project):
    joined = select_from("raw.orders", "raw.rates", "raw.countries", "raw.stopped", "raw.resumed")
    project = new_project(
        {
            "models/sources.yml": SOURCES,
            "models/marts/sales.sql": "{{ config(materialized='table') }}\n" + joined,
            "models/in_code.sql": model(select_from("raw.orders"), error_after="9h"),
            "dbt_packages/vendor/dbt_project.yml": {"name": "vendor"},
            "dbt_packages/vendor/models/sources.yml": THEIRS,
        }
    )
    for name, loads in LOADS.items():
        store(project, name, loads)
    project.operation("observe", now=NOW, select="lonely")
    builds = [NOW - hour * HOUR for hour in range(6, 20 * 24, 6)]
    for name in ("sales", "in_code"):
        project.query("".join(report_sql(project, name, at, at, "dbt") for at in builds))
    return project


def files(project):
    paths = [project.folder / "dbt_project.yml", *(project.folder / "models").rglob("*.*")]
    return {path.relative_to(project.folder).as_posix(): path.read_text() for path in paths}


@pytest.fixture(scope="module")
def written(project):
    before = files(project)
    result = command(project, "suggest", "--write", now=NOW)
    assert result.code == 0, result.err
    return before, files(project), result


def test_lines_are_only_added_and_the_diff_shows_each(written):
    before, after, result = written
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {"dbt_project.yml", "models/sources.yml", "models/marts/_freshness.yml"}
    for name in changed:
        lines = list(difflib.ndiff(before.get(name, "").splitlines(), after[name].splitlines()))
        assert not [line for line in lines if line[0] == "-"]
        assert all(f"+{line[2:]}\n" in result.out for line in lines if line[0] == "+")
    assert "Kept the present values of 2 tables" in result.err


def test_slow_tables_beside_a_feed_are_references_and_a_stopped_feed_is_not(written):
    tables = yaml.safe_load(written[1]["models/sources.yml"])["sources"][0]["tables"]
    meta = {table["name"]: table.get("config", {}).get("meta", {}) for table in tables}
    assert meta["rates"] == {"freshness_propagate": "when_late", "freshness_error_after": "60d"}
    # A dead feed that each load replaced whole has the same rows, so only a person can choose.
    assert meta["countries"] == {}
    assert written[2].err.count("set `freshness_propagate: never`") == 1
    assert "raw.countries: It is unchanged for 300d" in written[2].err
    assert "freshness_propagate" not in meta["stopped"] | meta["orders"] | meta["lonely"]
    assert "freshness_propagate" not in meta["resumed"]


def test_the_next_run_brings_them_in(project, written):
    project.dbt("run", "--select", "package:dbt_freshness", now=NOW)
    hours = {
        name: (row["error_after_seconds"] or 0) / 3600 for name, row in project.current().items()
    }
    expected = {"orders": 2, "clicks": 2, "sales": 12, "agreed": 9, "in_code": 9, "lonely": 0}
    assert {name: hours[name] for name in expected} == expected


def test_replacing_says_what_only_the_models_code_can_change(project, written):
    result = command(project, "suggest", "--write", "--replace", "--dry-run", now=NOW)
    assert (
        "-          freshness_error_after: 9h\n+          freshness_error_after: 2h" in result.out
    )
    assert "models/in_code.sql sets freshness_error_after itself" in result.err
    assert files(project) == written[1]
