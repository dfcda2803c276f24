"""Two weeks of a team, on a fixed clock: every message, who got it, and the month's KPIs.

Two sources load each day at 06:00. The job runs at 07:00, and `alert` after it. Every limit is 30
hours, so a table is late from noon of the day after the last load that it has.
"""

import pytest

from companion.driver import command
from companion.receiver import Receiver
from harness.files import meta, model, select_from
from harness.project import utc
from harness.rows import let_time_pass, load


def owned(owner, **settings):
    return {"meta": {**meta(error_after="30h", **settings), "owner": owner}}


def mart(parent, owner, **settings):
    return model(select_from(parent), config=owned(owner, **settings))


SOURCES = [
    {"name": name, "config": owned("vendors", ingestion_time="ingested_at")}
    for name in ("orders", "stock")
]
FILES = {
    "models/sources.yml": {"sources": [{"name": "raw", "tables": SOURCES}]},
    "models/sales.sql": mart("raw.orders", "finance"),
    "models/shelves.sql": mart("raw.stock", "stores"),
    "models/legacy.sql": mart("raw.stock", "nobody"),
}
BROKEN = FILES["models/sales.sql"].replace("select *", "select no_such_column")
NOT_LOADED = {"orders": (2, 3), "stock": (8, 9)}
EDITS = {
    5: {"models/sales.sql": BROKEN},
    7: {"models/sales.sql": FILES["models/sales.sql"]},
    11: {
        "models/sales.sql": None,
        "models/revenue.sql": mart("raw.orders", "finance", previously="sales"),
    },
    14: {"models/legacy.sql": None},
}
JOB = ["run", "--select", "package:shop"]


@pytest.fixture(scope="module")
def fortnight(new_project):
    """The project on the evening of the 14th, and each message's time, recipient and first line."""
    project, heard = new_project(FILES), []
    prefix = project.fqn("any").removesuffix("analytics.any")
    with Receiver() as receiver:
        routes = [f"{owner}={receiver.url(owner)}" for owner in ("vendors", "finance", "stores")]
        channels = [f"--slack={route}" for route in [*routes, receiver.url("everyone")]]

        def alert(at):
            result = command(project, "alert", *channels)
            assert result.code == 0, result.err
            for message in receiver.take():
                headline = message["text"].splitlines()[0].replace(prefix, "")
                heard.append((at, message["channel"], headline))

        for day in range(1, 15):
            date = f"03-{day:02}"
            for source, days in NOT_LOADED.items():
                load(project, source, *([] if day in days else [f"{date} 06:00"]))
            project.write(EDITS.get(day, {}))
            job = ["run"] if day == 1 else [*JOB, "--exclude=legacy"] if day in (12, 13) else JOB
            outcome = project.dbt(*job, now=utc(f"{date} 07:00"), check=False)
            assert outcome.success == (day not in (5, 6)), outcome.log
            alert(f"{date} 07:00")
            if day == 7:
                window = ["--from=2026-03-08T00:00Z", "--until=2026-03-10T12:00Z", "--excuse"]
                reason = "--reason=The stock system moves house"
                noted = command(
                    project, "note", "raw.stock", *window, reason, now=utc("03-07 07:00")
                )
                assert noted.code == 0, noted.err
        let_time_pass(project, "03-14 19:00")
        alert("03-14 19:00")
    return project, heard


def test_each_thing_is_told_once_to_those_it_concerns(fortnight):
    assert fortnight[1] == [
        ("03-03 07:00", "vendors", "ERROR: raw.orders is 2d 1h old."),
        ("03-03 07:00", "finance", "ERROR: raw.orders is 2d 1h old."),
        ("03-04 07:00", "vendors", "RECOVERED: raw.orders is in order again."),
        ("03-04 07:00", "finance", "RECOVERED: raw.orders is in order again."),
        ("03-05 07:00", "finance", "FAILED: the build of analytics.sales."),
        ("03-06 07:00", "finance", "ESCALATED TO ERROR: the build of analytics.sales failed."),
        ("03-07 07:00", "finance", "RECOVERED: the failure of model.shop.sales is over."),
        ("03-13 07:00", "everyone", "ERROR: analytics.legacy is 2d 1h old."),
        ("03-14 07:00", "everyone", "CLOSED: analytics.legacy is no longer in the project."),
    ]


def hours(start, end):
    return (utc(end) - utc(start)).total_seconds() / 3600


def test_the_months_kpis(fortnight):
    project, end = fortnight[0], "03-14 19:00"
    # A source is back with its load, and a mart with its build. That last hour is the pipeline's,
    # so the note on the source does not excuse it.
    stall, window = hours("03-02 12:00", "03-04 06:00"), hours("03-08 12:00", "03-10 06:00")
    broken_job, neglect = hours("03-05 12:00", "03-07 07:00"), hours("03-12 12:00", "03-14 07:00")
    whole = hours("03-01 07:00", end)
    judged_late_and_excused = {
        "raw.orders": (whole, stall, 0),
        "raw.stock": (whole, window, window),
        "revenue": (whole, stall + 1 + broken_job, 0),
        "shelves": (whole, window + 1, window),
        "legacy": (hours("03-01 07:00", "03-14 07:00"), window + 1 + neglect, window),
    }
    found = {
        row["fqn"]: [float(row[name]) for name in ("kpi_percent", "raw_kpi_percent")]
        for row in project.view("monthly")
    }
    assert found == {
        project.fqn(name): pytest.approx(
            [100 * (judged - late) / (judged - excused), 100 * (judged - late) / judged], abs=0.01
        )
        for name, (judged, late, excused) in judged_late_and_excused.items()
    }


def test_the_renamed_marts_incidents_keep_their_causes(fortnight):
    project = fortnight[0]
    rows = project.view("incidents", f"fqn = '{project.fqn('revenue')}'")
    assert sorted((row["started_at"], row["cause"], row["failed_node"]) for row in rows) == [
        (utc("03-02 12:00"), "source", None),
        (utc("03-05 12:00"), "pipeline", "model.shop.sales"),
    ]
