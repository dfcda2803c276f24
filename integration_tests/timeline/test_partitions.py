"""freshness_partitions against the same measures worked out in Python, and how it is filled."""

import json
import os
import random
import statistics
from collections import defaultdict
from datetime import date, datetime, time, timedelta, timezone
from itertools import pairwise
from unittest import mock
from zoneinfo import ZoneInfo

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, load
from timeline.feeds import numbers, store_events

HOUR = 3600
ZONE = ZoneInfo("America/New_York")  # Its clocks go forward on 03-08.
ROLES = ("event", "delivery", "ingestion", "processing")
TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
# Each column type: its SQL name, how an instant is written in it, and what that value stands for.
TYPES = {
    "zoned": ("timestamptz", str, lambda moment: moment),
    "zoneless": ("timestamp", lambda moment: f"{moment.astimezone(ZONE):%F %T}", lambda m: m),
    "iso_text": ("text", lambda moment: moment.astimezone(ZONE).isoformat(), lambda m: m),
    "dated": (
        "date",
        lambda moment: f"{moment.astimezone(ZONE):%F}",
        lambda moment: datetime.combine(moment.astimezone(ZONE).date(), time.max, ZONE),
    ),
    "epoch": ("bigint", lambda moment: int(moment.timestamp()), lambda moment: moment),
}


def simulated_records():
    chance, records = random.Random(5), []
    for _ in range(400):
        moment, record = utc("03-03 06:00") + timedelta(seconds=chance.randrange(150 * HOUR)), {}
        for role in ROLES:
            record[role] = None if role != "event" and chance.random() < 0.05 else moment
            moment += timedelta(seconds=min(int(chance.expovariate(1 / 7200)) - 300, 7 * HOUR))
        records.append({**record, "a": chance.choice([1, 2, None]), "b": chance.choice([1, None])})
    return records


RECORDS = simulated_records()

# More rows in a day than Trino sorts. Their lateness, in even seconds, has a median of 12,009, a
# 95th percentile of 22,817.1 and a 99th of 23,777.82.
CROWDED = [(utc("03-09"), utc("03-09") + timedelta(seconds=2 * n)) for n in range(12010)]
CROWDED_LIMITS = {
    "warn_after": {"lateness_p50": "12009s", "lateness_p95": "22817s", "lateness_p99": "23778s"},
    "error_after": {"lateness_p50": "1d", "lateness_p95": "22818s"},
}


def expected_measures(records, meaning):
    def seconds(role):
        return [record[role] and meaning(record[role]).timestamp() for record in records]

    def lags(start, end):
        pairs = zip(seconds(start), seconds(end), strict=True)
        return [max(0, later - earlier) for earlier, later in pairs if earlier and later]

    lateness, events = lags("event", "ingestion"), sorted(seconds("event"))
    cuts = statistics.quantiles(lateness, n=100, method="inclusive")
    nulls = {name: 100 * statistics.mean(r[name] is None for r in records) for name in "ab"}
    gaps = [later - earlier for earlier, later in pairwise(events)]
    return nulls, {
        "row_count": len(records),
        "ingestion_delay_seconds": max(0, max(filter(None, seconds("ingestion"))) - events[-1]),
        "reload_lag_seconds": max(lateness),
        "late_percent": 100 * statistics.mean(lag > 4 * HOUR for lag in lateness),
        **{f"lateness_p{rank}_seconds": cuts[rank - 1] for rank in (50, 95, 99)},
        "producer_buffering_seconds": statistics.mean(lags("event", "delivery")),
        "write_lag_seconds": statistics.mean(lags("delivery", "ingestion")),
        "read_lag_seconds": statistics.mean(lags("ingestion", "processing")),
        "end_to_end_seconds": statistics.mean(lateness),
        "mean_gap_seconds": statistics.mean(gaps),
        "null_percent": max(nulls.values()),
    }


def typed_source(name, engine):
    from_epoch = "from_unixtime" if engine == "trino" else "to_timestamp"
    column = from_epoch + "({}_at)" if name == "epoch" else "{}_at"
    return {
        **{f"{role}_time": column.format(role) for role in ROLES},
        "timezone": str(ZONE),
        "late_after": "4h",
        "partitions": {"not_null": ["a", "b"]},
    }


