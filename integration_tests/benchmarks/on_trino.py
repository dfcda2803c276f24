"""What the package adds to a run on Trino, beside writing each model's row from its own hook."""

import argparse
import statistics
import time
from contextlib import ExitStack

from benchmarks.overhead import SOURCES, project_files
from benchmarks.side_by_side import Bench, time_dbt
from harness.rows import load

WRITE_AT_ONCE = """
    {% macro record_at_once() %}
        {% do dbt_freshness.record() %}
        {% set run = dbt_freshness._run() %}
        {% set held = execute and run.outbox.pending.pop(run.cache.tables[model.unique_id].fqn) %}
        {% do dbt_freshness._try_statements(dbt_freshness._append_rows([held.row])) if held %}
    {% endmacro %}
"""
RUN = ["run", "--select=package:shop", "--threads=16"]


def make_variants(bench, models):
    files = project_files(models, timed=False)
    projects = {
        name: bench.project(files, bare=name == "bare")
        for name in ("bare", "package", "a write for each model")
    }
    at_once = projects["a write for each model"]
    at_once.write({"macros/at_once.sql": WRITE_AT_ONCE})
    at_once.configure(models={"shop": {"+post-hook": "{{ record_at_once() }}"}})
    for name, project in projects.items():
        for n in range(SOURCES):
            load(project, f"s{n}", "03-10 11:00")
        time_dbt(project, *(["parse"] if name == "bare" else ["run", "--select=dbt_freshness"]))
    return projects


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=48)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with ExitStack() as stack:
        projects = make_variants(Bench(stack, "trino"), options.models)
        seconds = {name: [] for name in projects}
        for _ in range(options.repeats):
            for name, project in projects.items():
                seconds[name].append(time_dbt(project, *RUN))
        print(f"{options.models} tables, 16 threads, median of {options.repeats}")
        for name, project in projects.items():
            commits = 'select count(*) from freshness."tbl_freshness$snapshots"'
            made = "" if name == "bare" else f", {project.value(commits)} commits in all"
            print(f"{name:24}{statistics.median(seconds[name]):6.1f} s{made}", flush=True)
        for view in ("current", "monthly", "incidents"):
            started = time.perf_counter()
            projects["package"].view(view)
            print(f"freshness_{view:14}{time.perf_counter() - started:6.1f} s")


if __name__ == "__main__":
    main()
