"""A project of forty tables with a simulated history, in which many things are wrong at once."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, load, report_sql
from report.shop import TIMES, exposure, owned

NOW = utc("03-10 12:00")
ZONE = ZoneInfo("America/Los_Angeles")
FORMULA = '=HYPERLINK("x"), and more'
REASON = "<i>The vendor</i> is moving its servers"
FEED = {"ingestion_time": "ingested_at", "append_only": True}
DAILY = {**FEED, "error_after": "24h"}
WINDOWED = {"incremental_strategy": "insert_overwrite_window"}

# How many hours ago each feed last loaded. Until then it loaded twice a day.
LAST_LOADS = {"events": 4, "books": 36, "quiet": 72, "north": 48, "south": 96, "slow": 242}
# Each mart's parents, and how many hours ago it was last built if that has stopped.
MARTS = {
    "dead": (["raw.books"], 480),
    "after_dead": (["dead"], None),
    "of_books": (["raw.books"], None),
    "rebuilt": (["raw.quiet"], None),
    "both_sides": (["raw.north", "raw.south"], None),
    "stopped": (["raw.events"], 120),
    "after_stopped": (["stopped"], None),
    **{
        f"mart_{number:02}": ([("raw.events", "raw.north", "rebuilt")[number % 3]], None)
        for number in range(18)
    },
}


def ago(hours):
    return NOW - timedelta(hours=hours)


def _files():
    schedule = {"days": "mon-fri", "at": "06:00", "max_age": "12h", "timezone": "Europe/Paris"}
    in_window = select_from("raw.events") + " where {{ dbt_freshness.in_window() }}"
    files = {
        "models/sources.yml": sources(
            events={**DAILY, **TIMES, "partitions": {"column": "event_at"}},
            books=DAILY,
            quiet=FEED,
            north=DAILY,
            south=DAILY,
            slow={**FEED, "warn_after": "1d", "error_after": "10d"},
            weekly={**FEED, "error_after": "8d"},
            punctual={**FEED, "error_after": "30h"},
            scheduled={**FEED, "schedule": {**schedule, "grace": "1h", "except": ["12-24..12-26"]}},
            delayed={**TIMES, "error_after": {"ingestion_delay": "1h"}},
            tenants={**DAILY, "group_by": "tenant"},
        ),
        "models/by_event.sql": model(
            in_window,
            "incremental",
            config=WINDOWED,
            window={"column": "event_at", "lookback": "2d", "final_after": "2d"},
            partitions={"column": "event_at"},
            **TIMES,
        ),
        "models/by_arrival.sql": model(
            in_window,
            "incremental",
            config=WINDOWED,
            window={"column": "ingested_at", "lookback": "3d"},
            partitions={"column": "event_at"},
            **TIMES,
        ),
        "models/live.sql": model(select_from("stopped"), "view", error_after="24h"),
        "models/unbuilt.sql": model(select_from("raw.events"), error_after="24h"),
        "models/exposures.yml": {
            "exposures": [exposure("map", "both_sides"), exposure("calm", "mart_00")]
        },
    }
    for number, (name, (parents, _)) in enumerate(MARTS.items()):
        owner, tag = (
            ("sales", "ops", "growth", FORMULA)[number % 4],
            ("core", "core_eu")[number % 2],
        )
        files[f"models/{name}.sql"] = owned(select_from(*parents), owner, [tag], error_after="24h")
    return files


def _rows():
    """Each feed's (event time, ingestion time)."""
    times = {
        name: [ago(hours) for hours in range(last, 1000, 12)] for name, last in LAST_LOADS.items()
    }
    mornings = [(NOW - timedelta(days)).date() for days in range(1, 42)]
    times["punctual"] = [datetime.combine(day, time(6), ZONE) for day in mornings]
    times["punctual"].append(datetime.combine(mornings[9], time(9), ZONE))
    times["weekly"], times["scheduled"] = [ago(72)], [ago(30)]
    rows = {name: [(each, each) for each in its] for name, its in times.items()}
    rows["delayed"] = [(ago(8), ago(5))]
    # The first of these is inside the window of `by_event`, and the second is lost to it.
    rows["events"] += [(ago(30), ago(2)), (ago(240), ago(2))]
    return rows


def _fresh_at(name, built):
    """In hours ago, for a build that many hours ago."""
    if name.startswith("raw."):
        last = LAST_LOADS[name[4:]]
        return max(last, built + (last - built) % 12)
    parents, stopped = MARTS[name]
    return max(_fresh_at(parent, max(built, stopped or 0)) for parent in parents)


def _builds(project):
    """Twice a day, with an outage of its own for each mart. One mart has a year of history."""
    for number, (name, (_, stopped)) in enumerate(MARTS.items()):
        outage = range(520 + 12 * number, 560 + 12 * number)
        for hours in range(stopped or 12, 8760 if name == "mart_00" else 960, 12):
            if hours not in outage and hours != 4800:
                fresh_at = ago(_fresh_at(name, hours))
                yield report_sql(project, name, ago(hours), fresh_at=fresh_at, system="dbt")


def build_estate(new_project):
    def deliver(after, until):
        for name, rows in _rows().items():
            load(project, name, *(row for row in rows if ago(after) < row[1] <= ago(until)))

    project = new_project(_files(), vars={"dbt_freshness_reporting_timezone": ZONE.key})
    deliver(2000, 960)
    project.query("create table raw.tenants (tenant varchar, ingested_at timestamptz)")
    project.dbt("run", "--exclude", "unbuilt", now=ago(960))
    # A real run for each half day would take minutes, so their rows are written directly.
    project.query("".join(_builds(project)))

    deliver(960, 3)
    project.dbt("run", "--select", "by_event", now=ago(3))
    deliver(3, 0)
    project.query(
        f"insert into raw.tenants values ('acme', timestamptz '{ago(2)}'),"
        f" ('<b>bolt</b>', timestamptz '{ago(50)}')"
    )
    project.dbt("run", "--exclude", "unbuilt", "dead", "stopped", now=ago(1))
    project.operation("observe", now=ago(1))
    period = {"from": str(ago(30)), "until": str(ago(-30))}
    project.operation(
        "note", now=ago(1), select="raw.north", reason=REASON, excuse=True, author="ana", **period
    )
    let_time_pass(project, NOW)
    return project