def store_records(project, name):
    sql_type, write, _ = TYPES[name]
    rows = ", ".join(
        str((*(r[role] and write(r[role]) for role in ROLES), r["a"], r["b"])) for r in RECORDS
    )
    columns = ", ".join(f"{role}_at {sql_type}" for role in ROLES)
    project.query(f"""
        create table raw.{name} ({columns}, a integer, b integer);
        insert into raw.{name} values {rows.replace("None", "null")}
    """)


def daily(first, last, at="10:00"):
    return [f"03-{day:02} {at}" for day in range(first, last + 1)]


@pytest.fixture(scope="module")
def project(new_project, engine):
    by_day = {**TIMES, "partitions": True}
    limits = {
        "warn_after": {"row_count": 2, "reload_lag": "1h"},
        "error_after": {"reload_lag_seconds": "2h"},
    }
    declared = {
        **{name: typed_source(name, engine) for name in TYPES},
        "monthly": {**TIMES, "partitions": {"grain": "Month"}},
        "holes": by_day,
        "sparse": {**TIMES, "partitions": {"error_after": {"row_count": 0}}},
        "stopped": by_day,
        "placeholders": by_day,
        "weekdays": {**by_day, "schedule": {"days": "mon-fri", "at": "12:00", "max_age": "6h"}},
        "limited": {**TIMES, "partitions": limits},
        "untimed": {**TIMES, "partitions": {"error_after": {"reload_lag": "1h"}}},
        "crowded": {**TIMES, "partitions": CROWDED_LIMITS},
        "growing": by_day,
        "years": {
            "partitions": {
                "column": "day",
                "not_null": ["id", "price"],
                "error_after": {"null_percent": "5%"},
            }
        },
        "events": TIMES,
    }
    window = {"column": "event_at", "lookback": "1d", "final_after": "1d"}
    project = new_project(
        {
            "models/sources.yml": sources(**declared),
            "models/reader.sql": model(select_from(*(f"raw.{name}" for name in declared))),
            "models/copy.sql": model(select_from("raw.holes"), **by_day),
            "models/plain.sql": model(select_from("raw.events")),
            "models/windowed.sql": model(
                select_from("raw.events") + " where {{ dbt_freshness.in_window() }}",
                "incremental",
                {"incremental_strategy": "insert_overwrite_window"},
                **TIMES,
                window=window,
                partitions={"error_after": {"missed_rows": 0}},
            ),
            "models/tests.yml": {
                "models": [{"name": "windowed", "data_tests": ["dbt_freshness.no_missed_rows"]}]
            },
        }
    )
    load(project, "monthly", ("03-01 10:00", "03-05 10:00"), ("03-09 10:00", "03-09 11:00"))
    for name in ("holes", "sparse"):
        load(project, name, *daily(5, 6), *daily(8, 9))
    load(project, "stopped", "02-01 10:00")
    load(project, "placeholders", "03-09 10:00", ("03-09 10:00", "2099-01-01"), (None, "03-09"))
    never = "9999-12-31 00:00+00" if engine == "trino" else "infinity"
    project.query(f"""
        insert into raw.placeholders
        values ('{never}', '2026-03-09 11:00+00'), ('2026-03-09 11:00+00', '{never}')
    """)
    load(project, "weekdays", *daily(2, 4), "03-06 10:00", "03-09 10:00")
    load(project, "limited", *daily(6, 10), ("03-06 09:00", "03-06 10:00"))
    load(project, "limited", ("03-07 08:30", "03-07 10:00"), ("03-08 07:00", "03-08 10:00"))
    load(project, "untimed", ("03-09 10:00", None), "03-10 10:00")
    load(project, "growing", "01-05 10:00", "01-06 10:00", *daily(1, 10))
    load(project, "events", "02-01 10:00", *daily(3, 10))
    project.query(f"""
        create table raw.years as
        select
            cast(date '2021-03-10' + days.n * interval '1 day' as date) as day,
            ids.n as id,
            case when days.n <> 800 or ids.n = 0 then 1 end as price
        from {numbers(0, 1826)} as days, {numbers(0, 9)} as ids
    """)
    store_events(project, "crowded", CROWDED)
    for name in TYPES:
        store_records(project, name)
    project.dbt("run", "--warn-error")
    return project


def partitions(project, table):
    rows = project.view("partitions", f"fqn = '{project.fqn(table)}' order by partition_start")
    return {f"{row['partition_date']:%m-%d}": row for row in rows}


