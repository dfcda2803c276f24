"""Starts `dbt-freshness serve` on loopback, and talks to it."""

import http.client
import json
import re
from contextlib import closing

from companion.driver import finish, start

TOKEN = "a-token-for-tests-only"


class Webhook:
    def __init__(self, project, *arguments):
        self._process = start(project, "serve", "--port=0", *arguments, DBT_FRESHNESS_TOKEN=TOKEN)
        self.log = self._process.stderr.readline()
        self.port = int(re.search(r"Listening on 127.0.0.1, port (\d+)|$", self.log)[1] or 0)
        assert self.port, self.log

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self.log += finish(self._process).err

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def request(self, method, path, body=None, token=TOKEN):
        with closing(self.connect()) as connection:
            return send(connection, method, path, body, token)

    def post(self, body, token=TOKEN):
        code, text = self.request("POST", "/reports", body, token)
        return code, json.loads(text)


def send(connection, method, path, body=None, token=TOKEN):
    body = json.dumps(body) if isinstance(body, dict | list) else body
    connection.request(method, path, body, {"Authorization": f"Bearer {token}"} if token else {})
    response = connection.getresponse()
    return response.status, response.read().decode()
