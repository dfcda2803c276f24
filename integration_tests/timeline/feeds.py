"""Simulated feeds: the times at which a source is loaded."""

import random
from dataclasses import dataclass
from datetime import timedelta

from harness.project import utc

START = utc("2025-09-01 00:00")  # A Monday.
MINUTE, HOUR, DAY, WEEK = (timedelta(minutes=count) for count in (1, 60, 1440, 10080))


@dataclass
class Feed:
    gap: timedelta
    offset: timedelta  # Of the first load from START.
    jitter: timedelta  # The standard deviation of a load around its due time.
    weekdays_only: bool = False

    def loads(self, seed, weeks):
        chance = random.Random(seed)
        due = (START + self.offset + n * self.gap for n in range(weeks * WEEK // self.gap))
        kept = [moment for moment in due if not self.weekdays_only or moment.weekday() < 5]
        return sorted(
            (moment + chance.gauss(0, 1) * self.jitter).replace(microsecond=0) for moment in kept
        )


FEEDS = {
    "stream": Feed(3 * MINUTE, MINUTE, MINUTE / 3),
    "hourly": Feed(HOUR, 20 * MINUTE, 5 * MINUTE),
    "weekdays": Feed(DAY, 6 * HOUR, 30 * MINUTE, weekdays_only=True),
    "weekday_hours": Feed(HOUR, 20 * MINUTE, 5 * MINUTE, weekdays_only=True),
    "weekly": Feed(WEEK, 3 * DAY + 10 * HOUR, 4 * HOUR),
}


def store(project, table, loads):
    """Add a row to `raw.<table> (ingested_at)` for each load."""
    _store(project, table, ["ingested_at"], zip(loads))


def store_events(project, table, events):
    """Add a row to `raw.<table> (event_at, ingested_at)` for each pair of times."""
    _store(project, table, ["event_at", "ingested_at"], events)


def _store(project, table, names, rows):
    """The times travel as one text of whole seconds, which is far quicker to parse than VALUES."""
    text = ",".join(" ".join(str(int(moment.timestamp())) for moment in row) for row in rows)
    read = "cast(to_timestamp(cast(split_part(line, ' ', {}) as bigint)) as timestamptz)"
    project.query(f"""
        create schema if not exists raw;
        create table if not exists raw.{table} ({", ".join(f"{n} timestamptz" for n in names)});
        insert into raw.{table}
        select {", ".join(read.format(number + 1) for number in range(len(names)))}
        from unnest(string_to_array('{text}', ',')) as given (line)
    """)


def numbers(first, last):
    """A relation with a row for each whole number `n`, in SQL that every engine takes."""
    text = ",".join(map(str, range(first, last + 1)))
    return f"""(
        select cast(digits as integer) as n from unnest(string_to_array('{text}', ',')) t (digits)
    )"""


def checks(**tests):
    """The `data_tests` of a table, from each test's name and `(generic test, arguments)`."""
    return [
        {f"dbt_freshness.{test}": {"name": name, "arguments": arguments}}
        for name, (test, arguments) in tests.items()
    ]
