"""Seeded models and histories, each against the same SQL as a plain view.

MODEL_SEEDS=20 tries twenty seeds, of ten histories each, in place of three.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone

import pytest

from late_data.rebuilds import AS_IF_LARGE, Case, Rebuilds

HISTORIES, STEPS = 10, 5
START, HOUR, DAY = datetime(2026, 2, 1, tzinfo=timezone.utc), timedelta(hours=1), timedelta(days=1)
COLUMNS = "id int, c int, amount int, event_at timestamptz, ingested_at timestamptz"
LOCAL_DAY = "cast(event_at at time zone 'America/New_York' as date)"
UNION = (
    "(select * from $a where $window() union all select * from $b where $window()) as both_sides"
)
INPUTS = {
    "one": "(select * from $a where $window()) as a",
    "union": UNION,
    "join": """(
        select a.id, a.c, a.amount, a.event_at,
            greatest(a.ingested_at, b.ingested_at) as ingested_at
        from $a as a
        join (select c, max(ingested_at) as ingested_at from $b group by 1) as b on a.c = b.c
        where $window(a.ingested_at)
    ) as joined""",
    "anti_join": """(
        select * from $a as a
        where $window() and not exists (select 1 from $b as b where b.c = a.c and b.amount > 70)
    ) as unmatched""",
}
# The SQL over an input, its key, its window's column, and a column whose old values may drift.
SHAPES = {
    "rows": ("select id, amount, event_at, ingested_at from {}", "id", None, None),
    "events": ("select id, amount, event_at from {}", "id", "event_at", None),
    "newest_of_each": (
        """select c, id, ingested_at from (
            select *, row_number() over (partition by c order by ingested_at desc, id) as n from {}
        ) as ranked where n = 1""",
        "c",
        None,
        None,
    ),
    "balance": (
        "select id, event_at, sum(amount) over (order by event_at, id) as balance from {}",
        "id",
        "event_at",
        None,
    ),
    "total_of_each": (
        "select c, max(ingested_at) as ingested_at, sum(amount) as total from {} group by 1",
        "c",
        None,
        2,
    ),
    "local_days": (
        f"select {LOCAL_DAY} as day, c % 2 as kind, count(*) as n, sum(amount) as total "
        "from {} group by 1, 2",
        ["day", "kind"],
        "day",
        None,
    ),
}


@dataclass
class History:
    """Statements that change two tables. Every change of a row gives it a new ingestion time."""

    dice: random.Random
    now: datetime = START + 12 * DAY
    ids: dict = field(default_factory=lambda: {"a": [], "b": []})
    made: int = 0

    def moment(self, first, last):
        minutes = self.dice.randint(0, int((last - first).total_seconds() // 60))
        return f"'{first + timedelta(minutes=minutes):%m-%d %H:%M}'"

    def insert(self, table, since=None, count=3):
        rows = []
        for _ in range(count):
            self.made += 1
            self.ids[table].append(self.made)
            c, amount = self.dice.randint(1, 6), self.dice.randint(-20, 99)
            since = since or self.now - 6 * HOUR
            event = self.moment(self.dice.choice([START, since]), self.now)
            rows.append(f"({self.made}, {c}, {amount}, {event}, {self.moment(since, self.now)})")
        return f"insert into ${table} values {', '.join(rows)}"

    def insert_behind(self, table):
        return self.insert(table, since=START, count=2)

    def update(self, table):
        return (
            f"update ${table} set amount = amount + 7, "
            f"ingested_at = {self.moment(self.now, self.now)} "
            f"where id = {self.dice.choice(self.ids[table])}"
        )

    def delete(self, table):
        return f"delete from ${table} where id = {self.dice.choice(self.ids[table])}"

    def reload(self, table):
        return f"update ${table} set ingested_at = {self.moment(self.now, self.now)}"

    def expire(self, table):
        column = self.dice.choice(["event_at", "ingested_at"])
        return f"delete from ${table} where {column} < {self.moment(START, self.now)}"

    def steps(self):
        yield "; ".join(self.insert(table, since=START, count=8) for table in self.ids)
        # A refused model stays so, and shows little afterwards. So half of them only gain rows.
        gains = [self.insert, self.insert_behind]
        losses = [self.update, self.update, self.delete, self.reload, self.expire]
        changes = self.dice.choice([gains, gains + losses])
        for _ in range(STEPS - 1):
            self.now += self.dice.choice([HOUR, DAY, DAY, 9 * DAY])
            chosen = self.dice.choices(changes, k=self.dice.randint(0, 3))
            yield "; ".join(change(self.dice.choice("aab")) for change in chosen)


def draw(dice):
    sql, key, column, drifting = SHAPES[dice.choice(list(SHAPES))]
    window = {"grain": dice.choice(["hour", "day", "day", "month"])}
    case = Case(
        {"a": COLUMNS, "b": COLUMNS},
        sql.format(INPUTS[dice.choice(list(INPUTS))]),
        list(History(dice).steps()),
        key=dice.choice([key, None]),
        window={**window, **({"column": column} if column else {})},
    )
    return case, drifting


def comparable(rows, drifting):
    """The totals of rows before the window stay as they were loaded, unless their time moves."""
    return rows if drifting is None else Counter(row[:drifting] for row in rows.elements())


@pytest.mark.parametrize("seed", range(int(os.environ.get("MODEL_SEEDS", 3))))
def test_a_run_leaves_the_rebuilds_rows_or_fails_and_changes_nothing(new_project, seed):
    dice = random.Random(seed)
    drawn = {f"model{number}": draw(dice) for number in range(HISTORIES)}
    played = Rebuilds(
        new_project,
        {name: case for name, (case, _) in drawn.items()},
        lambda _: {"": {}, "_deleting": {"on_missing_rows": "delete"}},
        vars=AS_IF_LARGE if seed % 2 else {},
    ).play()

    for model, builds in played.builds.items():
        case, drifting = drawn[played.models[model]]
        only_gains = not any("update" in step or "delete" in step for step in case.steps)
        is_monotonic = only_gains and "exists" not in case.sql and "max(" not in case.sql
        for build in builds:
            if build.error:
                assert build.is_refused, (case, build)
                may_fail = not model.endswith("_deleting") or not build.rebuild
                assert may_fail and not (is_monotonic and "ranked" not in case.sql), (case, build)
                continue
            assert comparable(build.after, drifting) == comparable(build.rebuild, drifting), case
            if drifting and build.before:
                opens = max(row[1] for row in build.before) - 2 * DAY
                assert not [row for row in build.rebuild - build.after if row[1] >= opens], case
