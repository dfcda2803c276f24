"""Finds the ledger rows of one dbt run, without reading a long ledger from its start."""

from dbt_freshness.artifacts import LastRun
from dbt_freshness.warehouse import Connection, Row


def builds_since(connection: Connection, ledger: str, run: LastRun, expected: int) -> list[Row]:
    """The run's build rows, and every build recorded after the first of them, in order."""
    newest = connection.query(f"select coalesce(max(id), 0) as id from {ledger}")[0]["id"]
    for floor in (newest - connection.recent_id_span, 0):
        (own,) = connection.query(
            f"select min(id) as first_id, count(*) as builds from {ledger} "
            "where id > ? and invocation_id = ? and kind = 'build'",
            [floor, run.invocation_id],
        )
        if own["builds"] >= expected or floor <= 0:
            break
    if own["first_id"] is None:
        return []
    sql = f"select * from {ledger} where id >= ? and kind = 'build' order by id"
    return connection.query(sql, [own["first_id"]])
