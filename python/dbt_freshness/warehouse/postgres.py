"""PostgreSQL, through psycopg."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import datetime
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from dbt_freshness.errors import NotInstalledError, UsageError, WarehouseError, first_line, withheld
from dbt_freshness.warehouse.base import Connection, Row, Warehouse, quote

_DEFAULTS = {"connect_timeout": 10, "application_name": "dbt-freshness"}
_TLS_KEYS = ("sslmode", "sslcert", "sslkey", "sslrootcert")
_PROFILE_KEYS = ("host", "port", "user", "password", "dbname", "connect_timeout", *_TLS_KEYS)
_PROFILE_ALIASES = {"pass": "password", "database": "dbname"}
_QUOTED_OR_PLACEHOLDER = re.compile(r""""[^"]*"|'[^']*'|\?""")
_UNDEFINED_TABLE, _UNDEFINED_COLUMN, _INSUFFICIENT_PRIVILEGE = "42P01", "42703", "42501"
# These classes of SQLSTATE speak of names, rights and resources. Others may quote a row.
_SAFE_TO_SHOW = ("08", "0A", "25", "28", "3D", "3F", "40", "42", "53", "54", "55", "57", "58")
# The driver reads only ISO dates, and an acknowledged report must survive a crash.
_BEGIN = """
    begin isolation level read committed;
    set local datestyle = iso;
    select set_config('synchronous_commit', 'on', true)
    where current_setting('synchronous_commit') = 'off';
"""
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


def from_profile(output: Mapping[str, Any], ledger_database: str | None) -> Warehouse:
    named = {_PROFILE_ALIASES.get(key, key): value for key, value in output.items()}
    settings = {key: named[key] for key in _PROFILE_KEYS if named.get(key) is not None}
    return Postgres(settings, role=_role_name(str(output.get("role") or "")))


def _role_name(typed: str) -> str:
    """dbt writes it into `set role` as it is, so Postgres folds it unless it has quotes."""
    if quoted := re.fullmatch(r"""(["'])(.+)\1""", typed.strip()):
        return quoted[2].replace(quoted[1] * 2, quoted[1])
    return typed.strip().encode().lower().decode()  # Only ASCII letters are folded.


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

    def allow_changes(self, table: str) -> None:
        # A published table with no key refuses every update and delete.
        if self.query(
            "select 1 from pg_class where oid = cast(? as regclass) and relreplident = 'd' "
            "and pg_has_role(relowner, 'usage') and exists (select from pg_publication)",
            [table],
        ):
            self.query(f"alter table {table} replica identity full")
        self.query(f"delete from {table} where false")

    def _tuple_cursor(self) -> Any:
        """A caller's connection may be set to return rows as dictionaries."""
        if isinstance(self._driver, psycopg.Connection):
            return self._driver.cursor(row_factory=psycopg.rows.tuple_row)
        return self._driver.cursor(cursor_factory=sys.modules["psycopg2.extensions"].cursor)


class _OwnConnection(PostgresConnection):
    """Safe behind a pooler that lends a server connection for one transaction at a time.

    Settings are local to a transaction, and each commit begins the next in the same message. So
    the pooler never sees the connection idle, and it stays ours for as long as we hold a lock.
    """

    def __init__(self, driver_connection: psycopg.Connection[Any], role: str | None) -> None:
        super().__init__(driver_connection)
        self._begin = _BEGIN + (f"set local role {quote(role)};" if role else "")
        self._is_in_transaction = self._has_turn = False

    @contextmanager
    def opened(self) -> Iterator[Connection]:
        try:
            self._driver.execute(self._begin)  # If this fails, the connection has failed.
            yield self
        finally:
            # Every statement has been committed, and a lost connection holds nothing.
            with suppress(WarehouseError):
                unlock = "select pg_advisory_unlock_all()" if self._has_turn else ""
                super().query(f"rollback; {unlock}")

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        with self.transaction():
            return super().query(sql, parameters)

    def take_turn(self, name: str) -> None:
        self._has_turn = True
        # The turn lasts while messages are sent, which is no abandoned transaction.
        self._begin += "set local idle_in_transaction_session_timeout = 0;"
        super().take_turn(name)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._is_in_transaction:
            yield
            return
        self._is_in_transaction = True
        try:
            yield
            super().query(f"commit; {self._begin}")
        except BaseException:
            with suppress(WarehouseError):  # A lost connection has rolled back already.
                super().query(f"rollback; {self._begin}")
            raise
        finally:
            self._is_in_transaction = False


class Postgres(Warehouse):
    default_schema = "public"

    def __init__(self, settings: Mapping[str, Any], role: str | None = None) -> None:
        self._settings: dict[str, Any] = {**_DEFAULTS, **settings}
        # A prepared statement would stay on a pooler's connection.
        self._settings.update(autocommit=True, prepare_threshold=None)
        self._role = role
        self._pool: Any = None

    @contextmanager
    def connect(self, read_only: bool = False) -> Iterator[Connection]:
        try:
            with ExitStack() as stack:
                yield self._begin(stack)
        except psycopg.Error as error:
            raise WarehouseError(
                f"Cannot connect to Postgres: {first_line(error)}. Check that the server is up, "
                "and the host, port, user and password in the profile or URL."
            ) from None

    def _begin(self, stack: ExitStack) -> Connection:
        def on(lent: AbstractContextManager[Any]) -> Connection:
            driver = stack.enter_context(lent)
            return stack.enter_context(_OwnConnection(driver, self._role).opened())

        if self._pool:
            # After a restart the pool holds dead connections, or still waits to make new ones.
            with suppress(psycopg.OperationalError):
                return on(self._pool.connection())
        return on(psycopg.connect(**self._settings))

    @contextmanager
    def pooled(self) -> Iterator[Warehouse]:
        from psycopg_pool import ConnectionPool

        pooled = Postgres(self._settings, self._role)
        with ConnectionPool(
            kwargs=self._settings,
            min_size=1,
            max_size=_POOL_SIZE,
            timeout=_POOL_WAIT_SECONDS,
            # Give up soon and let the next request try, so no long back-off outlasts an outage.
            reconnect_timeout=_POOL_WAIT_SECONDS,
            open=False,
        ) as pooled._pool:
            yield pooled


def _bad_url() -> UsageError:
    return UsageError(
        "The Postgres URL is not valid. Its form is postgresql://USER@HOST:PORT/DATABASE, with "
        "an optional :PASSWORD after the user. In a password, write @ as %40, / as %2F, % as %25."
    )


def _driver_placeholder(match: re.Match[str]) -> str:
    return "%s" if match[0] == "?" else match[0]


def _explained(error: Exception) -> WarehouseError:
    code = getattr(error, "sqlstate", None) or getattr(error, "pgcode", None)
    is_lost_connection = not code and type(error).__name__ in ("OperationalError", "InterfaceError")
    if not is_lost_connection and not str(code).startswith(_SAFE_TO_SHOW):
        column = getattr(getattr(error, "diag", None), "column_name", None)
        return withheld("Postgres", type(error).__name__ + (f" in {column}" if column else ""))
    said = f"Postgres said: {first_line(error)}."
    if code in (_UNDEFINED_TABLE, _UNDEFINED_COLUMN):
        return NotInstalledError.after(said)
    if code == _INSUFFICIENT_PRIVILEGE:
        return WarehouseError(f"{said} `dbt-freshness init` prints the grants that a role needs.")
    return WarehouseError(said)
