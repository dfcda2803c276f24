"""`row_count: usual` on simulated feeds with weekly patterns, growth and noise.

One day in twenty loses half its rows, and stays in the history that later days learn from. Real dbt
measures the partitions. Each day is judged by the days before it alone, from the fifth week on.
"""

import argparse
import random
from contextlib import redirect_stdout
from datetime import date, timedelta
from io import StringIO

from benchmarks.anomalies import share
from benchmarks.side_by_side import new_warehouse
from harness.files import sources
from harness.project import Project
from timeline.volumes import Volume, store_counts

FIRST_DAY, DAYS = date(2025, 9, 1), 26 * 7
SHOP, OFFICE = (0.9, 0.85, 0.9, 1, 1.2, 1.6, 1.3), (1.1, 1, 1, 1, 0.8, 0.25, 0.2)
FEEDS = {
    "steady": Volume(2000, (1,) * 7, 0, 0.03),
    "shop": Volume(2000, SHOP, 0.01, 0.08),
    "office": Volume(2000, OFFICE, 0.02, 0.05),
    "weekdays": Volume(2000, (1.3, 1, 1, 1, 0.9, 0, 0), 0.01, 0.05),
    "booming": Volume(1000, SHOP, 0.06, 0.08),
    "shrinking": Volume(4000, OFFICE, -0.02, 0.08),
    "small": Volume(200, SHOP, 0.01, 0.05),
    "uneven": Volume(2000, SHOP, 0.02, 0.1),
}
# Here a half is not far from an ordinary bad day. They show where the method ends.
HARD_FEEDS = {"erratic": Volume(2000, SHOP, 0.02, 0.2), "tiny": Volume(30, SHOP, 0.01, 0.05)}
SETTINGS = {"partitions": {"column": "day", "error_after": {"row_count": "usual"}}}


def judge(project, feeds, seeds):
    """For each feed, whether each halved day was flagged, and whether each whole day was."""
    tables = {f"{feed}_{seed}": feed for feed in feeds for seed in seeds}
    project.write({"models/sources.yml": sources(**dict.fromkeys(tables, SETTINGS))})
    counts, halved = {}, {}
    for table, feed in tables.items():
        whole, chance = feeds[feed].counts(table, FIRST_DAY, DAYS), random.Random(f"lose {table}")
        counts[table] = whole
        halved[table] = {day for day in whole if chance.random() < 0.05}
        store_counts(
            project, table, {day: n // 2 if day in halved[table] else n for day, n in whole.items()}
        )
    now = f"{FIRST_DAY + timedelta(days=DAYS + 1)} 12:00:00+00"
    with redirect_stdout(StringIO()):
        project.dbt("run", "--select", "dbt_freshness", now=now)
        project.operation("measure_partitions", now=now, start=str(FIRST_DAY))

    flags = {feed: ([], []) for feed in feeds}
    for row in project.view("partitions"):
        table, day = row["table_name"], row["partition_date"]
        if day >= FIRST_DAY + timedelta(weeks=4) and counts[table].get(day):
            flags[tables[table]][day not in halved[table]].append(row["status"] == "error")
    return flags


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--engine", choices=["duckdb", "postgres"], default="duckdb")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1001, 1007))
    options = parser.parse_args()
    with new_warehouse(options.engine) as (folder, warehouse):
        flags = judge(Project(folder, warehouse, {}), FEEDS | HARD_FEEDS, options.seeds)
    flags["all of these"] = [[it for feed in FEEDS for it in flags[feed][side]] for side in (0, 1)]
    print("feed | halved days found | false alarms")
    for feed in [*FEEDS, "all of these", *HARD_FEEDS]:
        print(" | ".join([feed, *map(share, flags[feed])]))


if __name__ == "__main__":
    main()
