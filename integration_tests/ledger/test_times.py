"""Every way to store a time gives the same instant, and one that cannot be read is `unchecked`."""

import pytest

from harness.files import meta, model, select_from, sources
from harness.project import utc

# name: (type, values, the table's settings)
TABLES = {
    "zoned": ("timestamptz", ["2026-03-10 13:00+02", "2026-03-01 00:00+00"], {}),
    "zoneless": ("timestamp", ["2026-03-10 11:00"], {}),
    "zoneless_tokyo": ("timestamp", ["2026-03-10 20:00"], {"timezone": "asia/tokyo"}),
    "text_utc": ("text", ["2026-03-10T11:00:00Z", ""], {}),
    "text_offsets": ("text", ["2026-03-10T13:00:00+02:00", "2026-03-10T15:00:00+09:00"], {}),
    "text_zoneless": ("varchar(30)", [" 2026-03-10 07:00 "], {"timezone": "America/New_York"}),
    "epoch_expression": ("bigint", ["1773140400"], {"ingestion_time": "to_timestamp(t)"}),
    "spelled_twice": ("timestamptz", ["2026-03-10 11:00+00"], {"event_time": '"t"'}),
    "future": ("timestamptz", ["2026-03-10 11:00+00", "2026-03-10 12:05:01+00"], {}),
    "infinite": ("timestamptz", ["2026-03-10 11:00+00", "infinity", "-infinity"], {}),
    "slightly_ahead": ("timestamptz", ["2026-03-10 12:05+00"], {}),
    "today": ("date", ["2026-03-10", "2026-03-11"], {}),
    "yesterday": ("date", ["2026-03-09"], {}),
    "text_yesterday": ("text", ["2026-03-09"], {}),
    "day_before": ("date", ["2026-03-08"], {}),
    "garbled": ("text", ["2026-03-10T11:00:00Z", "n/a"], {}),
    "says_now": ("text", ["now"], {}),
    "no_such_day": ("text", ["2026-02-30"], {}),
    "failing_cast": ("text", ["n/a"], {"ingestion_time": "cast(t as timestamp)"}),
    "epoch": ("bigint", ["1773140400"], {}),
    "wrong_column": ("timestamptz", ["2026-03-10 11:00+00"], {"ingestion_time": "nope"}),
}
AN_HOUR_OLD = list(TABLES)[:10]
UNREADABLE = [*list(TABLES)[15:], "absent"]
SETTINGS = {
    name: {"ingestion_time": "t", "error_after": "1d", **settings}
    for name, (_, _, settings) in {**TABLES, "absent": (None, None, {})}.items()
}
DAYS = "select fqn, day from analytics_freshness.freshness_daily order by fqn, day"
DBT_FRESHNESS = {
    "warn_after": {"count": 30, "period": "minute"},
    "error_after": {"count": 2, "period": "hour"},
}


@pytest.fixture(scope="module")
def project(new_project, engine):
    settings, tables = SETTINGS, TABLES
    if engine == "trino":  # It names that function otherwise, and has no infinity.
        from_epoch = {**SETTINGS["epoch_expression"], "ingestion_time": "from_unixtime(t)"}
        far_off = ["2026-03-10 11:00+00", "9999-12-31 00:00+00", "0001-01-01 00:00+00"]
        settings = {**SETTINGS, "epoch_expression": from_epoch}
        tables = {**TABLES, "infinite": ("timestamptz", far_off, {})}
    declared = sources(**settings)
    declared["sources"][0]["tables"] += [
        {"name": name, "config": {"freshness": {**DBT_FRESHNESS, **freshness}, **config}}
        for name, freshness, config in [
            ("by_field", {}, {"loaded_at_field": "t"}),
            ("by_filter", {"filter": "n = 2"}, {"loaded_at_field": "t"}),
            ("by_query", {}, {"loaded_at_query": "select min(t) from {{ this }};"}),
            ("by_own_limit", {}, {"loaded_at_field": "t", "meta": meta(warn_after="1 Hour")}),
        ]
    ]
    project = new_project(
        {
            "models/sources.yml": declared,
            **{
                f"models/of_{name}.sql": model(select_from(f"raw.{name}"), **settings[name])
                for name in TABLES
            },
        }
    )
    project.query("create schema raw")
    for name, (type_name, values, _) in tables.items():
        rows = ", ".join(f"('{value}')" for value in values)
        project.query(
            f"create table raw.{name} (t {type_name}); insert into raw.{name} values {rows}"
        )
    for name in ("by_field", "by_filter", "by_query", "by_own_limit"):
        project.query(
            f"create table raw.{name} (n integer, t timestamp);"
            f"insert into raw.{name} values (1, '2026-03-10 11:00'), (2, '2026-03-10 09:00')"
        )
    return project


