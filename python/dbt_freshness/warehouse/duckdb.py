"""DuckDB. One process at a time may write a file, so connections are kept short."""

import re
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import duckdb

from dbt_freshness.errors import NotInstalledError, UsageError, WarehouseBusyError, WarehouseError
from dbt_freshness.warehouse.base import Connection, Row, Warehouse, quote

_LOCK_WAIT_SECONDS = 2  # Enough for another short command to finish.
_LOCKED = re.compile("Could not set lock|already open in|used by another process")

# Threads take turns: DuckDB has no unique index here to stop two of them adding one report.
_ONE_AT_A_TIME = threading.RLock()


def from_url(after_scheme: str) -> Warehouse:
    """As in SQLAlchemy: duckdb:///relative.duckdb and duckdb:////absolute.duckdb."""
    return DuckDB(after_scheme.removeprefix("/"))


def from_profile(output: Mapping[str, Any]) -> Warehouse:
    # dbt_freshness_database may name an attached file. Other kinds of attachment need extensions.
    attached = {
        entry.get("alias") or Path(entry["path"]).stem: entry["path"]
        for entry in output.get("attach") or []
        if entry.get("type") in (None, "duckdb") and Path(entry.get("path", "")).is_file()
    }
    return DuckDB(str(output.get("path") or ""), attached, output.get("database"))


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
        self, path: str, attached: Mapping[str, str] | None = None, database: str | None = None
    ) -> None:
        if not path or path.startswith(":memory:"):
            raise UsageError(
                "An in-memory DuckDB database keeps no ledger. Name a file as its path."
            )
        self._path = Path(path).expanduser().absolute()
        self._attached = attached or {}
        self._database = database

    @contextmanager
    def connect(self, read_only: bool = False) -> Iterator[Connection]:
        # Opening a mistyped path would create an empty database there.
        if not self._path.is_file():
            raise NotInstalledError(
                f"There is no DuckDB file at {self._path}. Run `dbt-freshness run` first. As in "
                "dbt, a relative path starts at the current folder."
            )
        with _ONE_AT_A_TIME, closing(self._open_when_free(read_only)) as driver_connection:
            connection = DuckDBConnection(driver_connection)
            for alias, path in self._attached.items():
                path_text = path.replace("'", "''")
                connection.query(f"attach if not exists '{path_text}' as {quote(alias)}")
            if self._database and self._database in self._attached:
                connection.query(f"use {quote(self._database)}")
            yield connection

    def pooled(self) -> AbstractContextManager[Warehouse]:
        return nullcontext(self)  # A connection that stayed open would lock dbt out.

    def _open_when_free(self, read_only: bool) -> duckdb.DuckDBPyConnection:
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                return duckdb.connect(self._path, read_only=read_only)
            except duckdb.Error as error:
                if not _LOCKED.search(str(error)) or time.monotonic() > deadline:
                    raise _explained(error) from None
            time.sleep(0.05)


def _explained(error: duckdb.Error) -> WarehouseError:
    message = str(error)
    if _LOCKED.search(message):
        path, holder = re.search(r'"(.+?)"', message), re.search(r"\(PID \d+\)", message)
        return WarehouseBusyError(
            f"Another process{f' {holder[0]}' if holder else ''} holds the DuckDB file"
            f"{f' {path[1]}' if path else ''}, and DuckDB lets only one use it at a time. Wait "
            "for dbt to finish, or close the shell, notebook or BI tool that has it open."
        )
    said = f"DuckDB said: {message.splitlines()[0]}"
    if isinstance(error, duckdb.CatalogException | duckdb.BinderException):
        return NotInstalledError.after(said)
    return WarehouseError(said)
