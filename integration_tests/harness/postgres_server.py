"""A throwaway Postgres cluster on a free loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

NO_BINARIES = "Postgres server binaries (initdb) are not installed: only the DuckDB half runs"


def find_binaries():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    folders = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((initdb.parent for initdb in folders), default=None)


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class PostgresServer:
    def __init__(self, durable=False):
        self.binaries = find_binaries()
        self.durable = durable
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dbt_freshness_postgres_"))
        # The server refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = (
            f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' "
            f"-c fsync={'on' if self.durable else 'off'}"
        )
        self._run("pg_ctl", "start", "--wait", "--log=server.log", "--options", options)

    def stop(self):
        """Stop as a crash would, with no checkpoint."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        subprocess.run(
            [self.binaries / program, "--pgdata", self.folder / "data", *arguments],
            user=self.user,
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
