"""What the rest of the companion may ask of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from functools import cached_property
from typing import Any

from dbt_freshness.errors import WarehouseError

Row = dict[str, Any]


def quote(*parts: str) -> str:
    """A dotted SQL name whose parts may hold any text."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


class Connection(ABC):
    """Commits each statement, unless it is inside `transaction()` or was borrowed from a caller."""

    ignores_case: bool  # Whether "Orders" and "orders", in quotes, are one table.
    skip_duplicates_sql: str  # Ends an insert that may meet a unique index.

    @abstractmethod
    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        """Run one statement, whose placeholders are `?`."""

    @abstractmethod
    def now(self) -> datetime:
        """The server's time, also late in a long transaction."""

    @abstractmethod
    def take_turn(self, name: str) -> None:
        """Wait for other connections that took this turn, and hold it until this one closes."""

    @cached_property
    def database(self) -> str:
        return str(self.query("select current_database() as name")[0]["name"])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.query("begin")
        try:
            yield
        except BaseException:
            with suppress(WarehouseError):  # A lost connection has rolled back already.
                self.query("rollback")
            raise
        self.query("commit")

    def schemas_with(self, table: str, database: str | None = None) -> list[str]:
        """The schemas in which this role can see a table or view of that name."""
        rows = self.query(
            "select table_schema from information_schema.tables "
            "where table_catalog = ? and table_name = ? order by table_schema",
            [database or self.database, table],
        )
        return [row["table_schema"] for row in rows]


class Warehouse(ABC):
    """Where a database is. Holds credentials, so it is never printed."""

    default_schema: str  # dbt's target schema when the profile names none.
    has_roles: bool

    @abstractmethod
    def connect(self, read_only: bool = False) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def pooled(self) -> AbstractContextManager["Warehouse"]:
        """The same warehouse, fit for a server whose threads call `connect` all the time."""
