"""Sources with no settings are dated by a loader's column, a file or commit time, or a change."""

import os
import time
from datetime import datetime, timedelta, timezone

import pytest

from companion.driver import command
from harness.files import meta, model, select_from
from harness.project import utc
from harness.rows import literal, report, verdict

FIRST, SECOND, THIRD = utc("03-07 12:00"), utc("03-08 06:00"), utc("03-10 12:00")
STAMP, LATER_STAMP = utc("03-07 09:00"), utc("03-08 05:00")
DAY = {"error_after": "24h"}
# Each loader's column, and how it writes a moment.
LOADERS = {
    "fivetran": ("_fivetran_synced", literal),
    "airbyte": ("_airbyte_extracted_at", literal),
    "old_airbyte": ("_airbyte_emitted_at", literal),
    "stitch": ("_sdc_batched_at", literal),
    "meltano": ("_sdc_received_at", lambda at: f"timestamp '{at:%Y-%m-%d %H:%M:%S}'"),
    "sling": ("_sling_loaded_at", lambda at: f"cast({at.timestamp():.0f} as bigint)"),
    "sling_as_time": ("_sling_loaded_at", literal),
    "dlt": ("_dlt_load_id", lambda at: f"cast('{at.timestamp():.6f}' as varchar)"),
}
COPY = "create table raw.copy as {1}; drop table {0}; alter table raw.copy rename to {name}"
# What happens to a table between the first two looks.
LOADS = {
    "inserted": "insert into {0} values (0, 'new')",
    "updated": "update {0} set note = 'changed' where id = 2",
    "swapped": COPY.replace("{1}", "select id + 1 as id, note from {0}"),
}
SMALL_LOADS = {"reloaded": "delete from {0}; insert into {0} values (1, 'other')"}
NO_LOADS = {
    "untouched": "select 1",
    "widened": "alter table {0} add column extra integer",
    "emptied": "delete from {0}",
    "pruned": "delete from {0} where id = 1",
    "refilled": "delete from {0}; insert into {0} values (3, 'c'), (2, 'b'), (1, 'a')",
}
NOT_ON_TRINO = {
    "rolled_back": "begin; insert into {0} values (0, 'new'); rollback",
    "analyzed": "analyze {0}",
    "sorted": COPY.replace("{1}", "select * from {0} order by id desc"),
}
OTHERS = ["reported", "stamped_and_reported", "declared", "unstamped", "filled", "behind_views"]
VIEWS = {
    "plain_view": "select * from raw.behind_views",
    "idle_view": "select * from raw.untouched",
    "clock_view": "select id, now() as read_at from raw.untouched",
    "above_clock_view": "select * from raw.clock_view",
    "stamping_view": "select id, now() as _fivetran_synced from raw.untouched",
    "function_view": "select id, raw.moment() as read_at from raw.untouched",
    "pruned_view": "select * from raw.pruned",
}
FUNCTION = {
    "duckdb": "create macro raw.moment() as now()",
    "postgres": "create function raw.moment() returns timestamptz language sql as 'select now()'",
}


def declare(*names, **configs):
    configs = {**{name: {} for name in names}, **configs}
    tables = [{"name": name, "config": config} for name, config in configs.items()]
    return {"sources": [{"name": "raw", "tables": tables}]}


def create(project, name, extra=""):
    rows = "(values (1, 'a'), (2, 'b'), (3, 'c')) as given (id, note)"
    columns = f"id, cast(note as varchar) as note {extra}"
    project.query(f"create table raw.{name} as select {columns} from {rows}")


def change(project, changes):
    for name, statements in changes.items():
        project.query(statements.format(f"raw.{name}", name=name))


def age(row):
    return row["basis"], row["fresh_at"]


