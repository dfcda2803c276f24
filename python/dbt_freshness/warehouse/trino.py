"""Trino with Iceberg. It has no transactions: each statement is one commit."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from datetime import datetime, timezone
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from trino import auth, dbapi, exceptions

from dbt_freshness.errors import NotInstalledError, UsageError, WarehouseError
from dbt_freshness.warehouse.base import Connection, Row, Warehouse, quote

_CLIENT_KEYS = ("client_tags", "roles", "http_headers", "session_properties")
_KERBEROS_KEYS = (
    "service_name",
    "principal",
    "force_preemptive",
    "hostname_override",
    "sanitize_mutual_error_response",
    "delegate",
)
_METHODS = ("none", "ldap", "jwt", "certificate", "kerberos", "gssapi", "oauth", "oauth_console")
_URL_OPTIONS = {"access_token": "jwt_token", "verify": "cert", "http_scheme": "http_scheme"}
_NOT_FOUND = ("SCHEMA_NOT_FOUND", "TABLE_NOT_FOUND", "COLUMN_NOT_FOUND")


def from_url(after_scheme: str) -> Warehouse:
    """As in SQLAlchemy: trino://user:password@host:port/catalog. A schema after that is unused."""
    try:
        url = urlsplit("trino://" + after_scheme)
        port, options = url.port, dict(parse_qsl(url.query))
    except ValueError:
        raise _bad_url() from None
    catalog = unquote(url.path.removeprefix("/").partition("/")[0])
    # With a bare / ? or # in the password, a piece of it would be taken for the host.
    is_cut_wrongly = url.fragment or "@" in url.path + url.query
    if is_cut_wrongly or not (url.hostname and catalog) or options.keys() - _URL_OPTIONS.keys():
        raise _bad_url()
    output: dict[str, Any] = {_URL_OPTIONS[key]: value for key, value in options.items()}
    method = "ldap" if url.password else "jwt" if "jwt_token" in output else "none"
    user, password = (unquote(part or "") for part in (url.username, url.password))
    if method == "none" and not user:
        raise _bad_url()
    place = {"host": url.hostname, "port": port, "database": catalog}
    return from_profile({**output, **place, "method": method, "user": user, "password": password})


def from_profile(output: Mapping[str, Any]) -> Warehouse:
    """Reads the keys of dbt-trino. Unlike it, this checks the server's certificate by default."""
    output = {"database": output.get("catalog"), **output}
    authentication, cert = _authentication(output), str(output.get("cert") or "true")
    if not str(output.get("port") or 0).isdecimal():
        raise UsageError("The Trino target's `port` must be a number. Correct it in profiles.yml.")
    is_unchecked = str(output.get("cert")).lower() == "false"
    return Trino(
        {
            **{key: output.get(key) for key in _CLIENT_KEYS},
            "host": _needed(output, "host"),
            "port": int(output["port"]) if output.get("port") else None,
            "catalog": _needed(output, "database"),
            "user": output.get("impersonation_user") or output.get("user") or None,
            "auth": authentication,
            "http_scheme": "https" if authentication else output.get("http_scheme"),
            "verify": not is_unchecked and (cert.lower() == "true" or cert),
        }
    )


def borrow(driver_connection: Any) -> Connection:
    return TrinoConnection(driver_connection)


class TrinoConnection(Connection):
    ignores_case = True
    skip_duplicates_sql = ""

    def __init__(self, driver_connection: Any) -> None:
        self._driver = driver_connection

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        # The client writes an offset in a form that Trino does not always read.
        values = [
            value.astimezone(timezone.utc) if isinstance(value, datetime) else value
            for value in parameters
        ]
        try:
            cursor = self._driver.cursor(legacy_primitive_types=False).execute(sql, values)
            rows = cursor.fetchall()
        except exceptions.TrinoQueryError as error:
            raise _explained(error) from None
        except (exceptions.Error, exceptions.HttpError, OSError, ValueError) as error:
            raise _unreachable(error) from None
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
        return str(self._driver.catalog).lower()

    def schemas_with(self, table: str, database: str | None = None) -> list[str]:
        tables = quote(database or self.database, "information_schema", "tables")
        sql = f"select table_schema from {tables} where table_name = ? order by table_schema"
        return [row["table_schema"] for row in self.query(sql, [table])]


