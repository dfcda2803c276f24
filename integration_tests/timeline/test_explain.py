"""The hops of the DAG, `status TABLE`, and the macros that add times to a model."""

import pytest

from companion.driver import command
from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import load, report

MINUTE, HOUR = 60, 3600
TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}
COPIES = """
    select
        local_at, {{ dbt_freshness.utc_copy('local_at') }},
        {{ dbt_freshness.utc_copy('local_at', timezone='Asia/Tokyo', alias='if_tokyo') }},
        {{ dbt_freshness.utc_copy('times.as_text') }},
        {{ dbt_freshness.processing_time() }} as processed_at
    from (
        select timestamp '2026-03-09 07:00' as local_at, '2026-03-09T07:00+02:00' as as_text
    ) as times
"""


@pytest.fixture(scope="module")
def project(new_project):
    """`mart` read the 08:00 build of `staged`, which was built again at 11:00."""
    project = new_project(
        {
            "models/sources.yml": sources(
                orders={**TIMES, "partitions": True}, rates=TIMES, sent={}
            ),
            "models/staged.sql": model(select_from("raw.orders")),
            "models/between.sql": model(select_from("staged"), "view"),
            "models/mart.sql": model(select_from("between", "raw.rates"), error_after="5h"),
            "models/on_top.sql": model(select_from("mart"), "view"),
            "models/of_sent.sql": model(select_from("raw.sent")),
            "models/copies.sql": model(COPIES, timezone="America/New_York"),
        }
    )
    load(project, "orders", ("03-10 05:30", "03-10 06:00"))
    load(project, "rates", "03-10 07:00")
    load(project, "sent", "03-10 07:00")
    project.dbt("run", "--warn-error", now=utc("03-10 08:00"))
    report(project, "raw.sent", "03-10 09:00", fresh_at="03-10 08:15")
    project.dbt("run", "--select", "mart", "of_sent", now=utc("03-10 10:00"))
    load(project, "orders", "03-10 10:30")
    project.dbt("run", "--select", "staged", now=utc("03-10 11:00"))
    # Under a fixed clock a job takes no time.
    project.query("""
        update freshness.tbl_freshness set job_ended_at = job_ended_at + interval '20 minutes'
        where kind = 'build' and table_name in ('staged', 'mart')
            and job_started_at in ('2026-03-10 08:00+00', '2026-03-10 10:00+00')
    """)
    project.operation("observe")
    return project


def steps(project, table):
    result = command(project, "status", table, "--format", "json")
    return [(row["fqn"].split(".")[-1], row["step"], row["seconds"]) for row in result.rows]


def test_each_hop_has_its_wait_and_its_job(project):
    hops = project.view("hops", f"fqn = '{project.fqn('mart')}' order by parent_fqn")
    assert [(h["wait_seconds"], h["job_seconds"], h["is_oldest_parent"]) for h in hops] == [
        (100 * MINUTE, 20 * MINUTE, True),
        (80 * MINUTE, 20 * MINUTE, False),
    ]
    # Its build of 08:00 to 08:20 had already read the rates of 07:00.
    assert [(h["silent_seconds"], h["idle_seconds"]) for h in hops] == [
        (0, 100 * MINUTE),
        (100 * MINUTE, 100 * MINUTE),
    ]


@pytest.mark.not_on("trino", "freshness_hops has only each table's latest build")
def test_an_earlier_build_that_a_child_read_has_its_hop(project):
    builds = project.view("hops", f"fqn = '{project.fqn('staged')}' order by job_id")
    assert [(h["is_latest"], h["wait_seconds"]) for h in builds] == [
        (False, 2 * HOUR),
        (True, 30 * MINUTE),
    ]


def test_the_chain_follows_the_builds_that_were_read_and_adds_up(project, engine):
    chain = [
        ("orders", "load", 0),
        ("staged", "wait", 2 * HOUR),
        ("staged", "job", 20 * MINUTE),
        ("mart", "wait", 100 * MINUTE),
        ("mart", "job", 20 * MINUTE),
    ]
    if engine == "trino":  # It has no hop of the earlier build of `staged`.
        chain[:3] = [("staged", "load", 140 * MINUTE)]
    assert steps(project, "mart") == [*chain, ("mart", "idle", 100 * MINUTE)]
    assert steps(project, "on_top") == [*chain, ("mart", "idle", 100 * MINUTE)]
    assert project.current()["mart"]["data_age_seconds"] == 6 * HOUR


def test_a_loaders_own_time_is_a_step(project):
    assert steps(project, "of_sent")[:2] == [
        ("sent", "load", 45 * MINUTE),
        ("of_sent", "wait", HOUR),
    ]
    assert steps(project, "raw.rates") == [("rates", "silent", 5 * HOUR)]


@pytest.mark.smoke
def test_a_person_is_told_the_verdict_the_chain_and_the_stages(project):
    result = command(project, "status", "mart")
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert (result.code, lines[0]) == (1, "analytics.mart: error, data age 6h.")
    assert "2026-03-10 08:20:00Z analytics.mart waited for its job to start 1h 40m 28%" in lines
    stages = command(project, "status", "staged").out.splitlines()[-1]
    assert stages.split() == ["raw.orders", "2026-03-10", "15m"]
    unknown = command(project, "status", "nothing")
    assert unknown.code == 2 and "No table is called 'nothing'" in unknown.err


def test_a_utc_copy_and_a_processing_time(project):
    (row,) = project.query("select * from analytics.copies")
    assert row == {
        "local_at": utc("03-09 07:00").replace(tzinfo=None),
        "local_at_utc": utc("03-09 11:00"),
        "if_tokyo": utc("03-08 22:00"),
        "as_text_utc": utc("03-09 05:00"),
        "processed_at": utc("03-10 08:00"),
    }