@pytest.fixture(scope="module")
def project(new_project, engine):
    """Run at FIRST and SECOND, and observed at THIRD. Iceberg's commits lie after all three."""
    changes = {**LOADS, **SMALL_LOADS, **NO_LOADS, **({} if engine == "trino" else NOT_ON_TRINO)}
    names = [*changes, *LOADERS, *OTHERS, *VIEWS]
    marts = ["inserted", "untouched", "fivetran"]
    project = new_project(
        {
            "models/sources.yml": declare(
                *names,
                declared={"loaded_at_field": "own_at"},
                untouched={"meta": meta(**DAY)},
            ),
            "models/everything.sql": model(select_from(*(f"raw.{name}" for name in names))),
            **{f"models/of_{name}.sql": model(select_from(f"raw.{name}"), **DAY) for name in marts},
        }
    )
    project.query("create schema raw")
    synced = f", {literal(STAMP)} as _fivetran_synced"
    for name in [*changes, "reported", "filled", "behind_views"]:
        create(project, name)
    for name, (column, written) in LOADERS.items():
        create(project, name, f", {written(STAMP)} as {column}")
    create(project, "stamped_and_reported", synced)
    create(project, "declared", f"{synced}, {literal('03-01 00:00')} as own_at")
    create(project, "unstamped", f", {literal(None)} as _sdc_batched_at")
    project.query("delete from raw.filled")
    if engine in FUNCTION:
        project.query(FUNCTION[engine])
    for name, query in VIEWS.items():
        query = query if engine in FUNCTION else query.replace("raw.moment", "now")
        project.query(f"create view raw.{name} as {query}")
    project.first_run = project.dbt("run", "--warn-error", now=FIRST)
    project.first = project.current()

    change(project, changes)
    for name in ("reported", "filled", "behind_views", "unstamped"):
        project.query(f"insert into raw.{name} (id) values (4)")
    for name, (column, written) in LOADERS.items():
        project.query(f"insert into raw.{name} ({column}) select {written(LATER_STAMP)}")
    for name in ("reported", "stamped_and_reported"):
        report(project, f"raw.{name}", "03-07 11:00")
    project.reported = project.current()
    project.dbt("run", "--select=package:shop", "--warn-error", now=SECOND)
    project.second = project.current()

    project.query("insert into raw.updated values (5, 'after a long pause')")
    project.operation("observe", now=THIRD)
    project.third = project.current()
    return project


@pytest.mark.parametrize("name", LOADERS)
def test_a_loaders_column_dates_a_source_from_the_first_run(project, name):
    assert age(project.first[name]) == ("ingestion_time", STAMP)
    assert age(project.second[name]) == ("ingestion_time", LATER_STAMP)
    assert project.second[name]["time_column"] == LOADERS[name][0]
    arrivals = [row for row in project.ledger(f"raw.{name}") if row["kind"] == "arrival"]
    assert [row["fresh_at"] for row in arrivals] == [LATER_STAMP]


def test_one_catalog_query_serves_all_sources(project):
    (query,) = [sql for sql in project.first_run.statements if "_sdc_extracted_at" in sql]
    assert all(f"'{name}'" in query for name in [*LOADERS, *LOADS, *VIEWS])


def test_declared_columns_and_reports_come_first(project):
    assert age(project.second["declared"]) == ("ingestion_time", utc("03-01 00:00"))
    for current in (project.reported, project.second):
        for name in ("reported", "stamped_and_reported"):
            assert age(current[name]) == ("loader", utc("03-07 11:00"))


@pytest.mark.parametrize("name", [*LOADS, *SMALL_LOADS, "filled", "plain_view", "unstamped"])
def test_a_source_is_dated_by_the_look_that_saw_it_change(project, engine, name):
    is_opaque = (engine, name) == ("trino", "plain_view")
    assert project.first[name]["fresh_at"] is None
    assert age(project.second[name]) == ((None, None) if is_opaque else ("seen_to_change", SECOND))


def test_upkeep_is_no_load(project, engine):
    names = project.second.keys() & {*NO_LOADS, *NOT_ON_TRINO, *VIEWS} - {"plain_view"}
    if engine == "trino":
        names.remove("refilled")  # Any commit that adds rows to an Iceberg table is a load.
    assert len(names) >= 5
    for current in (project.second, project.third):
        assert {name: current[name]["fresh_at"] for name in names} == dict.fromkeys(names)


def test_a_change_is_dated_at_most_a_day_after_the_look_before(project):
    assert age(project.third["updated"]) == ("seen_to_change", SECOND + timedelta(days=1))
    assert age(project.third["inserted"]) == ("seen_to_change", SECOND)


def test_marts_inherit_these_ages(project):
    assert verdict(project.first["of_inserted"]) == ("unchecked", None, "raw.inserted")
    assert "once it is seen to change" in project.first["of_inserted"]["problem"]
    for name, fresh_at in [("of_inserted", SECOND), ("of_fivetran", LATER_STAMP)]:
        mart = project.second[name]
        assert (mart["status"], mart["fresh_at"]) == ("pass", fresh_at)


def test_a_source_that_never_changes_is_in_breach_after_its_limit(project):
    for name in ("untouched", "of_untouched"):
        assert project.second[name]["status"] == "unchecked"
        assert verdict(project.third[name]) == ("error", "source", "raw.untouched")
    (incident,) = project.view("incidents", f"fqn = '{project.fqn('raw.untouched')}'")
    assert incident["started_at"] == FIRST + timedelta(days=1)


