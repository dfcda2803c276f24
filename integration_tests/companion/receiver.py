"""A server on loopback that keeps the messages which `alert` posts to it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "s3cret-path"


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.received, self.failures_left = [], 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, channel):
        return f"http://127.0.0.1:{self.server_port}/{SECRET}/{channel}"

    def take(self):
        received, self.received = self.received, []
        return received


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_failing = self.server.failures_left > 0
        if is_failing:
            self.server.failures_left -= 1
        else:
            self.server.received.append({"channel": self.path.rpartition("/")[2], **body})
        self.send_response(503 if is_failing else 200)
        self.end_headers()

    def log_message(self, *_):
        pass
