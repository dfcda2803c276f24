"""Windowed models beside a plain view of the same SQL, which is what a full rebuild would give.

In a model's SQL and in its steps, `$name` is one of its own source tables, `$window(x)` is
`in_window('x')`, and a time such as '03-08 12:00' is in 2026, UTC.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from late_data.feeds import run, source, windowed

REAL_CLOCK = None
# With no table too small for it, every query runs once for fingerprints and again for its rows.
AS_IF_LARGE = {"dbt_freshness_large_table_rows": 0}


@dataclass
class Case:
    """`steps` change the sources. The model is built after each."""

    tables: dict
    sql: str
    steps: list
    key: object = None
    window: dict = field(default_factory=dict)
    meta: dict | None = None

    def model(self, name, **window):
        window = {**self.window, **window}
        meta = {} if "column" in window else {"freshness_ingestion_time": "ingested_at"}
        key = {"unique_key": self.key} if self.key else {}
        return windowed(self.text(name), meta if self.meta is None else self.meta, window, **key)

    def text(self, name):
        sql = re.sub(r"\$window\(\)", "{{ dbt_freshness.in_window() }}", self.sql)
        sql = re.sub(r"\$window\(([^)]+)\)", r"{{ dbt_freshness.in_window('\1') }}", sql)
        sql = re.sub(r"@(\w+)", rf"source('raw', '{name}_\1')", sql)
        return re.sub(r"\$(\w+)", lambda table: source(f"{name}_{table[1]}"), sql)

    def sources(self, name):
        roles = {"event_at": "freshness_event_time", "ingested_at": "freshness_ingestion_time"}
        return [
            {
                "name": f"{name}_{table}",
                "config": {"meta": {key: time for time, key in roles.items() if time in columns}},
            }
            for table, columns in self.tables.items()
        ]

    def step(self, name, number):
        sql = self.steps[number] if number < len(self.steps) else ""
        sql = re.sub(r"'(\d\d-\d\d \d\d:\d\d)'", r"cast('2026-\1:00+00' as timestamptz)", sql)
        return re.sub(r"\$(\w+)", rf"raw.{name}_\1", sql)


@dataclass
class Build:
    """One run of one model."""

    before: Counter | None
    after: Counter
    rebuild: Counter
    error: str | None

    @property
    def is_exact(self):
        return self.error is None and self.after == self.rebuild

    @property
    def is_refused(self):
        return "Nothing was changed" in (self.error or "") and self.after == self.before


class Rebuilds:
    """`variants` maps a suffix of the model's name to further settings of its window."""

    def __init__(self, new_project, cases, variants, **options):
        self.cases, self.builds = cases, {}
        self.models = {name + suffix: name for name in cases for suffix in variants(name)}
        files = {
            f"models/{name}{suffix}.sql": case.model(name, **window)
            for name, case in cases.items()
            for suffix, window in variants(name).items()
        }
        files |= {
            f"models/{name}_rebuilt.sql": case.text(name).replace("is_catch_up", "in_window")
            for name, case in cases.items()
        }
        tables = [table for name, case in cases.items() for table in case.sources(name)]
        files["models/sources.yml"] = {"sources": [{"name": "raw", "tables": tables}]}
        self.project = new_project(files, **options)
        if self.project.warehouse.engine == "trino":
            self.project.set_profile(threads=12)
        creates = [
            f"create table raw.{name}_{table} ({columns})"
            for name, case in cases.items()
            for table, columns in case.tables.items()
        ]
        self.project.query("; ".join(["create schema raw", *creates]))

    def play(self, now=REAL_CLOCK):
        for number in range(max(len(case.steps) for case in self.cases.values())):
            playing = [name for name, case in self.cases.items() if number < len(case.steps)]
            steps = [self.cases[name].step(name, number) for name in playing]
            if any(steps):
                self.project.query("; ".join(filter(None, steps)))
            models = [model for model, name in self.models.items() if name in playing]
            selection = ["--select", *models] if number else []
            outcome = run(self.project, *selection, now=now, check=False)
            rebuilt = {name: self.rows(f"{name}_rebuilt") for name in playing}
            for model in models:
                builds = self.builds.setdefault(model, [])
                error = None if outcome.status(model) == "success" else outcome.nodes[model].message
                assert builds or not error, error
                before = builds[-1].after if builds else None
                builds.append(Build(before, self.rows(model), rebuilt[self.models[model]], error))
        return self

    def rows(self, model):
        rows = self.project.query(f"select * from analytics.{model}")
        return Counter(tuple(row.values()) for row in rows)
