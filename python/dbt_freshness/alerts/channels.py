"""Where messages go, and how they get there. A channel's URL is a secret and is never shown."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from dbt_freshness.alerts.incidents import Incident
from dbt_freshness.errors import FreshnessError, UsageError

_TIMEOUT_SECONDS = 10
_RETRY = Retry(
    total=2,
    backoff_factor=0.5,
    allowed_methods=["POST"],
    status_forcelist=[429, 500, 502, 503, 504],
    respect_retry_after_header=False,  # It may say an hour. The next call tries again anyway.
    raise_on_status=False,
)


class DeliveryError(FreshnessError):
    def __init__(self, message: str, channel_is_down: bool) -> None:
        super().__init__(message)
        self.channel_is_down = channel_is_down


@dataclass(frozen=True)
class Channel:
    style: str  # slack or webhook
    owner: str | None
    url: str = field(repr=False)

    @classmethod
    def parse(cls, style: str, text: str) -> "Channel":
        match = re.fullmatch(r"(?:([^=/]+)=)?(https?://[^\s/]+\S*)", text.strip(), re.IGNORECASE)
        if not match or re.search(r"[,;]($|([^=/]+=)?https?://)", match[2]):
            raise UsageError(
                f"--{style} takes one URL or OWNER=URL, where the URL is http or https. For more "
                "channels repeat the option, or in its variable put only spaces between them."
            )
        return cls(style, match[1] and match[1].strip().lower(), match[2])

    @property
    def id(self) -> str:
        """Stands for the channel in the warehouse and in output."""
        return f"{self.style}-{hashlib.sha256(self.url.encode()).hexdigest()[:12]}"

    def __str__(self) -> str:
        return f"{self.id} ({self.owner})" if self.owner else self.id

    def wants(self, incident: Incident, channels: Sequence["Channel"]) -> bool:
        """An owner hears of what touches its own; the other channels, of unclaimed root causes."""
        if self.owner:
            return self.owner in map(str.lower, incident.owners)
        claimed = {channel.owner for channel in channels if channel.owner}
        return (incident.owner or "").lower() not in claimed

    def send(self, payload: object) -> None:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
            try:
                code = session.post(
                    self.url, json=payload, timeout=_TIMEOUT_SECONDS, allow_redirects=False
                ).status_code
            except (requests.RequestException, ValueError) as error:
                # The error's own text holds the URL.
                problem = f"{self} could not be reached ({type(error).__name__})."
                raise DeliveryError(problem, channel_is_down=True) from None
        if not 200 <= code < 300:
            raise DeliveryError(f"{self} answered with HTTP {code}.", code == 429 or code >= 500)
