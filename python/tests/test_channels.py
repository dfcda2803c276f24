"""Deliveries, to mocks on loopback of a webhook, a mail server, Teams and PagerDuty."""

import email
import json
import socket
import sys
import threading
import time
from email.policy import default
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest
import requests
from aiosmtpd.controller import Controller
from apprise.plugins import pagerduty

from dbt_freshness.alerts import services, webhooks
from dbt_freshness.alerts.channels import Channel, DeliveryError
from dbt_freshness.alerts.courier import Courier
from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.alerts.messages import Message
from dbt_freshness.errors import UsageError
from harness.postgres_server import free_port

SECRET = "s3cret"
OWNER = "<at>everyone</at> <b>"


def message(event="opened", root="raw.feed", text=f"ERROR: raw.feed is 7h old.\nOwner: {OWNER}"):
    return Message(event, Incident(root, root, "error", "source", None, None, [root]), text)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((time.monotonic(), body))
        delay, code, headers = self.server.answers.pop(0) if self.server.answers else (0, 200, {})
        time.sleep(delay)
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    look_up = socket.getaddrinfo

    def checked(host, *arguments, **options):
        assert host == "127.0.0.1"
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", checked)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.answers = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/{SECRET}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def courier(style, url):
    return Courier(Channel.parse(style, url))


def gaps(server):
    return [later - earlier for (earlier, _), (later, _) in pairwise(server.received)]


def test_a_channel_that_answers_after_eleven_seconds_gets_one_copy(server):
    server.answers = [(11, 200, {})]
    courier("slack", server.url).deliver(message())
    assert len(server.received) == 1


def test_a_call_sends_no_second_copy_to_a_channel_that_does_not_answer(server, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.5)
    server.answers = [(1, 200, {})]
    with pytest.raises(DeliveryError, match="did not answer"):
        courier("slack", server.url).deliver(message())
    assert len(server.received) == 1


@pytest.mark.parametrize(("retry_after", "wait"), [("2", 2), ("soon", 1)])
def test_the_wait_that_a_channel_asks_for_is_honoured(server, retry_after, wait):
    server.answers = [(0, 429, {"Retry-After": retry_after})]
    courier("slack", server.url).deliver(message())
    (gap,) = gaps(server)
    assert gap >= wait


def test_ten_incidents_take_a_second_each(server):
    slack = courier("slack", server.url)
    for number in range(10):
        slack.deliver(message(text=str(number)))
    assert [body["text"] for _, body in server.received] == list("0123456789")
    assert min(gaps(server)) >= 1


def test_email():
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(envelope)
            return "250 OK"

    inbox, port = Inbox(), free_port()
    mail_server = Controller(inbox, "127.0.0.1", port, server_hostname="mock", ready_timeout=60)
    mail_server.start()
    try:
        url = f"finance=mailto://127.0.0.1:{port}?from=dbt@example.com&to=finance@example.com"
        courier("notify", url).deliver(message())
    finally:
        mail_server.stop()
    (envelope,) = inbox
    mail = email.message_from_bytes(envelope.content, policy=default)
    assert envelope.rcpt_tos == ["finance@example.com"]
    assert mail["Subject"] == "ERROR: raw.feed is 7h old."
    assert mail.get_content_type() == "text/plain"
    assert mail.get_content().strip() == f"Owner: {OWNER}"


def test_teams(server, monkeypatch):
    post = requests.post  # The mock has no certificate.
    monkeypatch.setattr(requests, "post", lambda url, **rest: post("http" + url[5:], **rest))
    courier("notify", f"workflows://127.0.0.1:{server.server_port}/flow/{SECRET}").deliver(
        message()
    )
    ((_, body),) = server.received
    card = body["attachments"][0]["content"]
    texts = [block["text"].replace("\\", "") for block in card["body"]]
    assert texts == ["ERROR: raw.feed is 7h old.", f"Owner: {OWNER}"]
    assert "entities" not in card["msteams"]  # A name mentions nobody.


def test_pagerduty_has_one_page_for_an_incident_and_its_end_resolves_it(server, monkeypatch):
    monkeypatch.setitem(pagerduty.PAGERDUTY_API_LOOKUP, "us", server.url)
    pager = courier("notify", f"pagerduty://routing@{SECRET}")
    pager.deliver(message(text="ERROR: raw.feed is 7h old.\n" + "long " * 500))
    pager.deliver(message(root="raw.other"))
    pager.deliver(message("recovered", text="RECOVERED: raw.feed is in order again."))
    opened, other, ended = (body for _, body in server.received)
    assert [each["event_action"] for each in (opened, other, ended)] == [
        "trigger",
        "trigger",
        "resolve",
    ]
    assert opened["dedup_key"] == ended["dedup_key"] != other["dedup_key"]
    assert opened["payload"]["summary"].startswith("ERROR: raw.feed is 7h old.")
    assert len(opened["payload"]["summary"]) <= 1024
    assert (opened["routing_key"], opened["payload"]["severity"]) == ("routing", "critical")


def test_a_refusal_and_a_wrong_url_show_no_secret(server, capfd):
    server.answers = [(0, 403, {})]
    with pytest.raises(DeliveryError, match="did not take the message") as refusal:
        courier("notify", server.url.replace("http", "json")).deliver(message())
    with pytest.raises(UsageError, match="Apprise cannot read") as mistake:
        services.check(Channel.parse("notify", f"nosuchservice://{SECRET}"))
    assert SECRET not in f"{refusal.value} {mistake.value} {capfd.readouterr()}"


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(UsageError, match=r"extra \[notify\]"):
        services.check(Channel.parse("notify", "json://127.0.0.1"))