def statuses(project, table):
    return {day: row["status"] for day, row in partitions(project, table).items()}


@pytest.mark.parametrize("name", TYPES)
def test_every_measure_agrees_with_python(project, name):
    by_day = defaultdict(list)
    for record in RECORDS:
        by_day[f"{record['event'].astimezone(ZONE):%m-%d}"].append(record)
    found = partitions(project, f"raw.{name}")
    assert found.keys() == by_day.keys()
    for day, row in found.items():
        nulls, expected = expected_measures(by_day[day], TYPES[name][2])
        assert {measure: row[measure] for measure in expected} == pytest.approx(expected, abs=1e-4)
        assert json.loads(row["null_percents"]) == pytest.approx(nulls)
        assert nulls[row["null_column"]] == max(nulls.values())
        start = datetime.combine(row["partition_date"], time.min, ZONE)
        assert row["partition_start"] == start.astimezone(timezone.utc)


def test_reload_lag_shows_the_late_row_that_ingestion_delay_hides(project):
    (row,) = partitions(project, "raw.monthly").values()
    assert (row["ingestion_delay_seconds"], row["reload_lag_seconds"]) == (HOUR, 96 * HOUR)
    assert (row["partition_date"], row["status"]) == (date(2026, 3, 1), "no_limit")


@pytest.mark.parametrize(
    ("table", "missing"),
    [
        ("raw.holes", ["03-07"]),
        ("copy", ["03-07"]),
        ("raw.sparse", []),
        ("raw.weekdays", ["03-05"]),
        ("raw.stopped", ["03-03", "03-04", "03-05", "03-06", "03-07", "03-08"]),
    ],
)
def test_a_partition_that_should_exist_is_shown(project, table, missing):
    found = statuses(project, table)
    assert [day for day in found if found[day] == "missing"] == missing


def test_future_and_missing_times_distort_nothing(project):
    (row,) = partitions(project, "raw.placeholders").values()
    assert (row["row_count"], row["reload_lag_seconds"], row["end_to_end_seconds"]) == (3, 0, 0)


def test_limits_give_the_status_and_the_months_share(project):
    found = partitions(project, "raw.limited").values()
    assert [(row["status"], row["failed_checks"]) for row in found] == [
        ("pass", None),  # Its reload lag equals the limit.
        ("warn", "reload_lag_seconds"),
        ("error", "reload_lag_seconds"),
        ("warn", "row_count"),
        ("pass", None),  # Today may still get its second row.
    ]
    let_time_pass(project, "03-10 13:00")
    shares = {row["fqn"]: row["partitions_passed_percent"] for row in project.view("monthly")}
    assert shares[project.fqn("raw.limited")] == shares[project.fqn("raw.holes")] == 80
    assert shares[project.fqn("plain")] is None


def test_a_limit_on_a_measure_with_no_value_is_unchecked(project):
    assert statuses(project, "raw.untimed") == {"03-09": "unchecked", "03-10": "pass"}


def test_a_limit_on_a_percentile_is_exact_however_many_rows_there_are(project):
    (row,) = partitions(project, "raw.crowded").values()
    assert (row["status"], row["failed_checks"]) == ("warn", "lateness_p95_seconds")
    assert row["lateness_p95_seconds"] == pytest.approx(22817.1, rel=0.01)


def test_one_bad_day_in_five_years_fails_its_partition(project):
    project.operation("measure_partitions", select="raw.years", start="2021-01-01")
    rows = project.view("partitions", "table_name = 'years'")
    (bad,) = [row for row in rows if row["status"] != "pass"]
    assert len(rows) == 1827
    assert bad["partition_date"] == date(2021, 3, 10) + timedelta(days=800)
    assert (bad["status"], bad["null_column"], bad["null_percent"]) == ("error", "price", 90)


def test_a_run_without_partitions_does_not_look_for_them(project):
    statements = project.dbt("run", "--select", "plain").statements
    # The one look at the state with which every run starts.
    assert sum("freshness_state_partition" in statement for statement in statements) <= 2
    assert not [statement for statement in statements if "as label" in statement]


