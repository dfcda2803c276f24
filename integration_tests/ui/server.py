"""A running `dbt-freshness ui`."""

from contextlib import contextmanager
from dataclasses import dataclass

import requests

from companion.driver import start


@dataclass
class Console:
    address: str

    @property
    def origin(self):
        return self.address.partition("/?")[0]

    @property
    def token(self):
        return self.address.partition("=")[2]

    def post(self, action, headers=None, **body):
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        return requests.post(f"{self.origin}/api/{action}", json=body, headers=headers, timeout=300)

    def ask(self, action, **body):
        response = self.post(action, **body)
        assert response.status_code == 200, response.text
        return response.json()


@contextmanager
def console_of(project, *arguments, now):
    with start(project, "ui", "--port", "0", *arguments, TEST_NOW=str(now)) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), process.stderr.read()
            yield Console(address)
        finally:
            process.terminate()
            said = process.communicate(timeout=60)[1]
            print(said)
    assert "Traceback" not in said
