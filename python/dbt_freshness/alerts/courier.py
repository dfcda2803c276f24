"""Takes messages to one channel, no faster than it can bear."""

import time

from dbt_freshness.alerts import services, webhooks
from dbt_freshness.alerts.channels import Channel
from dbt_freshness.alerts.messages import Message

_PAUSE_SECONDS = 1.0  # Slack's limit for a webhook.
_TRIES = 3
_PATIENCE_SECONDS = 30  # A longer wait is left to a later call.


class Courier:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._send = services.notify if channel.style == "notify" else webhooks.post
        self._not_before = 0.0

    def deliver(self, message: Message) -> None:
        for tries_left in reversed(range(_TRIES)):
            time.sleep(max(0, self._not_before - time.monotonic()))
            pause = _PAUSE_SECONDS
            try:
                return self._send(self._channel, message)
            except webhooks.TryAgainError as error:
                if not tries_left or error.wait_seconds > _PATIENCE_SECONDS:
                    raise
                pause = max(pause, error.wait_seconds)
            finally:
                self._not_before = time.monotonic() + pause
