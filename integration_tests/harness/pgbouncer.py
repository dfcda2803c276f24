"""A throwaway PgBouncer in transaction mode, in front of a test's Postgres."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from harness.postgres_server import free_port

PROGRAM = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pgbouncer(server, pool_size):
    """Yields its port. Every client logs in to `server` as postgres."""
    port = free_port()
    config = server.folder / f"pgbouncer_{port}.ini"
    config.write_text(
        "[databases]\n"
        f"* = host=127.0.0.1 port={server.port} user=postgres\n"
        "[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = transaction\ndefault_pool_size = {pool_size}\n"
        # Lend each server connection in turn, and fail a client that would hang.
        "server_round_robin = 1\nquery_wait_timeout = 30\n"
    )
    with subprocess.Popen([PROGRAM, "--quiet", config], user=server.user) as process:
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.05)
            yield port
        finally:
            process.kill()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
