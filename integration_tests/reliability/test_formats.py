"""Tables that a release has written are carried on, and those of a later format are left alone."""

import json
import re
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from harness.project import utc
from harness.rows import load
from reliability.shop import FILES
from reliability.write_sample import LAST_RUN

STATE = "analytics_freshness.freshness_state"
ONE_MODEL = ["run", "--select=alone"]
WRITES = re.compile(
    r"create or replace view|create table|alter table"
    r"|(?:insert into|merge into|update|delete from|drop table) \S+(?:\s+set\s+\w+ = \w+)?"
)
# It stands in for format 1's views, which read the table that goes. It can only say `pass`.
OLD_VIEWS = f"""
    create view analytics_freshness.freshness_current as
    select
        fqn, table_catalog, table_schema, table_name, project, unique_id, resource_type,
        materialized, owner as system, owner, tags, layer, coalesce('pass', layer) as status
    from {STATE}_tables;
    create view analytics.mine as select fqn, status from analytics_freshness.freshness_current
"""

# Settled rows of another project's model: a build whose problem quotes a row, and then a report.
REPORTED = f"""
    insert into freshness.tbl_freshness (id, fqn, kind, system, fresh_at, job_ended_at, problem)
    values
        (1, 'other.alone', 'build', 'dbt', '2026-02-01', '2026-02-01', 'it cannot be read (Ada)'),
        (2, 'other.alone', 'report', 'airflow', '2026-02-02', '2026-02-02', null);
    insert into {STATE}_head select * from freshness.tbl_freshness where id = 2
"""


def read(project, sample, name):
    text = Path(__file__).with_name(sample).joinpath(name).read_text()
    return text.replace("warehouse", project.warehouse.database)


def restored(new_project, engine, sample):
    project = new_project({**FILES, "models/alone.sql": "select 1 as n"})
    tables = read(project, sample, "tables.sql")
    if engine == "trino":
        tables = re.sub(r",\n    primary key .*", "", tables)
    project.query(tables + read(project, "ledger_rules", f"{engine}.sql"))
    project.query("create view analytics.staged as select * from raw.orders")
    return project


def comparable(rows, columns):
    """Later releases may add columns, and engines round differently."""

    def plain(value):
        if isinstance(value, date):
            return str(value)
        return value if value is None or isinstance(value, str) else round(float(value), 4)

    return Counter(tuple(plain(row[column]) for column in columns) for row in rows)


def assert_views_are_as_stored(project, sample):
    stored = [json.loads(line) for line in read(project, sample, "views.jsonl").splitlines()]
    for view in {row["view"] for row in stored}:
        rows = [row for row in stored if row["view"] == view]
        columns = [column for column in rows[0] if column != "view"]
        shown = project.view(view, "fqn not like '%.alone'")
        assert comparable(shown, columns) == comparable(rows, columns), view


def assert_migrated(project):
    assert_views_are_as_stored(project, "format_1")
    # From now on each edge, once, passes on an unknown age.
    edges = project.query(f"select fqn, skips_unknown from {STATE}_edges where valid_to is null")
    assert sorted(tuple(edge.values()) for edge in edges) == [
        (project.fqn(name), None) for name in ("mart", "staged", "windowed")
    ]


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
    """Its first run on format 1 selects none of the package's models."""
    project = restored(new_project, engine, "format_1")
    project.query(OLD_VIEWS)
    project.query(f"update {STATE}_tables set unfinished_fresh_at = scored_until where depth = 2")
    if engine != "trino":
        project.query(REPORTED)
    if engine == "postgres":
        project.query("grant select on analytics_freshness.freshness_current to public")
        project.query("create publication ours for tables in schema analytics_freshness, freshness")
    project.dbt(*ONE_MODEL, "--warn-error", now=LAST_RUN)
    return project


def test_the_first_run_migrates_and_the_views_show_what_they_showed(project):
    assert_migrated(project)
    assert project.query(f"select * from {STATE}_unfinished") == [
        {"fqn": project.fqn("windowed"), "fresh_at": utc("03-04 12:00")}
    ]
    assert "freshness_state_tables" not in contents(project, "analytics_freshness")
    assert all(project.column(f"select registered_at from {STATE}_declarations"))


