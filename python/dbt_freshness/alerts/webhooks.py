"""Posts a message to a Slack-style or a plain webhook."""

import html

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from dbt_freshness.alerts.channels import TIMEOUT_SECONDS, Channel, DeliveryError
from dbt_freshness.alerts.messages import Message

_WORTH_REPEATING = (429, 500, 502, 503, 504)
_LONGEST_WAIT_SECONDS = 3600


class TryAgainError(DeliveryError):
    """The channel has said that it did not take the message, or was never reached."""


def post(channel: Channel, message: Message) -> None:
    # Escaped, a name such as <!channel> stays text.
    for_slack = {"text": html.escape(message.text, quote=False), "mrkdwn": False}
    body = for_slack if channel.style == "slack" else message.as_json()
    try:
        # Only the status is needed, so a body that is slow or cut off does not matter.
        with requests.post(
            channel.url, json=body, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as answer:
            code, retry_after = answer.status_code, answer.headers.get("Retry-After")
    except requests.ReadTimeout:
        # It may well have the message, so this call sends no second copy.
        problem = f"{channel} did not answer within {TIMEOUT_SECONDS} seconds."
        raise DeliveryError(problem, channel_is_down=True) from None
    except (requests.RequestException, ValueError) as error:
        # The error's own text holds the URL.
        problem = f"{channel} could not be reached ({type(error).__name__})."
        raise TryAgainError(problem, channel_is_down=True) from None

    problem = f"{channel} answered with HTTP {code}."
    if code in _WORTH_REPEATING:
        raise TryAgainError(problem, channel_is_down=True, wait_seconds=_seconds(retry_after))
    if not 200 <= code < 300:
        raise DeliveryError(problem, channel_is_down=code >= 500)


def _seconds(retry_after: str | None) -> float:
    try:
        return min(Retry().parse_retry_after(retry_after or "0"), _LONGEST_WAIT_SECONDS)
    except (InvalidHeader, ValueError, OverflowError):
        return 0
