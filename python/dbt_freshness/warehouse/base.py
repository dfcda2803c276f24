"""What the rest of the companion may ask of an engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from dbt_freshness.errors import WarehouseError

Row = dict[str, Any]
Columns = Mapping[str, type]  # Each is str, float or datetime.

ROWS_PER_INSERT = 500


def quote(*parts: str) -> str:
    """A dotted SQL name whose parts may hold any text."""
    return ".".join('"' + part.replace('"', '""') + '"' for part in parts)


def batches(rows: Sequence[Row], size: int) -> list[Sequence[Row]]:
    return [rows[at : at + size] for at in range(0, len(rows), size)]


@dataclass(frozen=True)
class Expressions:
    """Templates for the SQL that engines spell differently. The defaults are Postgres's."""

    local_time: str = "timezone({1}, {0})"
    days_between: str = "{1} - {0}"
    split_at_commas: str = "string_to_array({0}, ',')"
    joined_in_order: str = "string_agg({0}, '' order by {1})"
    median: str = "percentile_cont(0.5) within group (order by {0})"


class Connection(ABC):
    """Commits each statement, unless it is inside `transaction()` or was borrowed from a caller."""

    ignores_case: bool  # Whether "Orders" and "orders", in quotes, are one table.
    has_many_spellings = False  # Whether the ledger could then name that table in either way.
    skip_duplicates_sql = ""  # Ends an insert that may meet a unique index.
    recent_id_span = 100_000  # How far below the ledger's highest id to look first for a run.
    expressions = Expressions()
    type_names: Mapping[type, str] = {
        str: "text",
        float: "double precision",
        datetime: "timestamptz",
    }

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

    def stored_name(self, name: str) -> str:
        """How the catalog spells a name that was given in quotes."""
        return name

    def allow_changes(self, table: str) -> None:  # noqa: B027
        """Ready one of the companion's tables for `replace_rows`, or fail now rather than then."""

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

    def add_reports(self, ledger: str, columns: Columns, rows: Sequence[Row]) -> int:
        """Insert the rows whose `fqn` and `report_key` are not there yet, and count them.

        To be all or none, more than ROWS_PER_INSERT need a transaction around this.
        """
        names, added = ", ".join(columns), 0
        for batch in batches(rows, ROWS_PER_INSERT):
            values, parameters = self._values(columns, batch)
            sql = f"""
                insert into {ledger} ({names})
                select * from ({values}) as reported ({names})
                where not exists (
                    select 1 from {ledger} as stored
                    where stored.fqn = reported.fqn
                        and stored.report_key = reported.report_key
                        and stored.report_key is not null
                )
                {self.skip_duplicates_sql}
                returning id
            """
            added += len(self.query(sql, parameters))
        return added

    def replace_rows(
        self, table: str, columns: Columns, key: Sequence[str], rows: Sequence[Row]
    ) -> None:
        """Store each row in place of the one with its key. No failure leaves a key with none."""
        names, key_names = ", ".join(columns), ", ".join(key)
        values, parameters = self._values(columns, rows)
        keys = f"select {key_names} from ({values}) as given ({names})"
        with self.transaction():
            self.query(f"delete from {table} where ({key_names}) in ({keys})", parameters)
            self.query(f"insert into {table} ({names}) {values}", parameters)

    def _values(self, columns: Columns, rows: Sequence[Row]) -> tuple[str, list[object]]:
        """A query for the rows, and its parameters."""
        one_row = ", ".join(f"cast(? as {self.type_names[kind]})" for kind in columns.values())
        values = "values " + ", ".join([f"({one_row})"] * len(rows))
        return values, [row[name] for row in rows for name in columns]


class Warehouse(ABC):
    """Where a database is. Holds credentials, so it is never printed."""

    default_schema: str  # dbt's target schema when the profile names none.

    @abstractmethod
    def connect(self, read_only: bool = False) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def pooled(self) -> AbstractContextManager["Warehouse"]:
        """The same warehouse, fit for a server whose threads call `connect` all the time."""
