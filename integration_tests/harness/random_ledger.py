"""A simulated DAG with random limits, schedules and ledger rows, for the oracle to judge."""

from dataclasses import replace
from datetime import date, time, timedelta

from harness.files import model, select_from, sources
from harness.oracle import LONG_AGO, Limits, Note, Row, Schedule, Table
from harness.project import utc

# It spans the end of a month and the start of daylight saving in New York.
START, END = utc("02-25 00:00"), utc("03-11 00:00")
LIMIT_CHANGE = utc("03-04 07:07:07")
MOVED = "_moved"  # Ends a table's name from LIMIT_CHANGE on.
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def some_hours(generator, least, most):
    return timedelta(seconds=generator.randint(int(least * 3600), int(most * 3600)))


def random_limits(generator, kind):
    has_times = kind in ("observed", "table")
    chances = {
        "data_age": 0.6,
        "staleness": 0.15,
        "freshness": 0.3 if has_times else 0.03,
        "ingestion_delay": 0.3 if has_times else 0.03,
    }
    after = {
        (level, measure): some_hours(generator, *hours)
        for level, hours in (("warn", (3, 20)), ("error", (12, 40)))
        for measure, chance in chances.items()
        if generator.random() < chance
    }
    schedule = Schedule(
        weekdays=tuple(generator.sample(range(7), generator.randint(1, 5))),
        month_days=tuple(generator.sample([1, 5, -1], generator.randint(0, 2))),
        times=tuple(sorted(generator.sample([time(0), time(9), time(16, 30), time(23, 45)], 2))),
        zone=generator.choice(["UTC", "America/New_York", "Asia/Kolkata"]),
        max_age=some_hours(generator, 4, 24),
        grace=some_hours(generator, 0, 4),
        excepted=tuple(date(2026, 3, day) for day in generator.sample(range(1, 10), 2)),
    )
    return Limits(after, schedule if generator.random() < 0.35 else None)


def moments(generator):
    moment = START + some_hours(generator, 0, 30)
    while moment < END:
        yield moment
        moment += some_hours(generator, *generator.choice([(1, 12), (1, 12), (10, 60)]))


def event_before(generator, moment):
    return moment - some_hours(generator, 0, generator.choice([2, 2, 45]))


def observations(generator):
    is_append_only, previous = generator.random() < 0.5, None
    fresh_at = event_at = START - timedelta(hours=1) if generator.random() < 0.7 else None
    for moment in moments(generator):
        fate = generator.choice(["moved"] * 6 + ["stalled"] * 3 + ["empty", "unreadable"])
        if previous and fate == "moved":
            seconds = range(1, int((moment - previous).total_seconds()))
            for second in sorted(generator.sample(seconds, generator.randint(1, 3))):
                fresh_at = previous + timedelta(seconds=second)
                event_at = max(event_at or LONG_AGO, event_before(generator, fresh_at))
                seen = (False, None, is_append_only, previous, event_at, fresh_at)
                yield Row("arrival", fresh_at, fresh_at, *seen)
        problem = "it cannot be read" if fate == "unreadable" else None
        times = (None, None) if fate == "empty" else (event_at, fresh_at)
        is_empty = None if problem else fate == "empty"
        yield Row("observation", moment, fresh_at, is_empty, problem, False, previous, *times)
        previous = moment


def jobs(generator, kind):
    for moment in moments(generator):
        fresh_at = moment - some_hours(generator, 0, generator.choice([2, 30]))
        if kind == "loader":
            yield Row("report", moment, None if generator.random() < 0.1 else fresh_at)
        elif kind == "view":
            yield Row("build", moment, fresh_at, is_empty=None)
        else:
            yield Row(
                "build",
                moment,
                fresh_at,
                is_empty=generator.random() < 0.05,
                problem="a time column cannot be read" if generator.random() < 0.15 else None,
                event_at=event_before(generator, fresh_at) if generator.random() < 0.9 else None,
                ingested_at=fresh_at,
                is_unknown=generator.random() < 0.1,
            )


def random_propagate(generator):
    return generator.choice(["always"] * 4 + ["when_late", "never"])


def random_tables(generator, prefix):
    tables = []
    for number, kind in enumerate(
        ["observed"] * 3 + ["loader"] * 2 + ["table", "table", "view"] * 3
    ):
        is_source = kind in ("observed", "loader")
        table = Table(
            name=f"{prefix}{number:02}",
            kind=kind,
            parents=[] if is_source else generator.sample(tables, generator.randint(1, 3)),
            limits=[(START, random_limits(generator, kind))],
        )
        if kind != "view":
            table.propagate = [(START, random_propagate(generator))]
            if generator.random() < 0.3:
                table.propagate.append((LIMIT_CHANGE, random_propagate(generator)))
        if generator.random() < 0.4:
            table.limits.append((LIMIT_CHANGE, random_limits(generator, kind)))
        table.rows = list(observations(generator) if kind == "observed" else jobs(generator, kind))
        tables.append(table)
    return tables


def move_some(generator, tables):
    """Half of the stored models get a new name at LIMIT_CHANGE, and are built there at once."""
    stored = [each for each in tables if each.kind == "table"]
    for number, table in enumerate(generator.sample(stored, len(stored) // 2)):
        table.move = ("alias", "rename")[number % 2]
        last = [row for row in table.rows if row.at < LIMIT_CHANGE][-1]
        table.rows.insert(table.rows.index(last) + 1, replace(last, at=LIMIT_CHANGE))


def random_notes(generator, tables, plans):
    """A long note on a third of the tables, so that many overlap, for each plan of when it is
    written and withdrawn, whether it excuses, and when about it starts."""
    for number, (written_at, withdrawn_at, excuses, day) in enumerate(plans, 1):
        names = [table.name for table in generator.sample(tables, len(tables) // 3)]
        start = day + some_hours(generator, 0, 24)
        end = start + some_hours(generator, 72, 120)
        yield Note(number, names, start, end, excuses, written_at, withdrawn_at)


def as_settings(table, version):
    def typed(duration):
        return f"{duration.total_seconds():.0f}s"

    limits, settings = table.limits[version][1], {"propagate": table.propagate[version][1]}
    for (level, measure), duration in limits.after.items():
        settings.setdefault(f"{level}_after", {})[measure] = typed(duration)
    if schedule := limits.schedule:
        settings["schedule"] = {
            "days": [WEEKDAYS[day] for day in schedule.weekdays] + list(schedule.month_days),
            "at": [f"{at:%H:%M}" for at in schedule.times],
            "timezone": schedule.zone,
            "max_age": typed(schedule.max_age),
            "grace": typed(schedule.grace),
            "except": [str(day) for day in schedule.excepted],
        }
    return settings


def relation(table, is_later=False):
    name = table.name + MOVED if is_later and table.move else table.name
    return name if table.parents else f"raw.{name}"


def dbt_name(table, is_later):
    return relation(table, is_later and table.move == "rename")


def project_files(tables, version):
    """The dbt project, with each table's first (0) or last (-1) settings and names."""
    settings = {table.name: as_settings(table, version) for table in tables}
    declared = {table.name: settings[table.name] for table in tables if not table.parents}
    files, is_later = {"models/sources.yml": sources(**declared)}, version == -1
    for table in tables:
        its = settings[table.name]
        if is_later and table.move == "rename":
            files[f"models/{table.name}.sql"], its["previously"] = None, table.name
        if table.parents:
            query = select_from(*(dbt_name(parent, is_later) for parent in table.parents))
            files[f"models/{dbt_name(table, is_later)}.sql"] = model(
                query, table.kind, {"alias": relation(table, is_later)}, **its
            )
    return files
