"""Where messages go, and who hears what. A channel's URL is a secret and is never shown."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from dbt_freshness.errors import FreshnessError, UsageError

TIMEOUT_SECONDS = 30


class DeliveryError(FreshnessError):
    def __init__(self, message: str, channel_is_down: bool, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.channel_is_down, self.wait_seconds = channel_is_down, wait_seconds


@dataclass(frozen=True)
class Channel:
    style: str  # slack, webhook or notify
    owner: str | None
    url: str = field(repr=False)

    @classmethod
    def parse(cls, style: str, text: str) -> "Channel":
        scheme, kind = (r"\w+", "Apprise's") if style == "notify" else ("https?", "http or https")
        match = re.fullmatch(rf"(?:([^=/]+)=)?({scheme}://[^\s/]+\S*)", text.strip(), re.IGNORECASE)
        if not match or re.search(rf"[,;]($|([^=/]+=)?{scheme}://)", match[2]):
            raise UsageError(
                f"--{style} takes one URL or OWNER=URL, where the URL is {kind}. For more "
                "channels repeat the option, or in its variable put only spaces between them."
            )
        return cls(style, match[1] and match[1].strip().lower(), match[2])

    @property
    def id(self) -> str:
        """Stands for the channel in the warehouse and in output."""
        return f"{self.style}-{hashlib.sha256(self.url.encode()).hexdigest()[:12]}"

    def __str__(self) -> str:
        return f"{self.id} ({self.owner})" if self.owner else self.id

    def wants(
        self,
        owners: Iterable[str],
        root_owners: Iterable[str | None],
        channels: Sequence["Channel"],
    ) -> bool:
        """An owner hears of what touches its own; the other channels, of unclaimed root causes."""
        if self.owner:
            return self.owner in map(str.lower, owners)
        claimed = {channel.owner for channel in channels if channel.owner}
        return any((owner or "").lower() not in claimed for owner in root_owners)