def test_each_change_counts_as_one_load(project):
    days = project.view("daily", f"fqn = '{project.fqn('raw.updated')}'")
    assert sum(day["loads"] for day in days) == 2


def test_status_says_how_the_age_was_found(project):
    assert "newest _fivetran_synced" in command(project, "status", "of_fivetran").out
    assert "saw its rows differ" in command(project, "status", "raw.inserted").out


@pytest.mark.only("postgres")
def test_large_postgres_tables_and_lost_counters(new_project, postgres):
    """A thousand pages each, and four that are a little smaller use up what may be hashed."""
    loads = {
        "inserted": LOADS["inserted"],
        "updated": LOADS["updated"],
        "into_a_gap": "insert into {0} values (0, 'new')",
        "partitioned": "insert into {0} values (-1, 'new')",
    }
    refill = "truncate {0}; insert into {0} select generate_series(1, 24000), 'old'"
    rewrites = {
        "swapped": COPY.replace("{1}", "select * from {0}, generate_series(1, 1) as more"),
        "refilled": refill,
        "refilled_with_more": refill,
    }
    upkeep = {
        **rewrites,
        "pruned": NO_LOADS["pruned"],
        "untouched": "select 1",
        "rolled_back": NOT_ON_TRINO["rolled_back"],
        "vacuumed": "vacuum (freeze, analyze) {0}",
        "compacted": "vacuum full {0}",
        "retyped": "alter table {0} alter id type bigint",
        "new_partition": "create table raw.more partition of {0} for values from (1e6) to (2e6)",
    }
    fillers = [f"filler_{n}" for n in range(4)]
    project = new_project({"models/sources.yml": declare(*loads, *upkeep, *fillers, "slow")})
    project.query("create schema raw")
    for name in [*loads, *upkeep, *fillers, "slow"]:
        parted = "partition by range (id)" if "partition" in name else "with (fillfactor = 10)"
        project.query(f"create table raw.{name} (id integer, note text) {parted}")
        for part, (low, high) in enumerate([(-10, 10), (10, 1e6)] if "partition" in name else []):
            project.query(
                f"create table raw.{name}_{part} partition of raw.{name}"
                f" for values from ({low}) to ({high}) with (fillfactor = 10)"
            )
        rows = 20_000 if name in fillers else 24_000
        project.query(f"insert into raw.{name} select generate_series(1, {rows}), 'old'")
    project.query("delete from raw.into_a_gap where id < 100")
    project.query("vacuum raw.into_a_gap")

    def dated():
        rows = project.current().items()
        return {name: row["fresh_at"] for name, row in rows if row["fresh_at"]}

    with project.warehouse.connect() as loader, loader.transaction():
        loader.execute("insert into raw.slow values (0, 'commits after the look')")
        project.dbt("run", now=FIRST)
        project.operation("observe", now=FIRST)
    change(project, {**loads, **upkeep})
    project.operation("observe", now=SECOND)
    expected = dict.fromkeys([*loads, "slow"], SECOND)
    assert dated() == expected

    # The first refill was counted, so the next can be compared with it.
    change(project, {"refilled": refill, "refilled_with_more": refill.replace("24000", "24001")})
    expected["refilled_with_more"] = SECOND + timedelta(hours=1)
    quiet = project.operation("observe", now=SECOND + timedelta(hours=1))
    assert dated() == expected
    assert not any('"raw"."untouched"' in sql for sql in quiet.statements)

    project.query("select pg_stat_reset()")
    postgres.stop()
    postgres.start()
    change(project, dict.fromkeys(["retyped", "inserted"], NOT_ON_TRINO["rolled_back"]))
    change(project, {"untouched": LOADS["inserted"], "updated": refill})
    del expected["updated"]
    project.operation("observe", now=SECOND + timedelta(hours=2))
    assert dated() == {**expected, "untouched": SECOND + timedelta(hours=2)}


