"""Finds a slow reference table, whose age would hide that of the feed that it is joined with."""

from dbt_freshness.console.durations import format_duration
from dbt_freshness.suggestions.advice import DAY, Advice, Evidence, Numbers


def as_reference(table: Evidence, gets_a_limit: bool) -> list[Advice]:
    feeds = [name for name, rows in table["joined_with"].items() if any(map(_is_a_feed, rows))]
    if not feeds or not table["pace"]:
        return []
    [pace], has_limit = table["pace"], table["declared"]["has_limit"]
    beside = f"and is joined with {feeds[0]}, which loads on most days"
    if pace["days"] < 3:
        # Too few loads to tell a pace.
        if pace["age"] < 30 * DAY:
            return []
        evidence = f"is unchanged for {format_duration(pace['age'])}, {beside}"
        if has_limit:
            return [Advice("freshness_propagate: when_late", f"it {evidence}")]
        # A dead feed that each load replaced whole looks the same, and `never` would hide it.
        choice = "If it is a reference table and no dead feed, set `freshness_propagate: never`."
        return [Advice(None, f"It {evidence}. {choice}")]

    if (gap := _usual_gap(pace)) < 5 * DAY:
        return []
    advice = [
        Advice("freshness_propagate: when_late", f"it loads every {gap / DAY:.0f} days, {beside}")
    ]
    if not has_limit and not gets_a_limit:  # With none, it would never be late.
        limit = f"freshness_error_after: {2 * pace['longest_gap'] / DAY:.0f}d"
        advice.append(Advice(limit, "twice the longest time between its loads"))
    return advice


def _is_a_feed(pace: Numbers) -> bool:
    return bool(pace["days"] >= 10 and _usual_gap(pace) < 2 * DAY)


def _usual_gap(pace: Numbers) -> float:
    """Without the longest, which may be an outage."""
    return float((pace["span"] - pace["longest_gap"]) / (pace["days"] - 2))
