"""`alert`, heard by a server on loopback. The tests follow one outage from start to end."""

import time

import pytest

from companion.driver import command, finish, start, url_of
from companion.receiver import SECRET, Receiver
from dbt_freshness import Ledger, Report
from harness.postgres_server import free_port
from harness.project import utc
from harness.rows import let_time_pass

LIMITS = {"freshness_warn_after": "2h", "freshness_error_after": "6h"}
MARTS = [f"mart_{number}" for number in range(3)]
VIEWS = [f"view_{number}" for number in range(7)]  # In all, more than a message names.
FROM_THE_FEED = "select * from {{ source('raw', 'feed') }}"


def source(name, owner):
    return {"name": name, "config": {"meta": {**LIMITS, "owner": owner}}}


FILES = {
    "models/sources.yml": {
        "sources": [
            {"name": "raw", "tables": [source("feed", "Vendors"), source("other", "<!here>")]}
        ],
        "exposures": [
            {
                "name": "dashboard",
                "type": "dashboard",
                "owner": {"name": "finance"},
                "depends_on": ["ref('mart_0')"],
            }
        ],
    },
    **{
        f"models/{name}.sql": "{{ config(materialized='table') }}" + FROM_THE_FEED for name in MARTS
    },
}


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as server:
        yield server


def report(project, table, at):
    Ledger(url_of(project), system="loader").record(Report(table, job_ended_at=utc(at)))


@pytest.fixture(scope="module")
def project(new_project):
    hook = "{{ dbt_freshness.record() }}"
    files = FILES | {f"models/{name}.sql": FROM_THE_FEED for name in VIEWS}
    project = new_project(files, models={"+post-hook": hook, "shop": {"+meta": LIMITS}})
    project.query(
        "create schema raw; create table raw.feed (id int); insert into raw.feed values (1)"
    )
    project.query("create table raw.other as select 1 as id")
    project.dbt("run", now=utc("03-10 08:00"))
    report(project, "raw.feed", "03-10 09:00")
    report(project, "raw.other", "03-10 09:00")
    project.dbt("run", "--select", *MARTS, now=utc("03-10 09:01"))
    return project


@pytest.fixture
def alert(project, receiver):
    def run(*arguments):
        return command(project, "alert", "--webhook", receiver.url("all"), *arguments)

    return run


def events(messages):
    return [(each["event"], each["root_cause_fqn"].rpartition(".")[2]) for each in messages]


def test_nothing_is_sent_while_all_is_well(alert, receiver):
    assert (alert().code, receiver.take()) == (0, [])


def test_a_dead_source_with_many_descendants_gives_one_alert(project, alert, receiver):
    report(project, "raw.other", "03-10 12:00")
    let_time_pass(project, "03-10 12:00")
    assert f"{1 + len(MARTS) + len(VIEWS)} tables affected" in alert("--dry-run").err
    assert receiver.take() == []

    assert alert().code == 0
    (message,) = receiver.take()
    assert (*events([message])[0], message["severity"]) == ("opened", "feed", "warn")
    assert message["tables"] == sorted(map(project.fqn, ["raw.feed", *MARTS, *VIEWS]))
    assert (message["exposures"], message["data_age_seconds"]) == (["dashboard"], 3 * 3600)
    assert (alert().code, receiver.take()) == (0, [])


def test_a_failed_delivery_is_tried_again(project, alert, receiver):
    report(project, "raw.other", "03-10 16:00")
    let_time_pass(project, "03-10 16:00")
    receiver.failures_left = 4
    failed = alert()
    assert (failed.code, receiver.failures_left, receiver.take()) == (3, 1, [])
    assert "HTTP 503" in failed.out and SECRET not in failed.out + failed.err

    assert alert().code == 0
    assert events(receiver.take()) == [("escalated", "feed")]


def test_one_unreachable_channel_does_not_stop_the_others(project, receiver):
    unreachable = f"http://127.0.0.1:{free_port()}/{SECRET}"
    result = command(project, "alert", "--slack", unreachable, "--slack", receiver.url("reachable"))
    assert (result.code, "could not be reached" in result.out) == (3, True)
    (message,) = receiver.take()
    assert message["text"].startswith(f"ERROR: {project.fqn('raw.feed')} is 7h old.")

    stored = project.query("select * from analytics_freshness.freshness_state_alerts")
    mistyped = command(project, "alert", "--slack", f"htps://example.invalid/{SECRET}")
    listed = command(project, "alert", "--slack", f"{unreachable},finance={unreachable}")
    assert (listed.code, "only spaces between them" in listed.err) == (2, True)
    assert SECRET not in result.out + result.err + listed.err + mistyped.err + str(stored)


@pytest.mark.only("postgres")
def test_two_calls_at_once_send_one_message(project, receiver):
    calls = [start(project, "alert", DBT_FRESHNESS_WEBHOOK=receiver.url("raced")) for _ in range(2)]
    assert [finish(call).code for call in calls] == [0, 0]
    assert events(receiver.take()) == [("opened", "feed")]


def test_a_mute_holds_until_it_expires(project, alert, receiver):
    let_time_pass(project, "03-10 19:00")
    assert command(project, "alert", "--mute", "raw.other", "--for", "1h").code == 0
    assert ("raw.other is muted until" in alert().err, receiver.take()) == (True, [])

    command(project, "alert", "--mute", "raw.oth*", "--for", "0.1s")
    time.sleep(0.1)
    alert()
    assert events(receiver.take()) == [("opened", "other")]


def test_messages_are_routed_by_owner(project, receiver):
    routes = [f"{owner}={receiver.url(owner)}" for owner in ("vendors", "finance", "legal")]
    command(project, "alert", *(f"--slack={route}" for route in [*routes, receiver.url("rest")]))
    messages = receiver.take()
    heard = [(each["channel"], each["text"].split()[1].rpartition(".")[2]) for each in messages]
    assert heard == [("vendors", "feed"), ("finance", "feed"), ("rest", "other")]
    assert "Owner: &lt;!here&gt;" in messages[-1]["text"]


def test_recovery_is_one_message_though_the_marts_recover_later(project, alert, receiver):
    report(project, "raw.feed", "03-10 19:00")
    assert {project.current()[name]["cause"] for name in MARTS} == {"pipeline"}
    assert (alert().code, receiver.take()) == (0, [])

    project.dbt("run", "--select", *MARTS, now=utc("03-10 19:01"))
    alert()
    assert events(receiver.take()) == [("recovered", "feed")]
    assert (alert().code, receiver.take()) == (0, [])