@pytest.mark.only("postgres")
def test_a_view_that_hangs_and_a_role_that_sees_little(new_project):
    project = new_project({"models/sources.yml": declare("hangs", "secured", "narrow", "feed")})
    project.query("create schema raw")
    create(project, "secured")
    create(project, "feed")
    create(project, "narrow", f", {literal(STAMP)} as _fivetran_synced")
    project.query("create view raw.hangs as select 1 as id")
    project.dbt("run", now=FIRST)
    role = f"{project.warehouse.database}_reader"
    project.query(
        f"""create role {role} login; grant usage on schema raw to {role};
        grant select on raw.hangs, raw.secured, raw.feed to {role};
        grant select (id) on raw.narrow to {role};
        alter table raw.secured enable row level security;
        create policy some_rows on raw.secured using (id = 1)"""
    )
    for schema in project.warehouse.column("select distinct schemaname from pg_tables"):
        if schema not in ("raw", "pg_catalog", "information_schema"):
            project.query(f"grant all on schema {schema} to {role}")
            project.query(f"grant all on all tables in schema {schema} to {role}")
            project.query(f"grant all on all sequences in schema {schema} to {role}")
    project.set_profile(user=role)
    assert not project.operation("observe", now=FIRST).warnings

    project.query(
        """alter policy some_rows on raw.secured using (true);
        create or replace view raw.hangs as select 1 as id from pg_sleep(300);
        insert into raw.feed values (4, 'd')"""
    )
    started = time.monotonic()
    assert not project.operation("observe", now=SECOND).warnings
    assert time.monotonic() - started < 200
    current = project.current()
    assert [name for name, row in current.items() if row["fresh_at"]] == ["feed"]
    assert "took too long" in project.ledger("raw.hangs")[-1]["problem"]


@pytest.mark.only("duckdb")
@pytest.mark.not_on("dbt 2", "a source's relation_name leaves out its external_location")
def test_files_and_large_duckdb_tables(new_project, tmp_path):
    def write(name, query, at):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        project.query(f"copy ({query}) to '{tmp_path / name}'")
        os.utime(tmp_path / name, (at.timestamp(), at.timestamp()))

    locations = {
        "csv": f"{tmp_path}/one.csv",
        "parts": f"read_parquet('{tmp_path}/parts/*.parquet')",
        "compacted": f"{tmp_path}/compacted/*.parquet",
        "ahead": f"{tmp_path}/ahead.json",
        "stamped": f"{tmp_path}/stamped.parquet",
        "absent": f"{tmp_path}/absent.parquet",
        "query": "(select 1 as id)",
    }
    large = {
        "inserted": "insert into {0} values (0, 0)",
        "updated": "update {0} set revision = 1 where id = 7",
        "sorted": NOT_ON_TRINO["sorted"],
        "pruned": "delete from {0} where id < 1000",
        "rolled_on": "delete from {0} where id < 1000; insert into {0} values (6e6, 0)",
    }
    files = {name: {"meta": {"external_location": place}} for name, place in locations.items()}
    project = new_project({"models/sources.yml": declare(*large, **files)})
    project.query("create schema raw")
    for name in large:
        project.query(f"create table raw.{name} as select range id, 0 revision from range(5100000)")
    for name in ("one.csv", "parts/1.parquet", "compacted/1.parquet", "compacted/2.parquet"):
        write(name, "select 1 as id", STAMP)
    write("ahead.json", "select 1 as id", LATER_STAMP)
    write("stamped.parquet", f"select {literal('03-01 00:00')} as _FIVETRAN_SYNCED", STAMP)
    project.dbt("run", now=FIRST)
    project.operation("observe", now=FIRST)
    assert age(project.current()["parts"]) == ("modified", STAMP)

    change(project, large)
    write("parts/2.parquet", "select 2 as id", LATER_STAMP)
    write("compacted/all.parquet", f"from '{tmp_path}/compacted/*.parquet'", LATER_STAMP)
    for name in "12":
        (tmp_path / f"compacted/{name}.parquet").unlink()
    (warning,) = project.operation("observe", now=SECOND).warnings
    assert "raw.absent" in warning
    assert {name: age(row) for name, row in project.current().items() if row["fresh_at"]} == {
        "csv": ("modified", STAMP),
        "parts": ("modified", LATER_STAMP),
        "compacted": ("modified", STAMP),
        "stamped": ("ingestion_time", utc("03-01 00:00")),
        "inserted": ("seen_to_change", SECOND),
        "updated": ("seen_to_change", SECOND),
        "rolled_on": ("seen_to_change", SECOND),
    }
    assert project.current()["query"]["basis"] == "unknown"


@pytest.mark.only("trino")
def test_an_iceberg_table_is_dated_by_its_last_commit_of_rows(new_project):
    project = new_project(
        {"models/sources.yml": declare("feed"), "models/mart.sql": select_from("raw.feed")}
    )
    project.query("create schema raw")
    create(project, "feed")
    before = datetime.now(timezone.utc) - timedelta(milliseconds=1)
    project.query("insert into raw.feed values (4, 'd')")
    after = datetime.now(timezone.utc)
    project.warehouse.native("alter table raw.feed execute optimize")
    project.warehouse.native("analyze raw.feed")
    project.dbt("run", now=None)
    feed = project.current()["feed"]
    assert feed["basis"] == "modified" and before <= feed["fresh_at"] <= after
