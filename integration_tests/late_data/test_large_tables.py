"""What only a large table does: it reads its query twice, and keeps its fingerprints."""

import re
import time

import pytest

from late_data.feeds import copy_of, ids, load, project_with, row, run
from late_data.rebuilds import AS_IF_LARGE

ROWS = [row(1, "02-01 10:00"), row(2, "02-02 10:00"), row(3, "03-09 10:00"), row(4, "03-10 10:00")]


def built(new_project, **variables):
    project = project_with(
        new_project, {"events": ROWS}, {"events": copy_of("events")}, vars=AS_IF_LARGE | variables
    )
    run(project)
    return project


def reads_all_of_the_table(outcome):
    pattern = r'as slice_key,.*?from "\w+"\."analytics"\."events"'
    return any(re.search(pattern, statement, re.DOTALL) for statement in outcome.statements)


@pytest.mark.only("postgres")
def test_kept_fingerprints_last_only_while_nothing_else_writes_the_table(new_project):
    project = built(new_project)
    assert reads_all_of_the_table(run(project))
    load(project, {"events": [row(5, "03-10 11:00"), row(6, "01-15 10:00")]})
    for _ in range(2):
        assert not reads_all_of_the_table(run(project))
        assert ids(project, "events") == [1, 2, 3, 4, 5, 6]

    for damage in [
        "delete from analytics.events where id = 1",
        "insert into analytics.events select * from analytics.events where id = 2",
        "update analytics.events set amount = 9 where id = 3",
        "truncate analytics.events; insert into analytics.events select * from raw.events limit 4",
    ]:
        project.write(
            {"models/events.sql": copy_of("events", window={"on_missing_rows": "delete"})}
        )
        project.query(damage)
        run(project)
        stored, wanted = (
            project.query(f"select * from {schema}.events order by id")
            for schema in ("analytics", "raw")
        )
        assert stored == wanted, damage


@pytest.mark.not_on("duckdb", "a transaction there sees its inputs as they were when it began")
def test_a_row_that_moves_between_the_two_reads_is_not_lost(new_project):
    project = built(new_project)
    load(project, {"events": [row(5, "03-09 10:01")]})
    changes = ["update raw.events set ingested_at = timestamptz '2026-03-10 11:30+00' where id = 3"]

    def change_after_comparing(event):
        if event.info.name == "SQLQuery" and "as first_slice" in event.data.sql and changes:
            project.query(changes.pop())

    run(project, on_event=change_after_comparing)
    assert not changes
    assert ids(project, "events") == [1, 2, 3, 4, 5]


@pytest.mark.not_on("dbt 2", "the delay is made by events inside dbt 1")
def test_a_slow_comparison_names_final_after_once(new_project):
    project = built(new_project, dbt_freshness_slow_comparison="1s")
    load(project, {"events": [row(id, "01-15 10:00") for id in range(5, 50)]})

    def advice(seconds):
        def wait_for_the_engine(event):
            if event.info.name == "SQLQuery" and "as first_slice" in event.data.sql:
                time.sleep(seconds)

        outcome = run(project, on_event=wait_for_the_engine)
        return outcome.log.count("freshness_window.final_after"), outcome.nodes["events"]

    said, quick = advice(0)
    assert not said or quick.execution_time > 1
    slow = 2 + 2 * quick.execution_time
    assert said + advice(slow)[0] == 1
    assert advice(slow)[0] == 0
