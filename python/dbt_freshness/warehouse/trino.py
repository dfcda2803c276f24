"""Trino with Iceberg. It has no transactions: each statement is one commit."""

import itertools
import json
import random
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime, timezone
from functools import cached_property
from typing import Any

from trino import dbapi, exceptions

from dbt_freshness.errors import (
    FreshnessError,
    NotInstalledError,
    UsageError,
    WarehouseError,
    first_line,
    withheld,
)
from dbt_freshness.warehouse.base import (
    Columns,
    Connection,
    Expressions,
    Row,
    Warehouse,
    batches,
    quote,
)
from dbt_freshness.warehouse.trino_login import driver_settings, url_as_profile

_NOT_FOUND = ("SCHEMA_NOT_FOUND", "TABLE_NOT_FOUND", "COLUMN_NOT_FOUND")

# Iceberg raises these when another writer came first, and then nothing has changed.
_LOST_COMMIT = (
    "org.apache.iceberg.exceptions.CommitFailedException",
    "org.apache.iceberg.exceptions.ValidationException",
)
_COMMIT_TRIES = 20
_ROWS_PER_MERGE = 200  # By default a statement may have a million characters.
# Iceberg has no defaults. `generated_columns` in macros/dialect/trino.sql gives dbt's rows these.
_GENERATED = {
    "id": "cast(to_unixtime(current_timestamp(6)) * 1e6 as bigint) * 1000 + row_position",
    "recorded_at": "current_timestamp(6)",
    "kind": "'report'",
    "format_version": "1",
}

# A server's threads take turns, or they would spend their time undoing each other's commits.
_ONE_WRITER = threading.Lock()


def from_url(after_scheme: str) -> Warehouse:
    return from_profile(url_as_profile(after_scheme), ledger_database=None)


def from_profile(output: Mapping[str, Any], ledger_database: str | None) -> Warehouse:
    return Trino(driver_settings(output))


def borrow(driver_connection: Any) -> Connection:
    return TrinoConnection(driver_connection)


