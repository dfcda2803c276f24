"""Simulated numbers of rows a day, with a weekly pattern, growth and noise."""

import math
import random
from dataclasses import dataclass
from datetime import date, timedelta

from timeline.feeds import numbers


@dataclass
class Volume:
    rows: int  # On a first day of weight 1.
    weights: tuple  # From Monday to Sunday.
    growth: float  # In a week.
    noise: float  # The standard deviation of a day's logarithm. Counting adds its own.

    def counts(self, seed, first_day: date, days):
        chance, counts = random.Random(seed), {}
        for number in range(days):
            day = first_day + timedelta(days=number)
            mean = self.rows * self.weights[day.weekday()] * (1 + self.growth) ** (number / 7)
            mean *= chance.lognormvariate(0, self.noise)
            counts[day] = max(0, round(chance.gauss(mean, math.sqrt(mean))))
        return counts


def store_counts(project, table, counts):
    """Add so many rows to `raw.<table> (day)` for each day."""
    given = ", ".join(f"(date '{day}', {count})" for day, count in counts.items())
    project.query(f"""
        create schema if not exists raw;
        create table if not exists raw.{table} (day date);
        insert into raw.{table}
        select day from (values {given}) as counts (day, row_count)
        inner join {numbers(1, max(counts.values()))} as numbers on n <= row_count
    """)
