"""What each way to log in to Trino sends, heard on loopback by a server that refuses everyone."""

import base64
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec

import pytest

from dbt_freshness import UsageError, WarehouseError, warehouse

BASIC = "Basic " + base64.b64encode(b"me:hunter2@/").decode()
PROFILE = {"type": "trino", "host": "127.0.0.1", "catalog": "lake", "user": "me"}


class Refuser(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        has_certificate = bool(self.connection.getpeercert())
        login = (self.headers["X-Trino-User"], self.headers["Authorization"], has_certificate)
        self.server.logins.append(login)
        self.send_response(403)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl, to make a certificate")
    folder = tmp_path_factory.mktemp("tls")
    cert, key = str(folder / "cert.pem"), str(folder / "key.pem")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=me -addext subjectAltName=IP:127.0.0.1"
    arguments = ["openssl", *request.split(), "-out", cert, "-keyout", key]
    subprocess.run(arguments, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=cert)
    context.load_cert_chain(cert, key)
    context.verify_mode = ssl.CERT_OPTIONAL
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.cert, server.key = cert, key
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def no_bundle_in_the_environment(monkeypatch):
    """The client prefers one to the profile's `cert`, under dbt too."""
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)


def logins(server, trino):
    server.logins = []
    refusal = pytest.raises(WarehouseError, match="Cannot connect to Trino")
    with refusal as raised, trino.connect() as connection:
        connection.now()
    assert "hunter2" not in str(raised.value)
    return server.logins


def from_profile(server, **keys):
    files = {"client_certificate": server.cert, "client_private_key": server.key}
    place = {"port": str(server.server_port), "cert": server.cert}
    return warehouse.from_profile({**PROFILE, **files, **place, **keys})


@pytest.mark.parametrize(
    ("keys", "login"),
    [
        ({"http_scheme": "https"}, ("me", None, False)),
        ({"method": "ldap", "password": "hunter2@/"}, ("me", BASIC, False)),
        (
            {"method": "ldap", "password": "hunter2@/", "impersonation_user": "you"},
            ("you", BASIC, False),
        ),
        ({"method": "jwt", "jwt_token": "hunter2\n"}, ("me", "Bearer hunter2", False)),
        ({"method": "certificate"}, ("me", None, True)),
        ({"method": "oauth_console"}, ("me", None, False)),
    ],
)
def test_a_profiles_method(server, keys, login):
    assert logins(server, from_profile(server, **keys)) == [login]


def test_a_urls_password_or_token(server):
    place = f"127.0.0.1:{server.server_port}/lake?verify={server.cert}"
    by_password = warehouse.from_url(f"trino://me:hunter2%40%2F@{place}")
    assert logins(server, by_password) == [("me", BASIC, False)]
    by_token = warehouse.from_url(f"trino://me@{place}&access_token=hunter2")
    assert logins(server, by_token) == [("me", "Bearer hunter2", False)]


@pytest.mark.filterwarnings("ignore:Unverified HTTPS request")
def test_an_unknown_server_gets_no_token_unless_cert_is_false(server):
    keys = {"method": "jwt", "jwt_token": "hunter2"}
    assert logins(server, from_profile(server, **keys, cert=None)) == []
    assert len(logins(server, from_profile(server, **keys, cert=False))) == 1


def test_a_token_that_cannot_be_sent_is_not_quoted(server):
    assert logins(server, from_profile(server, method="jwt", jwt_token="hunter2\nmore")) == []


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"method": "password"}, "Use none, ldap"),
        ({"method": "ldap"}, "lacks `password`"),
        ({"port": "https"}, "must be a number"),
        pytest.param(
            {"method": "kerberos"},
            r"Install trino\[kerberos\]",
            marks=pytest.mark.skipif(bool(find_spec("requests_kerberos")), reason="is installed"),
        ),
    ],
)
def test_a_wrong_profile_names_the_remedy(keys, complaint):
    with pytest.raises(UsageError, match=complaint):
        warehouse.from_profile(PROFILE | keys)
