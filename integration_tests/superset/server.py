"""A throwaway Superset on a free loopback port, from the environment in .tools/superset."""

import os
import secrets
import subprocess
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.request import urlopen

from harness.postgres_server import free_port
from harness.project import PACKAGE

PROGRAMS = PACKAGE / ".tools/superset/bin"
START_SECONDS = 120


@dataclass
class Superset:
    url: str
    password: str
    user: str = "admin"


@contextmanager
def superset_server(folder):
    assert (PROGRAMS / "superset").exists(), "Superset is not installed: run `make test-superset`"
    port = free_port()
    superset = Superset(f"http://127.0.0.1:{port}", secrets.token_hex())
    environment = {
        **os.environ,
        "SUPERSET_HOME": str(folder),
        "SUPERSET_SECRET_KEY": secrets.token_hex(),
    }
    names = ["--firstname", "Test", "--lastname", "Admin", "--email", "admin@example.invalid"]
    login = ["--username", superset.user, "--password", superset.password]
    for arguments in (["db", "upgrade"], ["fab", "create-admin", *login, *names], ["init"]):
        command = [PROGRAMS / "superset", *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    log = folder / "server.log"
    serve = ["--bind", f"127.0.0.1:{port}", "--threads", "4", "--timeout", "120"]
    with (
        log.open("w") as output,
        subprocess.Popen(
            [PROGRAMS / "gunicorn", *serve, "superset.app:create_app()"],
            env=environment,
            cwd=folder,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            assert _comes_up(superset.url, process), log.read_text()
            yield superset
        finally:
            process.terminate()


def _comes_up(url, process):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urlopen(f"{url}/health", timeout=5):
            return True
        time.sleep(0.5)
    return False
