"""Finds the ledger rows of one dbt run, without reading a long ledger from its start."""

from dbt_freshness.dbt.artifacts import LastRun
from dbt_freshness.warehouse import Connection, Row


def builds_of(
    connection: Connection, ledger: str, run: LastRun, expected: int
) -> tuple[list[Row], list[Row]]:
    """By id: the run's build rows, and those with every build that may have come after one."""
    newest = connection.query(f"select coalesce(max(id), 0) as id from {ledger}")[0]["id"]
    for floor in (newest - connection.recent_id_span, 0):
        (own,) = connection.query(
            "select min(id) as first_id, min(job_ended_at) as first_end, count(*) as builds "
            f"from {ledger} where id > ? and invocation_id = ? and kind = 'build'",
            [floor, run.invocation_id],
        )
        if own["builds"] >= expected or floor <= 0:
            break
    if own["first_id"] is None:
        return [], []
    # A row that waits for the end of its run gets a higher id than a shorter run's later build.
    builds = connection.query(
        f"select * from {ledger} where id > ? and kind = 'build' "
        "and (id >= ? or job_ended_at > ?) order by id",
        [floor, own["first_id"], own["first_end"]],
    )
    return [row for row in builds if row["invocation_id"] == run.invocation_id], builds
