"""The database crashes and comes back while reports are arriving."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.driver import command
from companion.webhook_client import Webhook
from harness.postgres_server import PostgresServer
from harness.project import Project
from harness.warehouses import Postgres

SENDERS, REPORTS_EACH = 4, 150
PASSWORD = "unused-password"  # In the harness's profile.


@pytest.mark.usefixtures("postgres")  # For its skip. This test stops a server of its own.
def test_every_acknowledged_report_is_stored_exactly_once(tmp_path):
    acknowledged, answers = [], Counter()
    deadline = time.monotonic() + 120

    def send_all(sender):
        for number in range(REPORTS_EACH):
            key, code = f"{sender}-{number}", None
            # Only a refused report is sent again, so one that was acknowledged and lost stays lost.
            while code not in (200, 201):
                assert time.monotonic() < deadline
                code, _ = webhook.post({"table": "raw.orders", "key": key})
                answers[code] += 1
            acknowledged.append(key)

    with PostgresServer() as server:
        project = Project(tmp_path, Postgres(server), {"models/one.sql": "select 1 as id"})
        project.dbt("run", "--select", "one", now=None)
        # The webhook must not trust a server that acknowledges commits before writing them.
        project.query(f"alter database {project.warehouse.database} set synchronous_commit = off")

        with Webhook(project) as webhook, ThreadPoolExecutor(SENDERS) as pool:
            senders = [pool.submit(send_all, sender) for sender in range(SENDERS)]
            while len(acknowledged) < 100 and time.monotonic() < deadline:
                time.sleep(0.01)
            server.stop()
            try:
                health = webhook.request("GET", "/health")
                status = command(project, "status")
            finally:
                server.start()
            for sender in senders:
                sender.result()
            assert webhook.request("GET", "/health")[0] == 200

            # No request meets this restart, so every connection that the webhook kept is dead.
            server.stop()
            server.start()
            after_restart = [webhook.post({"table": "raw.later"})[0] for _ in range(10)]
        stored = [row["report_key"] for row in project.ledger("raw.orders")]

    assert len(acknowledged) == SENDERS * REPORTS_EACH
    assert sorted(stored) == sorted(acknowledged)
    assert answers[503] > 0 and answers.keys() <= {200, 201, 503}
    assert after_restart == [201] * 10
    assert (health[0], status.code) == (503, 3)
    assert PASSWORD not in webhook.log + health[1] + status.err
