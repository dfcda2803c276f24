"""Seeded arrival histories. After every run each model is compared with plain Python.

LATE_DATA_SEEDS=20 tries twenty seeds in place of one.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from harness.project import utc
from late_data.feeds import TIMES, copy_of, source, touched, touched_copy_of, values, windowed

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# The clocks change in New York and Havana at the first and last, and in Berlin at the others.
# They are in the past, because time zone databases disagree about the future.
CLOCK_CHANGES = [
    utc(f"2025-{moment}") for moment in ("03-09 07:00", "03-30 01:00", "10-26 01:00", "11-02 05:30")
]
ZONES = ["UTC", "America/New_York", "Europe/Berlin", "Asia/Kathmandu", "America/Havana"]
CONNECTION_ZONES = ["UTC", "Asia/Tokyo", "America/Los_Angeles", "Asia/Kolkata"]
COLUMN_TYPES = ["timestamptz", "timestamptz", "timestamp", "date", "text"]


@dataclass
class Feed:
    name: str
    column_type: str
    zone: str
    grain: str
    lookback_hours: int
    unique_key: str | None
    rows: list = field(default_factory=list)
    within_lookback: set = field(default_factory=set)

    def meta(self):
        return {**TIMES, "freshness_timezone": self.zone}

    def models(self):
        window = {"grain": self.grain, "lookback": f"{self.lookback_hours}h"}
        partitioning = "truncate(event_at, 4)" if self.column_type == "text" else "year(event_at)"
        options = {"meta": self.meta(), "unique_key": self.unique_key, "partitioning": partitioning}
        by_event = {**window, "column": "event_at", "final_after": window["lookback"]}
        models = {
            "ingestion": copy_of(self.name, window=window, **options),
            "touched": touched_copy_of(self.name, window=window, **options),
            "lookback": copy_of(self.name, window=by_event, **options),
        }
        if self.column_type != "text":
            local = f" at time zone '{self.zone}'" if self.column_type == "timestamptz" else ""
            models["totals"] = windowed(
                f"""select
                    date_trunc('{self.grain}', cast(event_at{local} as timestamp)) as period,
                    max(ingested_at) as ingested_at, count(*) as events, sum(amount) as amount
                from {source(self.name)} where {touched(self.name)} group by 1""",
                meta={**self.meta(), "freshness_event_time": "period"},
                window=window,
            )
        return {f"models/{self.name}_{pattern}.sql": sql for pattern, sql in models.items()}

    def stored_form(self, moment):
        if moment is None:
            return None
        local = moment.astimezone(ZoneInfo(self.zone))
        return {
            "timestamptz": moment,
            "timestamp": local.replace(tzinfo=None, fold=0),
            "date": local.date(),
            "text": local.isoformat(),
        }[self.column_type]

    def period(self, value):
        if value is None:
            return None
        if self.column_type == "timestamptz":
            value = value.astimezone(ZoneInfo(self.zone))
        hour = getattr(value, "hour", 0) if self.grain == "hour" else 0
        return datetime(value.year, value.month, 1 if self.grain == "month" else value.day, hour)

    def arrive(self, dice, last_run, now):
        """Nothing, a few rows or a burst. Ingestion times commit out of order, within reason."""
        reach = last_run - (self.lookback_hours - 1) * HOUR
        arrived = []
        for _ in range(dice.choice([0, 1, 4, 12, 150])):
            arrival = between(dice, dice.choice([reach, last_run, last_run]), now)
            event = dice.choice(
                [
                    arrival,
                    between(dice, arrival - 3 * DAY, arrival),
                    between(dice, arrival - 365 * DAY, arrival),
                    dice.choice(CLOCK_CHANGES) + dice.randint(-6, 6) * HOUR / 4,
                ]
            )
            event, ingested = (sometimes_wrong(dice, moment, now) for moment in (event, arrival))
            id = len(self.rows) + len(arrived)
            arrived.append(
                (id, self.stored_form(event), self.stored_form(ingested), dice.randint(1, 99))
            )
            if event is None or event >= reach:
                self.within_lookback.add(id)
        self.rows += arrived
        return arrived


def between(dice, first, last):
    return first + timedelta(seconds=dice.randint(0, int((last - first).total_seconds())))


def sometimes_wrong(dice, moment, now):
    """Missing, or in a future that a later run may overtake."""
    soon, never = now + dice.randint(1, 200) * DAY, datetime(2099, 1, 1, tzinfo=timezone.utc)
    return dice.choices([moment, None, soon, never], weights=[85, 5, 7, 3])[0]


def run_times(dice):
    """Runs around each change of the clocks, long pauses between them, and one run repeated."""
    times = [change + dice.randint(-90, 90) * HOUR / 60 for change in CLOCK_CHANGES]
    times += [moment + dice.choice([HOUR, 7 * HOUR, 3 * DAY]) for moment in dice.sample(times, 1)]
    return sorted([*times, dice.choice(times)])


def new_feeds(dice):
    return [
        Feed(f"feed{number}", column_type, zone, grain, dice.choice([1, 6, 48]), key)
        for number, (column_type, zone, grain, key) in enumerate(
            zip(
                COLUMN_TYPES,
                dice.sample(ZONES, 5),
                dice.sample(["hour", "hour", "day", "day", "month"], 5),
                dice.sample([None, None, None, "id", "id"], 5),
                strict=True,
            )
        )
    ]


def connect_in(project, zone):
    if project.warehouse.engine == "duckdb":
        project.set_profile(settings={"TimeZone": zone})
    elif project.warehouse.engine == "trino":
        project.set_profile(timezone=zone)
    else:
        project.query(f"alter database {project.warehouse.database} set timezone = '{zone}'")


def check(project, feed, outcome):
    def stored(pattern, columns="id, event_at, ingested_at, amount"):
        rows = project.query(f"select {columns} from analytics.{feed.name}_{pattern}")
        return Counter(tuple(row.values()) for row in rows)

    everything = Counter(feed.rows)
    assert stored("ingestion") == everything
    assert stored("touched") == everything

    loaded = stored("lookback")
    assert not loaded - everything
    assert feed.within_lookback <= {row[0] for row in loaded}
    assert loaded.total() + outcome.nodes[f"{feed.name}_missed"].failures == len(feed.rows)

    if feed.column_type != "text":
        totals = {}
        for _, event, _, amount in feed.rows:
            events, total = totals.get(feed.period(event), (0, 0))
            totals[feed.period(event)] = (events + 1, total + amount)
        expected = Counter((period, *total) for period, total in totals.items())
        assert stored("totals", "period, events, amount") == expected


@pytest.mark.parametrize("seed", range(int(os.environ.get("LATE_DATA_SEEDS", 1))))
def test_no_row_is_lost_or_doubled(new_project, seed):
    dice = random.Random(seed)
    feeds = new_feeds(dice)
    files = {name: sql for feed in feeds for name, sql in feed.models().items()}
    tables = [{"name": feed.name, "config": {"meta": feed.meta()}} for feed in feeds]
    files["models/feeds.yml"] = {
        "sources": [{"name": "raw", "tables": tables}],
        "models": [
            {
                "name": f"{feed.name}_lookback",
                "data_tests": [
                    {
                        "dbt_freshness.no_missed_rows": {
                            "name": f"{feed.name}_missed",
                            "config": {"severity": "warn"},
                        }
                    }
                ],
            }
            for feed in feeds
        ],
    }
    project = new_project(files)
    project.query("create schema raw")
    for feed in feeds:
        times = f"event_at {feed.column_type}, ingested_at {feed.column_type}"
        project.query(f"create table raw.{feed.name} (id integer, {times}, amount integer)")

    last_run, ever_missed = utc("2025-03-01"), False
    for now in run_times(dice):
        for feed in feeds:
            if arrived := feed.arrive(dice, last_run, now):
                project.query(f"insert into raw.{feed.name} values {values(arrived)}")
        connect_in(project, dice.choice(CONNECTION_ZONES))
        outcome = project.dbt("build", "--select", "package:shop", now=now)
        assert not [warning for warning in outcome.warnings if "did not load" in warning]
        for feed in feeds:
            check(project, feed, outcome)
            ever_missed |= outcome.nodes[f"{feed.name}_missed"].failures > 0
        last_run = now
    assert ever_missed
