"""What `alert` says as the cause changes. The tests follow one project through three days."""

import pytest

from companion.driver import command
from companion.receiver import Handler, Receiver
from harness.files import meta, model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, load

DAILY = [f"daily_{number}" for number in range(4)]
TIMES = {"ingestion_time": "ingested_at"}


def owned(sql, owner, **settings):
    return model(sql, config={"meta": {**meta(**settings), "owner": owner}})


MART = owned(select_from("raw.feed"), "finance", error_after="6h")
FILES = {
    "models/sources.yml": sources(
        feed={**TIMES, "error_after": "6h"}, batch={**TIMES, "error_after": "26h"}
    ),
    "models/mart.sql": MART,
    "models/board.sql": model(select_from("mart"), error_after="12h"),
    "models/spine.sql": model("select 1 as day", error_after="1d"),
    "models/refunds.sql": model("select 1 as id", error_after="30d"),
    **{
        f"models/{name}.sql": model(select_from("raw.batch"), error_after=f"{25 + number}h")
        for number, name in enumerate(DAILY)
    },
}


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as server:
        yield server


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(FILES)
    load(project, "feed", "03-10 06:00")
    load(project, "batch", "03-10 06:00")
    project.dbt("run", now=utc("03-10 06:00"))
    return project


@pytest.fixture
def alert(project, receiver):
    """Each message's channel, event and lines, with the names of tables cut short."""

    def run():
        routes = [f"finance={receiver.url('finance')}", receiver.url("rest")]
        result = command(project, "alert", *(f"--webhook={route}" for route in routes))
        assert result.code == 0, result.err
        run.bodies = receiver.take()
        prefix = project.fqn("any").removesuffix("analytics.any")
        return [
            (each["channel"], each["event"], each["text"].replace(prefix, "").splitlines())
            for each in run.bodies
        ]

    return run


def test_a_job_that_breaks_after_a_sources_outage_is_told_to_its_owner(project, alert):
    project.dbt("run", "--select", "mart", now=utc("03-10 13:00"))
    stall = [
        "ERROR: raw.feed is 7h old.",
        "Late since 2026-03-10 12:00 UTC. Its data age is 7h, and the limit is 6h.",
        "The data had not landed when it was observed at 2026-03-10 13:00 UTC.",
        "To do: ask its publisher or its loader.",
        "2 tables affected: analytics.mart, raw.feed",
    ]
    assert alert() == [("finance", "opened", stall), ("rest", "opened", stall)]

    load(project, "feed", "03-10 14:00")
    project.write({"models/mart.sql": MART.replace("select *", "select no_such_column")})
    project.dbt("run", "--select", "mart+", now=utc("03-10 14:00"), check=False)
    invocation = project.ledger("raw.feed")[-1]["invocation_id"]
    failure = [
        "FAILED: the build of analytics.mart.",
        "Failing since 2026-03-10 14:00 UTC.",
        f"To do: read dbt's log of the invocation {invocation}, mend it, and run the job again.",
        "Not built: analytics.board, analytics.mart",
        "Late already: analytics.mart",
        "Will be late: analytics.board at 2026-03-10 18:00 UTC",
        "2 tables affected: analytics.board, analytics.mart",
        "Owner: finance",
    ]
    recovery = [
        "RECOVERED: raw.feed is in order again.",
        "Still not in order: analytics.mart (error)",
    ]
    assert alert() == [
        ("finance", "opened", failure),
        ("finance", "recovered", recovery),
        ("rest", "recovered", recovery),
    ]
    body = alert.bodies[0]
    assert (body["cause"], body["failed_nodes"]) == ("pipeline", ["model.shop.mart"])
    assert body["late_at"][project.fqn("board")] == "2026-03-10T18:00:00+00:00"
    assert "no_such_column" not in str(body)


def test_a_deleted_models_end_is_no_recovery(project, alert):
    project.write({"models/mart.sql": None, "models/board.sql": None})
    project.write({"models/sources.yml": sources(batch={**TIMES, "error_after": "26h"})})
    project.write({"models/refunds.sql": model("select 1 as id where false", error_after="30d")})
    project.dbt("run", "--exclude", "spine", now=utc("03-10 15:00"))
    (closed, empty) = alert()
    assert closed == (
        "finance",
        "closed",
        [
            "CLOSED: analytics.board, analytics.mart are no longer in the project.",
            "This is no recovery: nothing was mended.",
        ],
    )
    assert empty[:2] == ("rest", "opened")
    assert empty[2][0] == "ERROR: analytics.refunds is empty."
    assert "freshness_may_be_empty" in empty[2][2]


def test_a_late_table_with_no_inputs_is_not_said_to_have_data_waiting(project, alert):
    let_time_pass(project, "03-11 06:30")
    ((_, _, lines),) = alert()
    assert lines[0] == "ERROR: analytics.spine is 1d old."
    assert "as old as its last build. It was last built at 2026-03-10 06:00 UTC." in lines[2]
    assert "landed" not in str(lines)


def test_a_missed_job_is_one_message(project, alert):
    load(project, "batch", "03-11 06:00")
    project.operation("observe", now=utc("03-11 08:30"))
    ((_, event, lines),) = alert()
    assert (event, *lines[:2]) == (
        "opened",
        "ERROR: a job is overdue. It last built 2 tables at 2026-03-10 15:00 UTC.",
        "Overdue since 2026-03-11 07:00 UTC.",
    )
    let_time_pass(project, "03-11 12:00")
    assert {project.current()[name]["status"] for name in DAILY} == {"error"}
    assert alert() == []

    project.dbt("run", "--select", *DAILY, now=utc("03-11 12:00"))
    names = ", ".join(f"analytics.{name}" for name in DAILY)
    assert alert() == [("rest", "recovered", [f"RECOVERED: {names} are in order again."])]


def test_it_is_one_message_also_where_only_that_job_observes_the_source(project, alert):
    let_time_pass(project, "03-12 13:00")
    ((_, event, lines),) = alert()
    assert (event, project.current()["batch"]["status"]) == ("opened", "unchecked")
    assert lines[0] == (
        "ERROR: a job is overdue. It last built 4 tables and observed 1 source at "
        "2026-03-11 12:00 UTC."
    )


def test_a_renamed_table_keeps_its_incident_and_its_mute(project, alert):
    assert command(project, "alert", "--mute", "refunds", "--for", "1h").code == 0
    renamed = model("select 1 as id where false", error_after="30d", previously="refunds")
    project.write({"models/refunds.sql": None, "models/returns.sql": renamed})
    project.dbt("run", "--select", "returns", now=utc("03-12 13:00"))
    assert (project.current()["returns"]["status"], alert()) == ("empty", [])
    assert "analytics.returns is muted until" in command(project, "alert", "--dry-run").err

    command(project, "alert", "--mute", "returns", "--for", "0s")
    assert "analytics.returns is empty" in command(project, "alert", "--dry-run").err


def test_a_long_wait_is_honoured_by_the_next_call(project, receiver, monkeypatch):
    requests = []

    def refuse(handler):
        requests.append(handler.rfile.read(int(handler.headers["Content-Length"])))
        handler.send_response(429)
        handler.send_header("Retry-After", "600")
        handler.end_headers()

    monkeypatch.setattr(Handler, "do_POST", refuse)
    first, second = (command(project, "alert", "--slack", receiver.url("busy")) for _ in range(2))
    assert (first.code, second.code, len(requests)) == (3, 3, 1)
    assert "HTTP 429" in first.out and "asked to wait until" in second.out
