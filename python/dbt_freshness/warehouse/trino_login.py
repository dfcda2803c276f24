"""Where a Trino server is and how to log in to it, from a dbt profile or a URL."""

import os
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from trino import auth

from dbt_freshness.errors import UsageError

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


def url_as_profile(after_scheme: str) -> dict[str, Any]:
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
    return {**output, **place, "method": method, "user": user, "password": password}


def driver_settings(output: Mapping[str, Any]) -> dict[str, Any]:
    """Reads the keys of dbt-trino. Unlike it, this checks the server's certificate by default."""
    output = {"database": output.get("catalog"), **output}
    authentication = _authentication(output)
    if not str(output.get("port") or 0).isdecimal():
        raise UsageError("The Trino target's `port` must be a number. Correct it in profiles.yml.")
    return {
        **{key: output.get(key) for key in _CLIENT_KEYS},
        "host": _needed(output, "host"),
        "port": int(output["port"]) if output.get("port") else None,
        "catalog": _needed(output, "database"),
        "user": output.get("impersonation_user") or output.get("user") or None,
        "auth": authentication,
        "http_scheme": "https" if authentication else output.get("http_scheme"),
        "verify": _trusted(output),
    }


def _trusted(output: Mapping[str, Any]) -> bool | str:
    """A file of certificates, True for the usual ones, or False for any server."""
    cert = str(output.get("cert"))
    return {"none": True, "": True, "true": True, "false": False}.get(cert.lower(), cert)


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
    if not find_spec(f"requests_{method}"):
        raise UsageError(f"The method {method} needs more modules. Install trino[{method}].")
    settings = {key: output[key] for key in _KERBEROS_KEYS if output.get(key) is not None}
    settings |= {"config": output.get("krb5_config"), "ca_bundle": _trusted(output)}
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
