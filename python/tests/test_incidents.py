"""How breaches become messages when the blame moves from one table to another."""

from dbt_freshness.alerts.incidents import changes, group


def breach(fqn, root, cause, status="error"):
    return {"fqn": fqn, "root_cause_fqn": root, "cause": cause, "status": status}


def events(*rounds):
    """The messages of the last round, for a channel that heard the rounds before it."""
    told = {}
    for breaches in rounds:
        sent = list(changes(told, group(breaches, [], [], told), breaches))
        for event, incident in sent:
            told[incident.root_cause_fqn] = incident
            if event == "recovered":
                del told[incident.root_cause_fqn]
    return [(event, incident.root_cause_fqn) for event, incident in sent]


def test_a_late_mart_has_not_recovered_when_its_source_dies_too():
    rounds = [[breach("mart", "mart", "pipeline")], [breach("mart", "feed", "source")], []]
    assert events(*rounds[:2]) == [("opened", "feed")]
    assert events(*rounds) == [("recovered", "feed"), ("recovered", "mart")]


def test_a_second_dead_source_takes_over_from_the_first():
    rounds = [[breach("mart", "first", "source")], [breach("mart", "second", "source")]]
    assert events(*rounds) == [("opened", "second"), ("recovered", "first")]


def test_a_severity_that_flaps_escalates_once():
    warn, error = ([breach("feed", "feed", "source", status)] for status in ("warn", "error"))
    assert events(warn, error) == [("escalated", "feed")]
    assert events(warn, error, warn) == events(warn, error, warn, error) == []
