"""How rounds of breaches become messages, as the blame moves from one table to another."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone

from dbt_freshness.alerts.channels import Channel
from dbt_freshness.alerts.dispatch import plan
from dbt_freshness.alerts.grouping import Rules
from dbt_freshness.alerts.incidents import ENDINGS
from dbt_freshness.alerts.situation import Situation

CHANNEL = Channel("webhook", None, "")
RULES = Rules({"warn", "error", "unchecked", "never_built"}, timedelta(hours=1))
START = datetime(2026, 3, 10, tzinfo=timezone.utc)


def table(fqn, root=None, cause=None, status=None, **others):
    return {
        "fqn": fqn,
        "root_cause_fqn": root,
        "cause": cause,
        "status": status or ("error" if cause else "pass"),
        "materialized": "table",
        "problem": None,
        **others,
    }


def unbuilt(fqn, job="daily", **others):
    return table(fqn, fqn, "pipeline", last_invocation_id=job, **others)


def failure(fqn, run):
    names = {"fqn": fqn, "failed_fqn": fqn, "failed_node": f"model.shop.{fqn}"}
    return {**names, "invocation_id": run, "failed_at": START}


class Listener:
    """Each call is a round, 40 minutes after the last. Tables that are not named pass."""

    def __init__(self, rules=RULES):
        self.known, self.now, self.rules = {}, START, rules

    def __call__(self, *rows, **situation):
        self.now += timedelta(minutes=40)
        rows = [*map(table, ["feed", "other", "mart", "second"]), *rows]
        tables = {row["fqn"]: {**row, "checked_at": self.now} for row in rows}
        planned = plan(Situation(tables, **situation), self.known, self.rules, CHANNEL, [CHANNEL])
        self.known |= {each.id: each for each in planned.changed}
        for incident in planned.ended_unheard:
            del self.known[incident.id]
        for message in planned.messages:
            self.known[message.incident.id] = replace(message.incident, is_told=True)
            if message.event in ENDINGS:
                del self.known[message.incident.id]
        self.texts = [message.text for message in planned.messages]
        return [(each.event, *each.incident.root_causes) for each in planned.messages]


STALL = [table("feed", "feed", "source"), table("mart", "feed", "source")]


def test_a_late_mart_has_not_recovered_when_its_source_dies_too():
    hear = Listener()
    assert hear(unbuilt("mart")) == [("opened", "mart")]
    assert hear(*STALL) == [("opened", "feed")]
    assert hear() == [("recovered", "feed"), ("recovered", "mart")]


def test_a_second_dead_source_takes_over_from_the_first():
    hear = Listener()
    hear(*STALL)
    assert hear(table("mart", "other", "source")) == [("opened", "other"), ("recovered", "feed")]
    assert "Still not in order: mart (error)" in hear.texts[1]


def test_each_cause_of_one_table_is_told_at_once_and_recovers_alone():
    hear, names = Listener(), ("feed", "other")
    causes = [
        {"fqn": "mart", "root_cause_fqn": name, "cause": "source", "started_at": START}
        for name in names
    ]
    assert hear(table("mart", "feed", "source"), causes=causes) == [("opened", n) for n in names]
    assert hear(table("mart", "other", "source"), causes=causes[1:]) == [("recovered", "feed")]


def test_a_severity_that_flaps_escalates_once():
    hear = Listener()
    warn, error = (table("feed", "feed", "source", status) for status in ("warn", "error"))
    heard = [hear(row) for row in (warn, error, warn, error)]
    assert heard == [[("opened", "feed")], [("escalated", "feed")], [], []]


def test_a_table_that_is_not_built_within_the_grace_is_the_pipelines():
    hear = Listener()
    hear(*STALL)
    heard = [hear(unbuilt("mart")) for _ in range(4)]
    assert heard == [[], [], [("opened", "mart"), ("recovered", "feed")], []]


def test_the_end_of_an_excused_outage_is_as_silent_as_the_outage():
    hear = Listener()
    assert hear(*({**row, "is_excused": True} for row in STALL)) == []
    assert (hear(unbuilt("mart")), hear(), hear.known) == ([], [], {})


def test_an_incident_that_is_excused_later_neither_escalates_nor_recovers():
    hear = Listener()
    hear(table("feed", "feed", "source", "warn"))
    assert hear(table("feed", "feed", "source", is_excused=True)) == []
    assert hear(table("feed", "feed", "source")) == [("escalated", "feed")]


def test_a_second_job_is_told_while_the_first_is_overdue():
    hear = Listener()
    assert hear(unbuilt("mart")) == [("opened", "mart")]
    assert hear(unbuilt("mart"), unbuilt("second")) == []
    assert hear(unbuilt("mart"), unbuilt("other", job="hourly")) == [("opened", "other")]


def test_each_moved_table_that_goes_late_is_told_beside_one_that_is_never_built():
    hear, manual = Listener(), table("manual", status="never_built")
    assert hear(manual) == [("opened", "manual")]
    for name in ("mart", "second"):
        assert hear(manual, table(name, status="never_built")) == []
        assert hear(manual, unbuilt(name, job=name)) == [("opened", name)]
        assert hear(manual) == [("recovered", name)]


def test_a_mute_of_one_table_does_not_hide_the_rest_of_its_job():
    rows = [unbuilt("mart"), unbuilt("second")]
    assert Listener()(*rows, silenced={"mart"}) == [("opened", "second", "mart")]
    assert Listener()(*rows, silenced={"mart", "second"}) == []


def test_a_run_is_told_for_its_new_failures_only():
    hear = Listener()
    assert hear(failures=[failure("mart", 1), failure("other", 1)]) == [("opened", "mart", "other")]
    assert hear(failures=[failure("mart", 2)]) == []
    assert hear(failures=[failure("mart", 3), failure("other", 3)]) == [("opened", "other")]


def test_with_no_failures_one_is_told_only_when_a_table_is_late():
    hear, failures = Listener(replace(RULES, with_failures=False)), [failure("mart", 1)]
    assert hear(failures=failures) == []
    assert hear(unbuilt("mart"), failures=failures) == [("opened", "mart")]
    assert hear.texts[0].startswith("FAILED: the build of mart.")


def test_a_failed_test_is_named_with_its_table():
    hear, nodes = Listener(), ["test.shop.unique_id.0a1b2c", "unit_test.shop.mart.adds_up"]
    hear(failures=[{**failure("mart", 1), "failed_node": node} for node in nodes])
    (text,) = hear.texts
    assert text.startswith("FAILED: the test unique_id on mart, the unit test adds_up of mart.")


def test_removing_a_limit_is_no_recovery():
    hear = Listener()
    hear(unbuilt("mart"))
    assert hear(table("mart", status="no_limit")) == [("closed", "mart")]
    assert hear.texts[0].startswith("CLOSED: mart is no longer limited.")