class Trino(Warehouse):
    default_schema = "default"
    has_roles = True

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
            connection = TrinoConnection(driver_connection)
            connection.query("select 1")  # The client sends nothing until it has a statement.
            yield connection

    def pooled(self) -> AbstractContextManager[Warehouse]:
        return nullcontext(self)  # Statements are HTTP requests, so there is nothing to keep open.


def _authentication(output: Mapping[str, Any]) -> auth.Authentication | None:
    method = output.get("method") or "none"
    if method not in _METHODS:
        raise UsageError(f"The Trino target's method is {method!r}. Use {', '.join(_METHODS)}.")
    if method == "ldap":
        return auth.BasicAuthentication(_needed(output, "user"), _needed(output, "password"))
    if method == "jwt":
        return auth.JWTAuthentication(_needed(output, "jwt_token").strip())
    if method == "certificate":
        files = (_needed(output, key) for key in ("client_certificate", "client_private_key"))
        return auth.CertificateAuthentication(*files)
    if method in ("kerberos", "gssapi"):
        return _kerberos(method, output)
    if method in ("oauth", "oauth_console"):
        handler = (
            auth.WebBrowserRedirectHandler if method == "oauth" else auth.ConsoleRedirectHandler
        )
        return auth.OAuth2Authentication(auth.CompositeRedirectHandler([handler()]))
    return None


def _kerberos(method: str, output: Mapping[str, Any]) -> auth.Authentication:
    settings = {key: output[key] for key in _KERBEROS_KEYS if output.get(key) is not None}
    settings |= {"config": output.get("krb5_config"), "ca_bundle": output.get("cert")}
    mutual = output.get("mutual_authentication")
    if method == "gssapi":
        mode = getattr(auth.GSSAPIAuthentication, f"MUTUAL_{mutual or 'disabled'}".upper())
        return auth.GSSAPIAuthentication(**settings, mutual_authentication=mode)
    if output.get("keytab"):
        os.environ["KRB5_CLIENT_KTNAME"] = output["keytab"]
    settings.setdefault("service_name", "trino")
    return auth.KerberosAuthentication(**settings, mutual_authentication=mutual or False)


def _needed(output: Mapping[str, Any], key: str) -> str:
    if not output.get(key):
        raise UsageError(f"The Trino target lacks `{key}`. Add it in profiles.yml.")
    return str(output[key])


def _bad_url() -> UsageError:
    return UsageError(
        "The Trino URL is not valid. Its form is trino://USER@HOST:PORT/CATALOG, with an optional "
        f":PASSWORD after the user, and the options {', '.join(_URL_OPTIONS)}. In a password, "
        "write @ as %40, / as %2F, ? as %3F, # as %23, % as %25."
    )


def _unreachable(error: Exception) -> WarehouseError:
    # The complaint about a bad header quotes it, and it may be a token.
    cause = "a setting is not valid" if isinstance(error, ValueError) else _first_line(error)
    return WarehouseError(
        f"Cannot connect to Trino: {cause}. Check that the server is up, and the host, port, "
        "user, method and cert in the profile or URL."
    )


def _first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0][:500]


def _explained(error: exceptions.TrinoQueryError) -> WarehouseError:
    said = f"Trino said: {_first_line(error.message)}."
    if error.error_name in _NOT_FOUND:
        return NotInstalledError.after(said)
    if error.error_name == "PERMISSION_DENIED":
        return WarehouseError(f"{said} `dbt-freshness init` prints the rights that a role needs.")
    return WarehouseError(said)