class TrinoConnection(Connection):
    ignores_case = True
    recent_id_span = 86_400 * 10**9  # An id is a time in nanoseconds.
    expressions = Expressions(
        local_time="cast(at_timezone({0}, {1}) as timestamp(6))",
        days_between="date_diff('day', {0}, {1})",
        split_at_commas="split({0}, ',')",
        joined_in_order="array_join(array_agg({0} order by {1}), '')",
        median="""transform(
            array[array_sort(array_agg({0}) filter (where {0} is not null))],
            sorted -> (sorted[(cardinality(sorted) + 1) / 2] + sorted[cardinality(sorted) / 2 + 1])
                / 2e0
        )[1]""",
    )
    type_names: Mapping[type, str] = {
        str: "varchar",
        int: "bigint",
        float: "double",
        datetime: "timestamp(6) with time zone",
    }

    def __init__(self, driver_connection: Any) -> None:
        self._driver = driver_connection

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        for tries in itertools.count(1):
            try:
                cursor = self._driver.cursor(legacy_primitive_types=False)
                rows = cursor.execute(sql, parameters).fetchall()
                break
            except exceptions.TrinoQueryError as error:
                if tries == _COMMIT_TRIES or not _is_lost_commit(error.failure_info):
                    raise _explained(error) from None
            except (exceptions.Error, exceptions.HttpError, OSError, ValueError) as error:
                raise _unreachable(error) from None
            time.sleep(random.uniform(0, 0.25 * tries))
        names = [column[0] for column in cursor.description or ()]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def now(self) -> datetime:
        now: datetime = self.query("select current_timestamp(6) as now")[0]["now"]
        return now.astimezone(timezone.utc)

    def take_turn(self, name: str) -> None:
        """Trino has no locks."""

    @cached_property
    def database(self) -> str:
        if not self._driver.catalog:
            raise UsageError("The Trino connection has no catalog. Pass `catalog=` to connect().")
        return self.stored_name(self._driver.catalog)

    def stored_name(self, name: str) -> str:
        return name.lower()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Iceberg takes no part in one, so each write below is a single statement."""
        yield

    def schemas_with(self, table: str, database: str | None = None) -> list[str]:
        tables = quote(database or self.database, "information_schema", "tables")
        sql = f"select table_schema from {tables} where table_name = ? order by table_schema"
        return [row["table_schema"] for row in self.query(sql, [table])]

    def add_reports(self, ledger: str, columns: Columns, rows: Sequence[Row]) -> int:
        if not rows:
            return 0
        numbered = [{**row, "row_position": at} for at, row in enumerate(rows, start=1)]
        values, parameters = self._values({**columns, "row_position": int}, numbered)
        names = [*columns, *_GENERATED]
        source = f"select {', '.join([*columns, *_GENERATED.values()])} from ({values})"
        # A merge loses its commit to any write since it read the keys, and so reads them again.
        # An insert does not, so it is the cheaper of the two where there are no keys.
        if any(row["report_key"] for row in rows):
            sql = _merge(ledger, names, ("fqn", "report_key"), source)
        else:
            sql = f"insert into {ledger} ({', '.join(names)}) {source}"
        with _ONE_WRITER:
            return int(self.query(sql, parameters)[0]["rows"])

    def replace_rows(
        self, table: str, columns: Columns, key: Sequence[str], rows: Sequence[Row]
    ) -> None:
        changes = ", ".join(f"{name} = given.{name}" for name in columns if name not in key)
        for batch in batches(rows, _ROWS_PER_MERGE):
            values, parameters = self._values(columns, batch)
            merge = _merge(table, list(columns), key, values)
            self.query(f"{merge} when matched then update set {changes}", parameters)

    def _values(self, columns: Columns, rows: Sequence[Row]) -> tuple[str, list[object]]:
        """As one JSON text: Trino would take seconds to plan a long list of values."""
        casts = (f"cast({name} as {self.type_names[columns[name]]}) as {name}" for name in columns)
        texts = ", ".join(f"{name} varchar" for name in columns)
        cells = [[_as_text(row[name]) for name in columns] for row in rows]
        return (
            f"select {', '.join(casts)} from unnest(cast(json_parse(?) as array(row({texts}))))",
            [json.dumps(cells, ensure_ascii=False, separators=(",", ":"))],
        )


class Trino(Warehouse):
    default_schema = "default"

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._settings = settings

    @contextmanager
    def connect(self, read_only: bool = False) -> Iterator[Connection]:
        driver_connection = dbapi.Connection(
            **self._settings,
            source="dbt-freshness",
            timezone="UTC",
            legacy_prepared_statements=False,
        )
        with closing(driver_connection):
            yield TrinoConnection(driver_connection)

    def pooled(self) -> AbstractContextManager[Warehouse]:
        return nullcontext(self)  # Statements are HTTP requests, so there is nothing to keep open.


def _merge(table: str, names: Sequence[str], key: Sequence[str], source: str) -> str:
    return f"""
        merge into {table} as stored using ({source}) as given ({", ".join(names)})
        on {" and ".join(f"stored.{name} = given.{name}" for name in key)}
        when not matched then insert ({", ".join(names)}) values (given.{", given.".join(names)})
    """


def _as_text(value: object) -> str | None:
    if isinstance(value, datetime):
        return f"{value.astimezone(timezone.utc):%Y-%m-%d %H:%M:%S.%f} UTC"
    return None if value is None else str(value)


def _is_lost_commit(failure: Mapping[str, Any] | None) -> bool:
    """The error's code does not tell: a commit whose outcome is unknown may have the same."""
    if not failure or failure.get("type", "").endswith("CommitStateUnknownException"):
        return False
    return failure.get("type") in _LOST_COMMIT or _is_lost_commit(failure.get("cause"))


def _unreachable(error: Exception) -> WarehouseError:
    # The complaint about a bad header quotes it, and it may be a token.
    cause = "a setting is not valid" if isinstance(error, ValueError) else first_line(error)
    return WarehouseError(
        f"Cannot connect to Trino: {cause}. Check that the server is up, and the host, port, "
        "user, method and cert in the profile or URL."
    )


def _explained(error: exceptions.TrinoQueryError) -> FreshnessError:
    said = f"Trino said: {first_line(error.message)}."
    view_lacks_table = error.error_name == "INVALID_VIEW" and "does not exist" in error.message
    if error.error_name in _NOT_FOUND or view_lacks_table:
        return NotInstalledError.after(said)
    if error.error_name == "QUERY_TEXT_TOO_LARGE":
        return UsageError(f"{said} Nothing was stored. Send fewer rows at once.")
    if _is_lost_commit(error.failure_info):
        return WarehouseError(f"{said} Other writers kept coming first. Try again.")
    if error.error_name == "PERMISSION_DENIED":
        return WarehouseError(f"{said} `dbt-freshness init` prints the rights that a role needs.")
    if error.error_type == "INSUFFICIENT_RESOURCES" or error.error_name == "CATALOG_NOT_FOUND":
        return WarehouseError(said)
    return withheld("Trino", str(error.error_name))