def test_later_runs_measure_only_what_may_have_changed(project):
    assert list(partitions(project, "raw.growing")) == [day[:5] for day in daily(3, 10)]
    load(project, "growing", ("01-05 11:00", "03-11 09:00"), *daily(11, 25))
    load(project, "events", ("02-01 11:00", "03-11 09:00"), *daily(11, 25))
    later = utc("03-25 12:00")
    outcome = project.dbt("run", "--select", "reader", "windowed", now=later)

    found = partitions(project, "raw.growing")
    measured = [day for day, row in found.items() if row["measured_at"] == later]
    assert measured == ["01-05", *(day[:5] for day in daily(9, 25))]
    assert found["01-05"]["row_count"] == 2
    assert {row["measured_at"] for row in partitions(project, "copy").values()} == {
        utc("03-10 12:00")
    }
    stores = [sql for sql in outcome.statements if "is_over" in sql and '"growing"' in sql]
    assert [sql.count('"raw"."growing"') for sql in stores] == [1]

    missed = {
        day: row for day, row in partitions(project, "windowed").items() if row["missed_rows"]
    }
    assert [(day, row["missed_rows"], row["status"]) for day, row in missed.items()] == [
        ("02-01", 1, "error")
    ]


def test_a_range_is_measured_alone_and_leaves_touched_partitions_for_the_next_run(project):
    load(project, "growing", ("01-06 11:00", "03-25 13:00"), ("02-02 11:00", "03-25 18:00"))
    later = utc("03-25 19:00")
    project.operation(
        "measure_partitions", now=later, select=["growing"], start="2026-02-02", end="2026-02-03"
    )
    found = partitions(project, "raw.growing")
    assert [day for day, row in found.items() if row["measured_at"] == later] == ["02-02", "02-03"]
    project.operation("measure_partitions", now=later, select="growing")
    assert partitions(project, "raw.growing")["01-06"]["row_count"] == 2


def test_a_new_grain_replaces_the_old_and_a_broken_table_only_warns(project):
    copy = select_from("raw.holes")
    project.write(
        {
            "models/copy.sql": model(copy, **TIMES, partitions={"grain": "month"}),
            "models/plain.sql": model(copy, **TIMES, partitions={"not_null": "absent"}),
        }
    )
    outcome = project.dbt("run", "--select", "copy", "plain", now=utc("03-26 12:00"))
    assert statuses(project, "copy") == {"03-01": "no_limit"}
    (warning,) = outcome.warnings
    assert "partitions of" in warning and "absent" in warning


@pytest.mark.only("postgres", "trino")
def test_two_runs_at_once_store_each_partition_once(project):
    arguments = ["dbt_freshness.measure_partitions", "--args", "{select: 'holes, sparse'}"]
    runs = [project.start_dbt("run-operation", *arguments, now=utc("04-10 12:00")) for _ in "ab"]
    for run in runs:
        log, _ = run.communicate()
        assert run.returncode == 0, log
    rows = project.view("partitions", "table_name = 'holes' order by partition_date")
    days = [date(2026, 3, 5) + timedelta(days=number) for number in range(35)]
    assert [row["partition_date"] for row in rows] == days


@pytest.mark.only("trino")
def test_a_run_that_is_killed_before_its_last_statement_is_made_up_for(project):
    stops = """
        {% macro trino___try_statements(statements, commit) %}
            {% set stops = env_var("KILLED", "") and "partition_marks" in statements %}
            {% set done = statements[:statements.rfind("merge into")] if stops else statements %}
            {{ return(dbt_freshness.trino___try_statements(done, commit) or (stops and "killed")) }}
        {% endmacro %}
    """
    project.write({"macros/stops.sql": stops})
    project.configure(
        dispatch=[{"macro_namespace": "dbt_freshness", "search_order": ["shop", "dbt_freshness"]}]
    )
    load(project, "growing", ("01-05 12:00", "04-01 09:00"), "04-10 10:00")
    measure = {"now": utc("04-10 12:00"), "select": "growing"}
    with mock.patch.dict(os.environ, KILLED="yes"):
        assert "killed" in project.operation("measure_partitions", check=False, **measure).log
    project.operation("measure_partitions", **measure)
    rows = project.view("partitions", "table_name = 'growing' and month(partition_date) = 1")
    assert sorted(row["row_count"] for row in rows) == [2, 3]


@pytest.mark.only("duckdb")
def test_a_range_that_runs_backwards_is_refused(project):
    outcome = project.operation(
        "measure_partitions", check=False, start="2026-03-02", end="2026-03-01"
    )
    assert not outcome.success and "the earlier one first" in outcome.log
