"""A throwaway Trino cluster on loopback: a coordinator, and a worker in a process of its own."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import requests
import trino

from harness.postgres_server import free_port

INSTALLED = Path(os.environ.get("TRINO_PREFIX", Path(__file__).parents[2] / ".tools/trino"))
# A worker makes new classes for each query, on which the optimising compiler would be wasted.
NODE_OPTIONS = {"coordinator": ["-Xmx5G"], "worker": ["-Xmx3G", "-XX:TieredStopAtLevel=1"]}
JAVA_OPTIONS = [
    "-Xss8M",
    "-XX:ReservedCodeCacheSize=512M",
    "-XX:+UseParallelGC",
    "-Djdk.attach.allowAttachSelf=true",
    "-Dfile.encoding=UTF-8",
]


class TrinoServer:
    """Limits on queries, such as the number of stages, stay at Trino's defaults."""

    def __init__(self, address=None, settings=None):
        """With another one's `address`, this only connects."""
        port, _, folder = (address or "").partition(" ")
        self.home = INSTALLED / "opt/trino-server"
        self.port = int(port or free_port())
        self.folder = Path(folder or tempfile.mkdtemp(prefix="dbt_freshness_trino_"))
        self.address = f"{self.port} {self.folder}"
        self.nodes, self.settings = {}, settings or {}

    def __enter__(self):
        (self.folder / "plugin").mkdir()
        (self.folder / "plugin/iceberg").symlink_to(self.home / "plugin/iceberg")
        try:
            self._start("coordinator", self.port)
            self.start_worker()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for process in self.nodes.values():
            process.kill()
            process.wait()
        shutil.rmtree(self.folder)

    def connect(self, **options):
        return trino.dbapi.connect(
            host="127.0.0.1", port=self.port, **{"user": "test", "timezone": "UTC", **options}
        )

    def queries(self):
        """The coordinator's record of recent queries, with their statistics."""
        url = f"http://127.0.0.1:{self.port}/v1/query"
        return requests.get(url, headers={"X-Trino-User": "test"}, timeout=60).json()

    def kill_worker(self):
        self.nodes["worker"].kill()
        self.nodes["worker"].wait()

    def start_worker(self):
        port = free_port()
        self._start("worker", port)
        active = "select http_uri from system.runtime.nodes where node_id = 'worker'"
        deadline = time.monotonic() + 300
        while time.monotonic() < deadline and all(p.poll() is None for p in self.nodes.values()):
            with suppress(trino.exceptions.Error), closing(self.connect()) as connection:
                if connection.cursor().execute(active).fetchall() == [[f"http://127.0.0.1:{port}"]]:
                    return
            time.sleep(0.5)
        logs = [path.read_text()[-3000:] for path in self.folder.glob("*/server.log")]
        raise RuntimeError("Trino did not start:\n" + "\n".join(logs))

    def _start(self, name, port):
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        settings = {
            "node.environment": "test",
            "node.id": name,
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "plugin.dir": self.folder / "plugin",
            "coordinator": name == "coordinator",
            "http-server.http.port": port,
            "http-server.log.enabled": False,
            "discovery.uri": f"http://127.0.0.1:{self.port}",
            "catalog.management": "dynamic",
            "task.concurrency": 1,
            **self.settings,
        }
        if name == "coordinator":
            settings |= {
                "node-scheduler.include-coordinator": False,
                "catalog.store": "memory",
                # A pruning that meets a slow worker takes away the catalog that it has just loaded.
                "catalog.prune.update-interval": "15m",
                "query.min-expire-age": "2m",
            }
        (folder / "config.properties").write_text(
            "".join(f"{key}={value}\n" for key, value in settings.items())
        )
        with (folder / "server.log").open("w") as log:
            self.nodes[name] = subprocess.Popen(
                [
                    INSTALLED / "bin/java",
                    *JAVA_OPTIONS,
                    *NODE_OPTIONS[name],
                    "-Dconfig=config.properties",
                    f"--class-path={self.home}/lib/*",
                    "io.trino.server.TrinoServer",
                ],
                cwd=folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
