"""The Python companion of the dbt_freshness package. Loaders start at `Ledger`."""

# dbt imports every module named dbt_*, each time it starts, so this one loads nothing until asked.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from dbt_freshness.errors import FreshnessError, UsageError, WarehouseError
    from dbt_freshness.loaders.ledger import Ledger
    from dbt_freshness.loaders.reports import Report

__all__ = ["FreshnessError", "Ledger", "Report", "UsageError", "WarehouseError"]


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Ledger": "loaders.ledger", "Report": "loaders.reports"}.get(name, "errors")
    return getattr(import_module(f"{__name__}.{module}"), name)
