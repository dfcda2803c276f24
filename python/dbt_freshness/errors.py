"""What can go wrong, and the exit code of each. A message gives the cause and the remedy."""

import re

BREACH = 1  # The exit code of a breach or a failed check, which is a result and not an error.

_PASSWORDS = re.compile(
    r"(?<=://)[^\s/@:]*:\S*(?=@)"  # user:password in a URL
    r"|(?<=https://)[^\s/@]+(?=@)"  # a token in a git URL
    r"|(?<=password=)\S+"
    r"|(?<=token=)[^\s&'\"]+",
    re.IGNORECASE,
)
_WEB_ADDRESSES = re.compile(r"(https?://)\S+", re.IGNORECASE)


def without_passwords(text: str) -> str:
    return _PASSWORDS.sub("***", text)


def without_credentials(message: str) -> str:
    """A webhook's address is its password."""
    return _WEB_ADDRESSES.sub(r"\1***", without_passwords(message))


class FreshnessError(Exception):
    """The base of all errors that this library raises."""

    exit_code = 3

    def __init__(self, message: str) -> None:
        super().__init__(without_credentials(message))


class UsageError(FreshnessError, ValueError):
    """Wrong input or settings: trying again will not help."""

    exit_code = 2


class UnsupportedError(UsageError):
    """dbt can work with this target, and the companion cannot."""


class WarehouseError(FreshnessError):
    """The warehouse could not be reached, or refused a statement."""


class WarehouseBusyError(WarehouseError):
    """Another process holds the database."""


class NotInstalledError(WarehouseError):
    """dbt has not yet made the package's ledger or views."""

    @classmethod
    def after(cls, engine_said: str) -> "NotInstalledError":
        return cls(
            f"{engine_said} The package makes its ledger and views when dbt runs: run "
            "`dbt-freshness run`, or check the database and the schema that you named."
        )


class DbtError(FreshnessError):
    """dbt failed."""


def first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0][:500]


def withheld(engine: str, kind: str) -> WarehouseError:
    """For a kind of error whose message may quote a row."""
    return WarehouseError(
        f"{engine} refused a statement ({kind}). Its message is not shown, because it may hold "
        "values of your rows. Check the column types and constraints of the package's tables."
    )


def missing_extra(extra: str, error: ImportError) -> UsageError:
    return UsageError(
        f"The module {error.name} is not installed. "
        f"Install dbt-freshness again, with its extra [{extra}]."
    )
