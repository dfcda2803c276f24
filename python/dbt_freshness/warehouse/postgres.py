"""PostgreSQL, through psycopg."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from dbt_freshness.errors import NotInstalledError, UsageError, WarehouseError
from dbt_freshness.warehouse.base import Connection, Row, Warehouse, quote

_DEFAULTS = {"connect_timeout": 10, "application_name": "dbt-freshness"}
_TLS_KEYS = ("sslmode", "sslcert", "sslkey", "sslrootcert")
_PROFILE_KEYS = ("host", "port", "user", "password", "dbname", "connect_timeout", *_TLS_KEYS)
_PROFILE_ALIASES = {"pass": "password", "database": "dbname"}
_QUOTED_OR_PLACEHOLDER = re.compile(r""""[^"]*"|'[^']*'|\?""")
_UNDEFINED_TABLE, _UNDEFINED_COLUMN, _INSUFFICIENT_PRIVILEGE = "42P01", "42703", "42501"
_POOL_SIZE = 8
_POOL_WAIT_SECONDS = 3


def from_url(after_scheme: str) -> Warehouse:
    # With a bare @ or / in the password, the driver takes a piece of it for the host or the
    # database, and prints that piece when it fails.
    if not re.fullmatch(r"([^@/]*@)?[^@?]*(\?(\w+=[^&]*&?)*)?", after_scheme):
        raise _bad_url()
    try:
        return Postgres(conninfo_to_dict("postgresql://" + after_scheme))
    except (psycopg.Error, UnicodeError):
        raise _bad_url() from None


def from_profile(output: Mapping[str, Any]) -> Warehouse:
    named = {_PROFILE_ALIASES.get(key, key): value for key, value in output.items()}
    settings = {key: named[key] for key in _PROFILE_KEYS if named.get(key) is not None}
    return Postgres(settings, role=output.get("role"))


def borrow(driver_connection: Any) -> Connection:
    return PostgresConnection(driver_connection)


class PostgresConnection(Connection):
    """Uses only what psycopg and psycopg2 have in common, since a caller may lend either."""

    ignores_case = False
    skip_duplicates_sql = "on conflict do nothing"

    def __init__(self, driver_connection: Any) -> None:
        self._driver = driver_connection

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        if parameters:
            sql = _QUOTED_OR_PLACEHOLDER.sub(_driver_placeholder, sql.replace("%", "%%"))
        try:
            with self._tuple_cursor() as cursor:
                cursor.execute(sql, parameters or None)
                names = [column[0] for column in cursor.description or ()]
                return [dict(zip(names, row, strict=True)) for row in cursor] if names else []
        except self._driver.Error as error:
            raise _explained(error) from None

    def now(self) -> datetime:
        now: datetime = self.query("select clock_timestamp() as now")[0]["now"]
        return now

    def take_turn(self, name: str) -> None:
        self.query("select pg_advisory_lock(hashtext(?))", [name])

    def _tuple_cursor(self) -> Any:
        """A caller's connection may be set to return rows as dictionaries."""
        if isinstance(self._driver, psycopg.Connection):
            return self._driver.cursor(row_factory=psycopg.rows.tuple_row)
        return self._driver.cursor(cursor_factory=sys.modules["psycopg2.extensions"].cursor)


class Postgres(Warehouse):
    default_schema = "public"

    def __init__(self, settings: Mapping[str, Any], role: str | None = None) -> None:
        self._settings: dict[str, Any] = {**_DEFAULTS, **settings, "autocommit": True}
        self._role = role
        self._pool: Any = None

    @contextmanager
    def connect(self, read_only: bool = False) -> Iterator[Connection]:
        try:
            with self._pool.connection() if self._pool else self._open() as driver_connection:
                yield PostgresConnection(driver_connection)
        except psycopg.Error as error:
            raise WarehouseError(
                f"Cannot connect to Postgres: {_first_line(error)}. Check that the server is up, "
                "and the host, port, user and password in the profile or URL."
            ) from None

    @contextmanager
    def pooled(self) -> Iterator[Warehouse]:
        from psycopg_pool import ConnectionPool

        pooled = Postgres(self._settings, self._role)
        with ConnectionPool(
            kwargs=self._settings,
            min_size=1,
            max_size=_POOL_SIZE,
            configure=self._prepare,
            timeout=_POOL_WAIT_SECONDS,
            # Give up soon and let the next request try, so no long back-off outlasts an outage.
            reconnect_timeout=_POOL_WAIT_SECONDS,
            open=False,
        ) as pooled._pool:
            yield pooled

    def _open(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._settings)
        self._prepare(connection)
        return connection

    def _prepare(self, connection: psycopg.Connection[Any]) -> None:
        if self._role:
            connection.execute(f"set role {quote(self._role)}")
        # The driver reads only ISO dates, and an acknowledged report must survive a crash.
        connection.execute(
            "select set_config('datestyle', 'iso', false), set_config('synchronous_commit', "
            "replace(current_setting('synchronous_commit'), 'off', 'on'), false)"
        )


def _bad_url() -> UsageError:
    return UsageError(
        "The Postgres URL is not valid. Its form is postgresql://USER@HOST:PORT/DATABASE, with "
        "an optional :PASSWORD after the user. In a password, write @ as %40, / as %2F, % as %25."
    )


def _driver_placeholder(match: re.Match[str]) -> str:
    return "%s" if match[0] == "?" else match[0]


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _explained(error: Exception) -> WarehouseError:
    code = getattr(error, "sqlstate", None) or getattr(error, "pgcode", None)
    said = f"Postgres said: {_first_line(error)}."
    if code in (_UNDEFINED_TABLE, _UNDEFINED_COLUMN):
        return NotInstalledError.after(said)
    if code == _INSUFFICIENT_PRIVILEGE:
        return WarehouseError(f"{said} `dbt-freshness init` prints the grants that a role needs.")
    return WarehouseError(said)
