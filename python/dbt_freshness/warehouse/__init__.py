"""All that differs between engines. To add one, write a module like `postgres` and list it here."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from dbt_freshness.errors import UsageError, missing_extra
from dbt_freshness.warehouse.base import Columns, Connection, Row, Warehouse, quote

__all__ = ["Columns", "Connection", "Row", "Warehouse", "quote"]

_ADAPTERS = ("duckdb", "postgres", "trino")
_OWN_NAMES = {adapter: adapter for adapter in _ADAPTERS}
_URL_SCHEMES = {**_OWN_NAMES, "postgresql": "postgres"}
_DRIVERS = {**_OWN_NAMES, "_duckdb": "duckdb", "psycopg": "postgres", "psycopg2": "postgres"}


def from_url(url: str) -> Warehouse:
    scheme, separator, rest = url.strip().partition("://")
    # SQLAlchemy's URLs name a driver, as in postgresql+psycopg2://.
    engine = _URL_SCHEMES.get(scheme.lower().partition("+")[0])
    if not engine or not separator:
        raise UsageError("The database URL must start with postgresql://, duckdb:// or trino://.")
    warehouse: Warehouse = _module(engine).from_url(rest)
    return warehouse


def from_profile(output: Mapping[str, Any], ledger_database: str | None = None) -> Warehouse:
    if output.get("type") not in _ADAPTERS:
        raise UsageError(
            f"The target's type is {output.get('type')!r}, and dbt-freshness works with "
            f"{', '.join(_ADAPTERS)}. Choose another with --target."
        )
    warehouse: Warehouse = _module(output["type"]).from_profile(output, ledger_database)
    return warehouse


def borrow(driver_connection: object) -> Connection:
    """Work on a caller's own connection, and so inside the caller's transaction."""
    for parent in type(driver_connection).__mro__:
        engine = _DRIVERS.get(parent.__module__.partition(".")[0])
        if engine and not parent.__name__.startswith("Async") and hasattr(parent, "commit"):
            connection: Connection = _module(engine).borrow(driver_connection)
            return connection
    raise UsageError(
        f"Cannot write through a {type(driver_connection).__name__}. Pass a database URL, or a "
        "synchronous connection of psycopg, psycopg2, duckdb or trino."
    )


def _module(engine: str) -> Any:
    try:
        return import_module(f"{__name__}.{engine}")
    except ImportError as error:
        raise missing_extra(engine, error) from None
