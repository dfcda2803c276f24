"""`dbt-freshness run` beside a plain `dbt build` of the same selection, on simulated tables.

Both are whole processes, and take turns in one project, with dbt's parse cache warm.
"""

import argparse
import statistics
from datetime import datetime, timezone

from benchmarks.companion import seconds
from benchmarks.side_by_side import new_warehouse
from companion.driver import EXECUTABLE
from harness.files import model, select_from, sources
from harness.project import DBT, Project
from harness.rows import load

TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}


def compare(engine, models, repeats):
    files = {
        f"models/table_{number}.sql": model(select_from("raw.events"), error_after="1d", **TIMES)
        for number in range(models)
    }
    selection = ("--select", "package:shop")
    commands = {"dbt build": (DBT, "build"), "dbt-freshness run": (EXECUTABLE, "run")}
    with new_warehouse(engine) as (folder, warehouse):
        project = Project(folder, warehouse, {"models/raw.yml": sources(events=TIMES), **files})
        load(project, "events", datetime.now(timezone.utc))
        seconds(project, DBT, "build")
        times = {name: [] for name in commands}
        for _ in range(repeats):
            for name, command in commands.items():
                times[name].append(seconds(project, *command, *selection))
        assert len(project.ledger("table_0")) == 1 + 2 * repeats

    for name, each in times.items():
        spread = f"{min(each):.2f} to {max(each):.2f}"
        print(f"{engine:9} {name:18} {statistics.median(each):5.2f} s  ({spread})")
    plain, ours = map(statistics.median, times.values())
    print(f"{engine:9} run takes {ours / plain:.2f}x dbt build (target 1.3x)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engines", default="duckdb,postgres")
    parser.add_argument("--models", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    for engine in options.engines.split(","):
        compare(engine, options.models, options.repeats)


if __name__ == "__main__":
    main()
