"""DuckDB. One process at a time may write a file, so connections are kept short."""

import re
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime, timezone
from typing import Any

import duckdb

from dbt_freshness.errors import (
    NotInstalledError,
    UsageError,
    WarehouseBusyError,
    WarehouseError,
    withheld,
)
from dbt_freshness.warehouse.base import Connection, Row, Warehouse
from dbt_freshness.warehouse.duckdb_profile import MEMORY, Database, attachments

_LOCK_WAIT_SECONDS = 2  # Enough for another short command to finish.
_LOCKED = re.compile("Could not set lock|already open in|used by another process")
# These speak of names and files. Other errors may quote a row.
_SAFE_TO_SHOW = re.compile("(Catalog|Binder|IO|Permission|Connection|Out of Memory) Error")

# Threads take turns: DuckDB has no unique index here to stop two of them adding one report.
_ONE_AT_A_TIME = threading.RLock()


def from_url(after_scheme: str) -> Warehouse:
    """As in SQLAlchemy: duckdb:///relative.duckdb and duckdb:////absolute.duckdb."""
    return DuckDB(Database(after_scheme.removeprefix("/")))


def from_profile(output: Mapping[str, Any], ledger_database: str | None) -> Warehouse:
    main = Database(str(output.get("path") or MEMORY))
    return DuckDB(main, attachments(output), output.get("database"), ledger_database)


def borrow(driver_connection: Any) -> Connection:
    return DuckDBConnection(driver_connection)


class DuckDBConnection(Connection):
    ignores_case = True
    has_many_spellings = True

    def __init__(self, driver_connection: duckdb.DuckDBPyConnection) -> None:
        self._driver = driver_connection

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        try:
            result = self._driver.execute(sql, parameters)
            names = [column[0] for column in result.description or ()]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]
        except duckdb.Error as error:
            raise _explained(error) from None

    def now(self) -> datetime:
        return datetime.now(timezone.utc)  # The engine runs in this process.

    def take_turn(self, name: str) -> None:
        """The lock on the file is the turn."""


class DuckDB(Warehouse):
    default_schema = "main"

    def __init__(
        self,
        main: Database,
        attached: Sequence[Database] = (),
        database: str | None = None,
        ledger_database: str | None = None,
    ) -> None:
        """`database` is where dbt builds. Only local files are opened, so it may stay closed."""
        self._main, self._attached, self._database = main, attached, database or main.name
        by_name = {each.name.lower(): each for each in (*attached, main)}
        wanted = ledger_database or self._database
        if wanted.lower() not in by_name:
            raise UsageError(
                f"The profile has no database called {wanted!r}. Add it under `attach`, or "
                "correct `database` or the var dbt_freshness_database."
            )
        self._holder = by_name[wanted.lower()]
        self._holder.check_holds_a_ledger()

    @contextmanager
    def connect(self, read_only: bool = False) -> Iterator[Connection]:
        # Opening a mistyped path would create an empty database there.
        if not _exists(self._holder):
            raise NotInstalledError(
                f"There is no DuckDB file at {self._holder.file}. Run `dbt-freshness run` first. "
                "As in dbt, a relative path starts at the current folder."
            )
        with _ONE_AT_A_TIME, closing(self._open_when_free(read_only)) as driver_connection:
            connection = DuckDBConnection(driver_connection)
            if self._database != self._main.name or not _exists(self._main):
                connection.database = self._database
            yield connection

    def pooled(self) -> AbstractContextManager[Warehouse]:
        return nullcontext(self)  # A connection that stayed open would lock dbt out.

    def _open_when_free(self, read_only: bool) -> duckdb.DuckDBPyConnection:
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                return self._open(read_only)
            except duckdb.Error as error:
                if not _LOCKED.search(str(error)) or time.monotonic() > deadline:
                    raise _explained(error) from None
            time.sleep(0.05)

    def _open(self, read_only: bool) -> duckdb.DuckDBPyConnection:
        if _exists(self._main):
            driver_connection = duckdb.connect(str(self._main.file), read_only=read_only)
        else:
            driver_connection = duckdb.connect(MEMORY)
        try:
            for database in filter(_exists, self._attached):
                driver_connection.execute(database.attach_sql(read_only))
        except duckdb.Error:
            driver_connection.close()
            raise
        return driver_connection


def _exists(database: Database) -> bool:
    return database.file is not None and database.file.is_file()


def _explained(error: duckdb.Error) -> WarehouseError:
    message = str(error)
    if _LOCKED.search(message):
        path, holder = re.search(r'"(.+?)"', message), re.search(r"\(PID \d+\)", message)
        return WarehouseBusyError(
            f"Another process{f' {holder[0]}' if holder else ''} holds the DuckDB file"
            f"{f' {path[1]}' if path else ''}, and DuckDB lets only one use it at a time. Wait "
            "for dbt to finish, or close the shell, notebook or BI tool that has it open."
        )
    if "read-only mode" in message and isinstance(error, duckdb.InvalidInputException):
        return WarehouseError("The ledger's database is open read-only. Remove its `read_only`.")
    if not _SAFE_TO_SHOW.match(message):
        return withheld("DuckDB", type(error).__name__)
    said = f"DuckDB said: {message.splitlines()[0]}"
    if isinstance(error, duckdb.CatalogException | duckdb.BinderException):
        return NotInstalledError.after(said)
    return WarehouseError(said)
