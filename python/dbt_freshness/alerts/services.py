"""Email, Teams, PagerDuty and the other services that Apprise reaches."""

import hashlib
from typing import Any
from urllib.parse import parse_qs, urlencode

from dbt_freshness.alerts.channels import TIMEOUT_SECONDS, Channel, DeliveryError
from dbt_freshness.alerts.incidents import ENDINGS
from dbt_freshness.alerts.messages import Message
from dbt_freshness.errors import UsageError, missing_extra


def check(channel: Channel) -> None:
    """Refuse a wrong URL now, and not on the day of the first incident."""
    _notifier(channel, {})


def notify(channel: Channel, message: Message) -> None:
    options = {"cto": str(TIMEOUT_SECONDS), "rto": str(TIMEOUT_SECONDS)}
    if channel.url.lower().startswith("pagerduty:"):
        # One page for an incident, which its end resolves. A long summary would be refused.
        key = hashlib.sha256(message.incident.id.encode()).hexdigest()
        options |= {"action": "map", "dedup": key, "overflow": "truncate"}
    level = "warning" if message.incident.severity == "warn" else "failure"
    title, _, body = message.text.partition("\n")
    if not _notifier(channel, options).notify(
        title=title if body or "dedup" not in options else "",
        body=body or title,
        notify_type="success" if message.event in ENDINGS else level,
        body_format="text",
    ):
        # Apprise's own log may quote the URL or the server.
        raise DeliveryError(
            f"{channel} did not take the message. `apprise -vv -b test URL` shows why.",
            channel_is_down=True,
        )


def _notifier(channel: Channel, defaults: dict[str, str]) -> Any:
    try:
        import apprise
    except ImportError as error:
        raise missing_extra("notify", error) from None

    _, has_query, query = channel.url.partition("?")
    options = {name: value for name, value in defaults.items() if name not in parse_qs(query)}
    url = channel.url + (("&" if has_query else "?") + urlencode(options) if options else "")
    # With no images, a message refers to no other host.
    asset = apprise.AppriseAsset(app_id="dbt-freshness", image_url_mask="", image_url_logo="")
    notifier = apprise.Apprise(asset=asset)
    if not notifier.add([url]):
        raise UsageError(
            f"Apprise cannot read the URL of {channel}. `apprise --details` lists the forms."
        )
    return notifier
