"""freshness_is_usual and `suggest` on simulated feeds with jitter and outages.

An outage drops two loads in a row, the shortest that leaves a silence of three usual gaps.

The test is compiled by dbt, and its SQL is then run with the clock set to each moment: a second
before each outage ends, and at random moments outside outages. Earlier outages stay in its history.
The z-score compares the present age with the gaps between loads in the 14 days before.

`suggest` sees the first 13 weeks. Its YAML is applied, the later weeks are loaded and observed, and
freshness_incidents is compared with the outages.
"""

import argparse
import random
import statistics
from bisect import bisect_right
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from datetime import timedelta
from io import StringIO
from itertools import pairwise

import yaml

from benchmarks.side_by_side import new_warehouse
from companion.driver import command
from harness.files import sources
from harness.project import NOW, Project
from timeline.feeds import DAY, FEEDS, START, WEEK, checks, store

THEN = START + 13 * WEEK
SECOND = timedelta(seconds=1)
# The weeks that each feed lasts, and the number of loads from one outage to the next.
LENGTHS = {
    "stream": (16, 1000),
    "hourly": (21, 130),
    "weekdays": (53, 20),
    "weekday_hours": (21, 95),
    "weekly": (133, 12),
}


@dataclass
class Simulation:
    feed: str
    seed: int

    def __post_init__(self):
        weeks, spacing = LENGTHS[self.feed]
        self.table = f"{self.feed}_{self.seed}"
        self.chance = random.Random(self.table)
        due = FEEDS[self.feed].loads(self.table, weeks)
        starts = [
            block + self.chance.randrange(spacing - 4)
            for block in range(0, len(due) - spacing, spacing)
        ]
        dropped = {start + later for start in starts for later in (1, 2)}
        self.loads = [at for number, at in enumerate(due) if number not in dropped]
        self.all_outages = [(due[start], due[start + 3]) for start in starts]
        self.outages = [outage for outage in self.all_outages if outage[0] > THEN]

    def in_outage(self, moment):
        return any(start <= moment <= end for start, end in self.all_outages)

    def healthy_moments(self, count):
        moments = []
        while len(moments) < count:
            moment = THEN + self.chance.random() * (self.loads[-1] - THEN)
            if not self.in_outage(moment):
                moments.append(moment)
        return moments

    def z_score_flags(self, moment):
        first, last = (bisect_right(self.loads, at) for at in (moment - 14 * DAY, moment))
        window = self.loads[max(first - 1, 0) : last]
        gaps = [(later - earlier) / SECOND for earlier, later in pairwise(window)]
        if len(gaps) < 2:
            return False
        age = (moment - window[-1]) / SECOND
        return age - statistics.fmean(gaps) > 3 * statistics.stdev(gaps)


def declare(project, simulations, suggested):
    settings = {"ingestion_time": "ingested_at", "append_only": True}
    declared = sources(**{each.table: settings for each in simulations})
    for table in declared["sources"][0]["tables"]:
        table["config"]["meta"].update(suggested.get(table["name"], {}))
        table["data_tests"] = checks(**{table["name"]: ("freshness_is_usual", {})})
    project.write({"models/sources.yml": declared})


def share(flags):
    return f"{sum(flags)}/{len(flags)} ({sum(flags) / len(flags):.1%})"


def judge_the_test(project, simulations, moments):
    declare(project, simulations, {})
    for each in simulations:
        store(project, each.table, each.loads)
    with redirect_stdout(StringIO()):
        nodes = project.dbt("compile", "--select", "resource_type:test").nodes
    print("feed | outages flagged | false alarms | z-score: outages flagged | false alarms")
    with closing(project.warehouse.connect()) as connection:

        def test_flags(each, moment):
            query = nodes[each.table].node.compiled_code.replace(NOW, str(moment))
            return any(row[1] for row in connection.execute(query).fetchall())

        for feed in FEEDS:
            own = [each for each in simulations if each.feed == feed]
            broken = [(each, end - SECOND) for each in own for _, end in each.outages]
            healthy = [(each, at) for each in own for at in each.healthy_moments(moments)]
            columns = [
                share([flags(*case) for case in cases])
                for flags in (test_flags, Simulation.z_score_flags)
                for cases in (broken, healthy)
            ]
            print(" | ".join([feed, *columns]), flush=True)


def judge_the_suggestions(project, simulations):
    declare(project, simulations, {})
    for each in simulations:
        store(project, each.table, [at for at in each.loads if at < THEN])
    printed = yaml.safe_load(command(project, "suggest", now=THEN).out)
    suggested = {it["name"]: it["config"]["meta"] for it in printed["sources"][0]["tables"]}
    declare(project, simulations, suggested)
    with redirect_stdout(StringIO()):
        project.dbt("run", now=THEN)
        project.operation("observe", now=THEN)
        for each in simulations:
            store(project, each.table, [at for at in each.loads if at >= THEN])
        project.operation("observe", now=max(each.loads[-1] for each in simulations))
    incidents = project.view("incidents")

    print("feed | later loads | incidents outside outages | outages with an incident | settings")
    for feed in FEEDS:
        own, false_alarms, caught = [it for it in simulations if it.feed == feed], 0, []
        for each in own:
            spans = [
                (row["started_at"], row["ended_at"] or each.loads[-1])
                for row in incidents
                if row["fqn"].endswith(f".{each.table}") and row["started_at"] < each.loads[-1]
            ]
            false_alarms += sum(not each.in_outage(start) for start, _ in spans)
            caught += [
                any(start < closes and end > opens for start, end in spans)
                for opens, closes in each.outages
            ]
        loads = sum(at >= THEN for each in own for at in each.loads)
        print(f"{feed} | {loads} | {false_alarms} | {share(caught)} | {suggested[own[0].table]}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", choices=["duckdb", "postgres"], default="duckdb")
    parser.add_argument("--part", choices=["usual", "suggest"], action="append")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1001, 1006))
    parser.add_argument("--moments", type=int, default=100, help="healthy ones for each seed")
    options = parser.parse_args()
    simulations = [Simulation(feed, seed) for feed in FEEDS for seed in options.seeds]

    for part in options.part or ["usual", "suggest"]:
        with new_warehouse(options.engine) as (folder, warehouse):
            project = Project(folder, warehouse, {})
            if part == "usual":
                judge_the_test(project, simulations, options.moments)
            else:
                judge_the_suggestions(project, simulations)


if __name__ == "__main__":
    main()
