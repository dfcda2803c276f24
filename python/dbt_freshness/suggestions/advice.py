"""Chooses round settings that leave room above what a table usually does."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

from dbt_freshness.console.durations import format_duration, parse_duration

Evidence = dict[str, Any]  # One table, as the operation `_print_evidence` describes it.
Numbers = dict[str, Any]

MINUTE, HOUR, DAY = 60, 3600, 86400
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


@dataclass
class Advice:
    setting: str | None  # `key: value`, or none for what is no setting.
    evidence: str


def advise(table: Evidence) -> list[Advice]:
    return [*_promise(table), *_volume(table), *_window(table), *_time_to_run(table)]


def _promise(table: Evidence) -> list[Advice]:
    if not table["weekdays"]:
        return []
    usual = table["weekdays"][0]
    days = usual["last_day"] - usual["first_day"] + 1
    days_with_loads = sum(day["days_with_loads"] for day in table["weekdays"])
    if days < 14 or days_with_loads < 5:
        return []
    history = f"loads on {days_with_loads:.0f} of {days:.0f} days"
    return _schedule(table, history) or _limits(usual, history)


def _limits(usual: Numbers, history: str) -> list[Advice]:
    peak, words = usual["usual_peak_age"], "the age usually peaks"
    # Among so many loads the longest wait hardly varies from day to day, except by an outage.
    if usual["usual_loads_a_day"] >= 48 and peak > 1.5 * usual["good_peak_age"]:
        peak, words = usual["good_peak_age"], "on days with no outage the age peaks"
    evidence = f"{history}; {words} at {format_duration(peak)}"
    peak = max(peak, 3 * MINUTE)
    return [
        Advice(f"freshness_warn_after: {_round_up(1.5 * peak)}", evidence),
        Advice(
            f"freshness_error_after: {_round_up(2 * peak)}",
            f"twice that; the highest was {format_duration(usual['highest_age'])}",
        ),
    ]


def _schedule(table: Evidence, history: str) -> list[Advice]:
    """For a table that loads once a day or rests on some weekdays, and keeps to its hours."""
    usual = table["weekdays"][0]
    shares = {
        int(day["weekday"]): day["days_with_loads"] / day["days"] for day in table["weekdays"]
    }
    days = [WEEKDAYS[weekday - 1] for weekday, share in shares.items() if share >= 0.7]
    is_once_a_day = usual["usual_loads_a_day"] == 1
    is_erratic = any(0.2 < share < 0.7 for share in shares.values())
    if not days or is_erratic or (len(days) == 7 and not is_once_a_day):
        return []

    first, last = usual["usual_first_load"], usual["usual_last_load"]
    margin = max(HOUR, 6 * usual["first_load_spread"])
    first_hour = math.ceil((first + margin) / HOUR)
    if is_once_a_day:
        hours = [first_hour]
        max_age = first_hour * HOUR - (first - margin) + usual["usual_age_on_landing"]
        # Any wider, and yesterday's load could pass for today's.
        if first_hour > 23 or 2 * margin > 20 * HOUR:
            return []
        pace = f"usually at {_clock(first)} give or take {format_duration(margin / 6)}"
        reason = "room for the earliest likely load, and not for the day before's"
    else:
        last_hour = math.floor((last - 6 * usual["last_load_spread"]) / HOUR)
        hours = list(range(first_hour, last_hour + 1))
        peak = usual["usual_peak_age_within_day"]
        if not hours or peak is None:
            return []
        max_age = 1.5 * max(peak, 3 * MINUTE)
        pace = f"usually from {_clock(first)} to {_clock(last)}"
        reason = f"within a day the age usually peaks at {format_duration(peak)}"

    times = [_clock(hour * HOUR) for hour in hours]
    return [
        Advice("freshness_schedule:", history),
        Advice(f"  days: [{', '.join(days)}]", "each had loads in at least 70% of its weeks"),
        Advice(f"  at: {json.dumps(times)}", pace),
        Advice(f"  timezone: {table['timezone']}", "the zone in which those times were read"),
        Advice(f"  max_age: {_round_up(max_age)}", reason),
        Advice(f"  grace: {_round_up(margin)}", "six times the usual deviation, or an hour"),
    ]


def _volume(table: Evidence) -> list[Advice]:
    """For a table so even that `usual` would notice half a load, and would seldom have spoken."""
    if not table["volume"]:
        return []
    (found,) = table["volume"]
    days, short_days, share = found["days"], found["short_days"], found["least_share"]
    if days < 5 or short_days > max(1, days / 10) or share <= 0.55:
        return []
    given = table["partitions"] if isinstance(table["partitions"], dict) else {}
    parts = {re.sub("[ -]", "_", key.strip().lower()): value for key, value in given.items()}
    limits = {**(parts.pop("error_after", None) or {}), "row_count": "usual"}
    return [
        Advice("freshness_partitions:", f"usually {found['usual_rows']:,.0f} rows a day"),
        *(Advice(f"  {key}: {json.dumps(value)}", "as now") for key, value in parts.items()),
        Advice(
            f"  error_after: {json.dumps(limits)}",
            f"fails a day with under about {share:.0%} of its weekday's rows; "
            f"{short_days:.0f} of the last {days:.0f} would have failed",
        ),
    ]


def _window(table: Evidence) -> list[Advice]:
    parts, heading = {}, "from its restatements"
    for lateness in table["lateness"]:
        lookback = _round_up(max(lateness["needed_lookback"], HOUR))
        evidence = (
            f"would have caught 99.9% of {lateness['row_count']:,.0f} rows; "
            f"the latest came after {format_duration(lateness['reload_lag'])}"
        )
        if "present_lookback" not in lateness:
            return [Advice(None, f"On its event time, a lookback of {lookback} {evidence}.")]
        missed = lateness["missed_rows"]
        heading = (
            f"{missed:,.0f} rows ({missed / lateness['row_count']:.2%}) came later than the "
            f"present lookback of {format_duration(lateness['present_lookback'])}"
        )
        parts["lookback"] = Advice(f"  lookback: {lookback}", evidence)
        if (lateness["present_final_after"] or math.inf) < parse_duration(lookback).total_seconds():
            parts["final_after"] = Advice(f"  final_after: {lookback}", "at least the lookback")
    needed = [lateness["needed_lookback"] for lateness in table["lateness"]]
    for restated in table["restated"]:
        parts["final_after"] = _final_after(restated, needed)

    # dbt replaces a meta key whole, so the window's other parts are repeated.
    given = {key: value for key, value in (table["window"] or {}).items() if key not in parts}
    kept = [Advice(f"  {key}: {json.dumps(value)}", "as now") for key, value in given.items()]
    return [Advice("freshness_window:", heading), *kept, *parts.values()] if parts else []


def _final_after(restated: Numbers, lookbacks: list[float]) -> Advice:
    reach = max(restated["reach"] or 0, restated["lookback"], *lookbacks, HOUR)
    found = (
        f"the oldest of {restated['partitions']:,.0f} older partitions that were rebuilt was "
        f"{format_duration(restated['reach'])} old"
        if restated["partitions"]
        else "no older partition was rebuilt"
    )
    evidence = f"only for a large table or an input with retention; in {restated['days']:.0f} days"
    return Advice(f"  final_after: {_round_up(2 * reach)}", f"{evidence}, {found}")


def _time_to_run(table: Evidence) -> list[Advice]:
    return [
        Advice(
            None,
            f"Run it {_round_up(1.25 * found['longest_wait'] + 5 * MINUTE)} later: "
            f"{found['near_misses']:.0f} of {found['chances']:.0f} times, {source} landed just "
            f"after the build started, usually by {format_duration(found['usual_wait'])}.",
        )
        for source, rows in table["near_misses"].items()
        for found in rows
    ]


def _round_up(seconds: float) -> str:
    """A duration as the settings take it, in the largest unit that adds at most a quarter."""
    for unit, size in (("d", DAY), ("h", HOUR)):
        if math.ceil(seconds / size) * size <= 1.25 * seconds:
            return f"{math.ceil(seconds / size)}{unit}"
    step = 5 if seconds > 20 * MINUTE else 1
    return f"{math.ceil(seconds / MINUTE / step) * step}m"


def _clock(seconds: float) -> str:
    return f"{int(seconds // HOUR):02}:{int(seconds % HOUR // MINUTE):02}"