@pytest.fixture(scope="module")
def run(project):
    return project.dbt("run")


def connect_in(project, zone):
    """Returns what to put before a query to read in that zone too."""
    if project.warehouse.engine == "trino":
        project.warehouse.timezone = zone
        project.set_profile()
        return ""
    if project.warehouse.engine == "duckdb":
        project.set_profile(settings={"TimeZone": zone})
    else:
        project.query(f"alter database {project.warehouse.database} set timezone = '{zone}'")
    return f"set timezone = '{zone}';"


@pytest.fixture(scope="module")
def days(project, run):
    return project.query(DAYS)


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles", "UTC"])
def test_ages_are_the_same_in_any_connections_zone(project, days, zone):
    in_zone = connect_in(project, zone)
    project.dbt("run", "--select", *(f"of_{name}" for name in AN_HOUR_OLD))
    rows = project.query(f"{in_zone} select * from analytics_freshness.freshness_current")
    ages = {row["table_name"]: row["data_age_seconds"] for row in rows}
    for name in AN_HOUR_OLD:
        assert (ages[name], ages[f"of_{name}"]) == (3600, 3600), name
        assert project.ledger(f"of_{name}")[-1]["highwater_end"] == utc("03-10 11:00"), name
    assert project.query(in_zone + DAYS) == days


@pytest.fixture(scope="module")
def current(project, run):
    return project.current()


def test_future_rows_are_flagged(current):
    flagged = {name for name, row in current.items() if row["has_future_rows"]}
    names = {"future", "infinite", "today"}
    assert flagged == names | {f"of_{name}" for name in names}
    assert current["slightly_ahead"]["data_age_seconds"] == 0


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_time_warns_once_and_the_run_goes_on(project, run, current, name):
    (warning,) = [text for text in run.warnings if f"raw.{name} " in text]
    assert SETTINGS[name]["ingestion_time"] in warning
    assert current[name]["status"] == "unchecked"
    if name != "absent":
        assert len(project.ledger(f"of_{name}")) == 1
        assert current[f"of_{name}"]["status"] == "unchecked"


def test_an_epoch_number_is_told_which_expression_it_needs(run, engine):
    function = "from_unixtime" if engine == "trino" else "to_timestamp"
    assert any(f"_time to {function}(t)." in warning for warning in run.warnings)


def test_readable_values_beside_a_garbled_one_still_count(current):
    assert current["garbled"]["fresh_at"] == utc("03-10 11:00")


def test_dbts_own_freshness_settings_are_the_defaults(project, run):
    project.operation("observe", select="raw.by_field, by_filter, by_query,RAW.by_own_limit")
    current = project.current()
    names = ["by_field", "by_filter", "by_query", "by_own_limit"]
    assert [current[name]["status"] for name in names] == ["warn", "error", "error", "pass"]


def test_a_date_stands_for_the_end_of_its_day(project, run):
    names = ["today", "yesterday", "text_yesterday", "day_before"]
    project.operation("observe", select=names, now=utc("03-10 21:00"))
    current = project.current()
    assert [current[name]["status"] for name in names] == ["pass", "pass", "pass", "error"]
    ages = [current[name]["data_age_seconds"] / 3600 for name in names]
    assert ages == pytest.approx([0, 21, 21, 45])
