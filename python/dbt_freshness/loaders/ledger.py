"""How loaders write to the ledger. Needs a database driver, and no dbt."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from dbt_freshness import warehouse
from dbt_freshness.errors import UsageError
from dbt_freshness.loaders.reports import TIME_FIELDS, Report, check_key, check_system, completed
from dbt_freshness.warehouse import Columns, Connection, Row, Warehouse, quote
from dbt_freshness.warehouse.base import ROWS_PER_INSERT
from dbt_freshness.warehouse.names import TableName, resolve_names, split_qualified_name

DEFAULT_SCHEMA = "freshness"
URL_VARIABLE = "DBT_FRESHNESS_URL"

_TEXT_COLUMNS = ("fqn", "table_catalog", "table_schema", "table_name", "system", "report_key")
_COLUMNS: Columns = {
    **dict.fromkeys(_TEXT_COLUMNS, str),
    **dict.fromkeys(TIME_FIELDS, datetime),
    "job_duration_seconds": float,
}


class Ledger:
    """Records finished loads in `freshness.tbl_freshness`.

    `connection` is a database URL, by default that in DBT_FRESHNESS_URL: each call then connects,
    commits and disconnects. Or it is your own psycopg, psycopg2 or duckdb connection: rows then
    join your transaction, and you commit. On your own trino connection they commit at once.
    `schema` and `database` say where the ledger is.
    """

    def __init__(
        self,
        connection: object = None,
        *,
        system: str,
        schema: str = DEFAULT_SCHEMA,
        database: str | None = None,
    ) -> None:
        check_system(system)
        self._system, self._schema, self._database = system, schema, database
        self._place = _place_to_write(connection)

    def record(self, report: Report | str) -> bool:
        """Record one load; a bare table name means "just now". False if its key was known."""
        return self.record_many([Report(report) if isinstance(report, str) else report]) == 1

    def record_many(self, reports: Iterable[Report]) -> int:
        """Record all of the reports or none. Returns how many were new."""
        with self._connect() as connection:
            return self._write(connection, list(reports))

    @contextmanager
    def job(self, table: str, *, key: str | None = None) -> Iterator[Report]:
        """Time the block, and record it unless it raises. It may fill in the report it is given."""
        # Refuse a bad name now, and not after an hour's work.
        split_qualified_name(table)
        check_key(key)
        report, started = Report(table, key=key), time.monotonic()
        yield report
        with self._connect() as connection:
            # Both times are on the warehouse's clock, however wrong this machine's is.
            ended = report.job_ended_at or connection.now()
            began = report.job_started_at or ended - timedelta(seconds=time.monotonic() - started)
            self._write(connection, [replace(report, job_started_at=began, job_ended_at=ended)])

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        place = self._place
        with place.connect() if isinstance(place, Warehouse) else nullcontext(place) as connection:
            yield connection

    def _write(self, connection: Connection, reports: Sequence[Report]) -> int:
        rows = self._rows(connection, reports)
        ledger = ledger_relation(connection, self._schema, self._database)
        needs_transaction = len(rows) > ROWS_PER_INSERT and isinstance(self._place, Warehouse)
        with connection.transaction() if needs_transaction else nullcontext():
            return connection.add_reports(ledger, _COLUMNS, rows)

    def _rows(self, connection: Connection, reports: Sequence[Report]) -> list[Row]:
        now = connection.now()
        tables = resolve_names(connection, (report.table for report in reports))
        rows: dict[object, Row] = {}
        for position, report in enumerate(reports):
            table = tables[report.table]
            try:
                row = _row(table, completed(report, now, self._system))
            except UsageError as error:
                raise UsageError(f"The report on {report.table}: {error}") from None
            rows.setdefault((table.fqn, report.key) if report.key else position, row)
        return list(rows.values())


def ledger_relation(connection: Connection, schema: str, database: str | None) -> str:
    return quote(database or connection.database, schema, "tbl_freshness")


def _place_to_write(connection: object) -> Warehouse | Connection:
    if connection is None:
        connection = os.environ.get(URL_VARIABLE)
    if connection is None:
        raise UsageError(f"Give Ledger a database URL or a connection, or set {URL_VARIABLE}.")
    if isinstance(connection, str):
        return warehouse.from_url(connection)
    return connection if isinstance(connection, Warehouse) else warehouse.borrow(connection)


def _row(table: TableName, report: Report) -> Row:
    times = {name: getattr(report, name) for name in TIME_FIELDS}
    # In one zone Python subtracts wall clocks, which is wrong across a change to summer time.
    times = {name: value and value.astimezone(timezone.utc) for name, value in times.items()}
    return {
        "fqn": table.fqn,
        "table_catalog": table.catalog,
        "table_schema": table.schema,
        "table_name": table.table,
        "system": report.system,
        "report_key": report.key,
        "job_duration_seconds": (times["job_ended_at"] - times["job_started_at"]).total_seconds(),
        **times,
    }
