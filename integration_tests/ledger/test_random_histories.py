"""Random DAGs and histories through real dbt: no table is ever shown fresher than its contents.

Each simulated source row has a stamp, and each model keeps, for each source behind it, the newest
stamp that has reached it along every path. So a table's own rows say how old it really is.
"""

import os
import random
from datetime import timedelta

import pytest

from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import literal, report

SEEDS = range(int(os.environ.get("PROPERTY_SEEDS", 1)))
STEPS = 10
LIMIT = timedelta(hours=24)
OBSERVED = {"ingestion_time": "ingested_at"}
LOADER = {"basis": "loader"}
SOURCES = {"s0": OBSERVED, "s1": OBSERVED, "s2": OBSERVED, "reported": LOADER, "undated": LOADER}
MODELS = [f"m{number}" for number in range(10)]
IN_TROUBLE = "execute and this.name in env_var('{}', '').split()"


def relation(name):
    return select_from(name).removeprefix("select * from ")


class History:
    def __init__(self, seed, new_project, monkeypatch):
        self.random, self.monkeypatch = random.Random(seed), monkeypatch
        self.now, self.unreadable, self.log = utc("03-01 00:00"), set(), []
        appended = f"""
            select origin, stamp from {relation("raw.s0")}
            {{% if is_incremental() and {IN_TROUBLE.format("STUCK")} %}} where false {{% endif %}}
        """
        self.project = new_project(
            {
                "models/sources.yml": sources(**SOURCES),
                "models/appended.sql": model(appended, "incremental", ingestion_time="stamp"),
                **{f"models/{name}.sql": self.random_model(name) for name in MODELS},
            }
        )
        self.project.query("create schema raw")
        for name in SOURCES:
            columns = "origin text, stamp timestamptz, ingested_at timestamptz"
            self.project.query(f"create table raw.{name} ({columns})")

    def random_model(self, name):
        earlier = ["appended", *MODELS[: MODELS.index(name)]]
        dated = [f"raw.{source}" for source in SOURCES if source != "undated"]
        parents = self.random.sample(earlier[-4:] + dated, self.random.randint(1, 2))
        if self.random.random() < 0.1 or name == MODELS[-1]:
            parents.append("raw.undated")
        newest = " union all ".join(
            f"select origin, max(stamp) as stamp from {relation(parent)} group by origin"
            for parent in parents
        )
        sql = f"""
            select origin, min(stamp) as stamp from ({newest}) as paths
            {{% if {IN_TROUBLE.format("FAILING")} %}} where nonsense {{% endif %}}
            group by origin
        """
        materialized = self.random.choice(["table"] * 4 + ["view"] * 4 + ["ephemeral"])
        self.log.append(f"{name} is a {materialized} on {parents}")
        return model(sql, materialized, error_after="24h")

    def load(self, names):
        self.now += timedelta(hours=self.random.randint(2, 14))
        for name in names:
            stamp = self.now - timedelta(minutes=self.random.randint(1, 100))
            row = f"'{name}', {literal(stamp)}, {literal(stamp)}"
            self.project.query(f"insert into raw.{name} values ({row})")
            if name == "reported":
                report(self.project, "raw.reported", stamp)

    def set_unreadable(self, names):
        for name in names ^ self.unreadable:
            old, new = ("ingested_at", "away") if name in names else ("away", "ingested_at")
            self.project.query(f"alter table raw.{name} rename column {old} to {new}")
        self.unreadable = names

    def some(self, names, chance):
        return [name for name in names if self.random.random() < chance]

    def run(self, *arguments, failing=(), stuck=()):
        self.log.append(f"{self.now}: {arguments}, failing {failing}, stuck {stuck}")
        self.monkeypatch.setenv("FAILING", " ".join(failing))
        self.monkeypatch.setenv("STUCK", " ".join(stuck))
        outcome = self.project.dbt("run", *arguments, now=self.now, check=False)
        assert outcome.nodes, outcome.log
        return [name for name in MODELS if name in outcome.nodes]

    def step(self, is_deferred):
        """Returns the schema that was built, and the models in it that the run answers for."""
        self.load(self.some(SOURCES, 0.6))
        self.set_unreadable(set(self.some(["s0", "s1", "s2"], 0.15)))
        for name in self.some(MODELS, 0.1):
            self.project.write({f"models/{name}.sql": self.random_model(name)})
        for name in self.some(MODELS, 0.05) + self.some(["appended"], 0.5):
            self.log.append(f"{self.now}: a report on {name}")
            report(self.project, name, self.now - timedelta(seconds=1))
        selection = ["--select", self.random.choice(MODELS), *self.some(["appended", *MODELS], 0.4)]
        troubles = {"failing": self.some(MODELS, 0.1), "stuck": self.some(["appended"], 0.4)}
        if not is_deferred:
            self.run(*selection, **troubles)
            return "analytics", ["appended", *MODELS]
        state = ["--defer", "--state", str(self.project.folder / "production")]
        state += self.some(["--favor-state"], 0.3)
        return "dev", self.run("--target=dev", *state, *selection, "freshness_current", **troubles)

    def shown_and_held(self, schema, names):
        """For each table that can be read: its verdict, and the newest stamp of each origin."""
        existing = self.project.column(
            f"select table_name from information_schema.tables where table_schema = '{schema}'"
        )
        current = f"select * from {schema}_freshness.freshness_current"
        for row in self.project.query(f"{current} where table_schema = '{schema}'"):
            if (name := row["table_name"]) in names and name in existing:
                newest = f"select origin, max(stamp) as stamp from {schema}.{name} group by origin"
                yield row, {each["origin"]: each["stamp"] for each in self.project.query(newest)}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_table_is_shown_fresher_than_its_contents(new_project, monkeypatch, seed):
    history, statuses = History(seed, new_project, monkeypatch), set()

    def assert_exact_after_a_full_run():
        history.set_unreadable(set())
        history.load(SOURCES)
        history.run()
        for row, held in history.shown_and_held("analytics", MODELS):
            expected = None if "undated" in held else min(held.values())
            assert row["fresh_at"] == expected, (row["fqn"], "\n".join(history.log))

    history.project.operation("observe", now=history.now)
    assert_exact_after_a_full_run()
    history.project.dbt("parse", "--target-path=production")
    for step in range(STEPS):
        for row, held in history.shown_and_held(*history.step(is_deferred=step % 4 == 2)):
            statuses.add(row["status"])
            story = row["fqn"], "\n".join(history.log)
            if row["fresh_at"]:
                assert "undated" not in held and row["fresh_at"] <= min(held.values()), story
            if row["status"] == "pass":
                assert row["fresh_at"] >= history.now - LIMIT, story
    assert {"pass", "unchecked"} <= statuses
    assert_exact_after_a_full_run()