@pytest.mark.not_on("trino", "it has no head and no publications")
def test_a_build_behind_a_report_is_found_again_and_quotes_no_row(project, engine):
    rows = f"{STATE}_head" if engine == "duckdb" else "freshness.tbl_freshness"
    assert project.column(f"select problem from {rows} where id = 1") == [
        "its times could not be read."
    ]


def test_a_users_view_and_grant_outlive_the_old_views(project, engine):
    statuses = {row["fqn"]: row["status"] for row in project.view("current")}
    assert dict(map(dict.values, project.query("select * from analytics.mine"))) == statuses
    assert statuses[project.fqn("raw.prices")] == "no_limit"
    if engine == "postgres":
        granted = "has_table_privilege('public', 'analytics_freshness.freshness_current', 'select')"
        assert project.value(f"select {granted}")


def killed_at_a_new_step(project, known):
    """Run dbt until it is about to send a write of a kind that is not `known`, and add that."""
    before = len(known)

    def on_event(event):
        if event.info.name == "SQLQuery" and len(known) == before:
            step = " ".join(WRITES.findall(event.data.sql))
            if step and step not in known:
                known.append(step)
                raise KeyboardInterrupt

    assert not project.dbt(*ONE_MODEL, now=LAST_RUN, check=False, on_event=on_event).success
    return known[before]


@pytest.mark.not_on("dbt 2", "it is a process of its own")
def test_a_migration_that_is_killed_at_each_step_is_completed(new_project, engine):
    """A step is a transaction, or on Trino a statement. The last one drops the old table."""
    project, steps = restored(new_project, engine, "format_1"), []
    project.query(OLD_VIEWS)
    while not killed_at_a_new_step(project, steps).startswith("drop table"):
        assert project.query("select * from analytics.mine")
    assert "set format_version" in str(steps)
    project.dbt("run", "--select=dbt_freshness", "--warn-error", now=LAST_RUN)
    assert_migrated(project)


def test_format_2_is_carried_on(new_project, engine):
    project = restored(new_project, engine, "format_2")
    project.dbt("run", "--select=dbt_freshness", "--warn-error", now=LAST_RUN)
    assert_views_are_as_stored(project, "format_2")


def test_a_run_carries_the_history_on(project):
    ledger = "select * from freshness.tbl_freshness order by id"
    before = project.query(ledger)
    load(project, "orders", "03-06 11:00")
    project.dbt("build", "--warn-error", now=utc("03-06 12:00"))
    assert project.query(ledger)[: len(before)] == before
    assert project.ledger("mart")[-1]["fresh_at"] == utc("03-06 11:00")
    assert project.value("select count(*) from analytics.mart") == 6

    # Worked out from the simulated loads: the hours in which the mart's data was over a day old.
    months = project.view("monthly", f"fqn = '{project.fqn('mart')}' order by month")
    assert [month["error_seconds"] / 3600 for month in months] == [1 + 13, 36 + 25 + 19]


def test_a_later_format_is_refused_and_loses_nothing(project):
    project.query(f"""
        update {STATE}_environment set format_version = 3;
        drop table {STATE}_unfinished;
        alter table freshness.tbl_freshness add column from_the_future text
    """)
    state, builds = contents(project, "analytics_freshness"), project.ledger("mart")
    load(project, "orders", "03-09 11:00")
    now = utc("03-09 12:00")

    (warning,) = project.dbt("run", now=now).warnings
    assert "later release" in warning and "Upgrade" in warning
    assert project.ledger("mart")[:-1] == builds
    assert project.value("select count(*) from analytics.mart") == 7

    def ledger():
        """Settling seals Trino's rows, which gives them a number."""
        return [{**row, "sequence_number": None} for row in project.query(in_order)]

    in_order = "select * from freshness.tbl_freshness order by id"
    before = ledger()
    # Another target's state is of this format, but its prune would have to settle ours too.
    for target in ("prod", "dev"):
        arguments = ["dbt_freshness.prune", "--args={older_than: 1d}", f"--target={target}"]
        refused = project.dbt("run-operation", *arguments, now=now, check=False)
        assert (refused.success, "later release" in refused.log) == (False, True), target
    assert ledger() == before
    assert contents(project, "analytics_freshness") == state
