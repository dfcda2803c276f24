"""Lays the figures of `freshness_hops` end to end, from a table's `fresh_at` until now."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from dbt_freshness.warehouse import Row

WORDS = {
    "load": "from its fresh_at to the end of its job",
    "wait": "waited for its job to start",
    "job": "its job ran",
    "silent": "sent nothing newer",
    "idle": "not built since",
    "unobserved": "not observed since",
}


class Step(NamedTuple):
    fqn: str
    step: str
    started_at: datetime
    ended_at: datetime
    seconds: float


class Chains:
    """Takes `freshness_current` by fqn, and the hops that are `is_oldest_parent`."""

    def __init__(self, tables: Mapping[str, Row], hops: list[Row]) -> None:
        self._tables = tables
        self._latest = {hop["fqn"]: hop for hop in hops if hop["is_latest"]}
        self._by_job = {hop["job_id"]: hop for hop in hops if hop["job_id"] is not None}

    def steps(self, table: Row) -> Iterator[Step]:
        """They add up to the table's data age."""
        since = table["fresh_at"]
        if since is None or table["basis"] == "static":
            return
        for fqn, step, until in self._ends(table):
            until = max(since, until)
            if until > since or step in ("load", "wait", "job"):
                yield Step(fqn, step, since, until, until.timestamp() - since.timestamp())
            since = until

    def _chain(self, fqn: str) -> list[Row]:
        """From the oldest source on, through the builds that were really read."""
        chain: dict[int | None, Row] = {}
        hop = self._latest.get(fqn)
        while hop and hop["job_id"] not in chain:
            chain[hop["job_id"]] = hop
            hop = self._by_job.get(hop["parent_job_id"])
        return list(chain.values())[::-1]

    def _ends(self, table: Row) -> Iterator[tuple[str, str, datetime]]:
        chain = self._chain(table["fqn"])
        holder = origin = chain[0]["parent_fqn"] if chain else table["fqn"]
        source = self._tables.get(origin)
        is_source = source is not None and source["resource_type"] in ("source", "external")
        read = chain[0]["parent_fresh_at"] if chain else table["fresh_at"]

        def pause(until: datetime) -> Iterator[tuple[str, str, datetime]]:
            """While the source is seen to have nothing newer, no build would have helped."""
            is_at_source = is_source and holder == origin
            if source and is_source and (is_at_source or source["fresh_at"] == read):
                seen_until = source["basis"] != "loader" and source["last_observed_at"]
                yield origin, "silent", min(until, seen_until or until)
            yield holder, "unobserved" if is_at_source else "idle", until

        if chain:
            yield origin, "load", chain[0]["parent_ready_at"]
        elif not is_source and table["materialized"] != "view" and table["last_loaded_at"]:
            yield origin, "load", min(table["last_loaded_at"], table["checked_at"])
        for hop in chain:
            if hop["job_id"] is not None:  # A view has no job.
                silence = timedelta(seconds=hop["silent_seconds"] or 0)
                yield hop["fqn"], "wait", hop["job_started_at"] - silence
                yield from pause(hop["job_started_at"])
                yield hop["fqn"], "job", hop["job_ended_at"]
                holder = hop["fqn"]
        yield from pause(table["checked_at"])


def totals(steps: Iterable[Step]) -> dict[tuple[str, str], float]:
    """The seconds of each table and kind of step, in order. A silence can come in several parts."""
    seconds: dict[tuple[str, str], float] = {}
    for step in steps:
        seconds[step.fqn, step.step] = seconds.get((step.fqn, step.step), 0) + step.seconds
    return seconds
