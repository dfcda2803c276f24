"""Tables that format 1 wrote are carried on, and those of a later format are left alone."""

import json
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from harness.project import utc
from harness.rows import load
from reliability.shop import FILES
from reliability.write_sample import LAST_RUN

pytestmark = pytest.mark.not_on("trino", "the stored sample is in DuckDB's and Postgres's SQL")

SAMPLE = Path(__file__).with_name("format_1")


def read(project, name):
    return (SAMPLE / name).read_text().replace("warehouse", project.warehouse.database)


def comparable(rows, columns):
    """Later releases may add columns, and engines round differently."""

    def plain(value):
        if isinstance(value, date):
            return str(value)
        return value if value is None or isinstance(value, str) else round(float(value), 4)

    return Counter(tuple(plain(row[column]) for column in columns) for row in rows)


def contents(project, schema):
    names = project.column(f"""
        select table_name from information_schema.tables
        where table_schema = '{schema}' and table_type = 'BASE TABLE'
    """)
    return {
        name: sorted(project.query(f"select * from {schema}.{name}"), key=str) for name in names
    }


@pytest.fixture(scope="module")
def project(new_project, engine):
    project = new_project(FILES)
    project.query(read(project, "tables.sql") + read(project, f"{engine}.sql"))
    project.query("create view analytics.staged as select * from raw.orders")
    project.partial_run = project.dbt("run", "--select=freshness_current", now=LAST_RUN)
    project.dbt("run", "--select=dbt_freshness", "--warn-error", now=LAST_RUN)
    return project


def test_the_views_show_what_they_showed_when_the_sample_was_stored(project):
    stored = [json.loads(line) for line in read(project, "views.jsonl").splitlines()]
    for view in {row["view"] for row in stored}:
        rows = [row for row in stored if row["view"] == view]
        columns = [column for column in rows[0] if column != "view"]
        assert comparable(project.view(view), columns) == comparable(rows, columns), view


def test_a_run_that_leaves_old_views_in_place_warns_once(project):
    (warning,) = project.partial_run.warnings
    assert "earlier release made 11 of the views" in warning and "-s dbt_freshness" in warning


def test_a_run_carries_the_history_on(project):
    before = project.query("select * from freshness.tbl_freshness order by id")
    load(project, "orders", "03-06 11:00")
    project.dbt("build", "--warn-error", now=utc("03-06 12:00"))
    after = project.query("select * from freshness.tbl_freshness order by id")
    assert after[: len(before)] == before
    assert project.ledger("mart")[-1]["fresh_at"] == utc("03-06 11:00")
    assert project.value("select count(*) from analytics.mart") == 6

    # Worked out from the simulated loads: the hours in which the mart's data was over a day old.
    months = project.view("monthly", f"fqn = '{project.fqn('mart')}' order by month")
    assert [month["error_seconds"] / 3600 for month in months] == [1 + 13, 36 + 25 + 19]


def test_a_later_format_is_refused_and_loses_nothing(project):
    project.query("""
        update analytics_freshness.freshness_state_environment set format_version = 2;
        alter table freshness.tbl_freshness add column from_the_future text
    """)
    state, builds = contents(project, "analytics_freshness"), project.ledger("mart")
    load(project, "orders", "03-09 11:00")
    now = utc("03-09 12:00")

    (warning,) = project.dbt("run", now=now).warnings
    assert "later release" in warning and "Upgrade" in warning
    assert project.ledger("mart")[:-1] == builds
    assert project.value("select count(*) from analytics.mart") == 7

    ledger = contents(project, "freshness")
    # Another target's state is of this format, but its prune would have to settle ours too.
    for target in ("prod", "dev"):
        arguments = ["dbt_freshness.prune", "--args={older_than: 1d}", f"--target={target}"]
        refused = project.dbt("run-operation", *arguments, now=now, check=False)
        assert (refused.success, "later release" in refused.log) == (False, True), target
    assert contents(project, "freshness") == ledger
    assert contents(project, "analytics_freshness") == state
