"""Reads all that the report shows, from the public views alone.

Each query names one view, once: two would pass Trino's limit on a query's stages.
"""

from collections import defaultdict
from datetime import datetime, timedelta, timezone
from heapq import nlargest
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dbt_freshness.status.bases import basis_in_words
from dbt_freshness.status.reasons import failure_in_words, schedule_in_words, why
from dbt_freshness.status.steps import WORDS, Chains, totals
from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import MEASURES, STATUSES, Views

Figures = dict[str, Any]

# These keep the file small, however troubled the warehouse. The page says where one applies.
MOST_INCIDENTS = 5000
MOST_ROWS = 20_000  # Of groups, of notes, and of restatements.
MOST_PER_TABLE = {"partitions": 60, "restatements": 20, "groups": 200, "notes": 50, "steps": 16}

_PARTS = (
    *("arrivals", "scorecard", "days", "trend", "incidents"),
    *("partitions", "restatements", "groups", "notes"),
)
_QUERIES = Environment(loader=PackageLoader(__package__, "queries"), undefined=StrictUndefined)


def read_figures(views: Views, days: int) -> Figures:
    figures = _present(views, days) | {"period_days": days}
    if figures["is_empty"]:
        return figures
    return figures | {
        "exposures": views.exposures(),
        "steps": _steps(figures["tables"], _query(views, "hops")),
        **{part: _query(views, part, **figures) for part in _PARTS},
    }


def _present(views: Views, days: int) -> Figures:
    tables = _query(views, "tables")
    figures: Figures = {
        "database": views.connection.database,
        "read_at": datetime.now(timezone.utc),
        "tables": tables,
        "is_empty": not any(row["fresh_at"] or row["last_loaded_at"] for row in tables),
    }
    if figures["is_empty"]:
        return figures

    causes, causes_of = views.causes(), defaultdict(list)
    for cause in causes:
        causes_of[cause["fqn"]].append(cause)
    prefix = f"{figures['database']}."
    for table in tables:
        table["why"] = why(table, causes_of[table["fqn"]], prefix)
        table["dated_by"] = basis_in_words(table, prefix)
        table["failure"], table["schedule"] = failure_in_words(table), schedule_in_words(table)
    today = tables[0]["today"]
    this_month = today.replace(day=1)
    return figures | {
        "causes": causes,
        "today": today,
        "first_day": today - timedelta(days - 1),
        "this_month": this_month,
        "last_month": (this_month - timedelta(1)).replace(day=1),
        "timezone": tables[0]["reporting_timezone"],
        "checked_at": tables[0]["checked_at"],
        "most": {**MOST_PER_TABLE, "incidents": MOST_INCIDENTS, "rows": MOST_ROWS},
        "statuses": STATUSES,
        "step_words": WORDS,
    }


def _steps(tables: list[Row], hops: list[Row]) -> dict[str, Row]:
    """Each table's longest steps, in their order, and the seconds of the rest."""
    chains, steps = Chains({table["fqn"]: table for table in tables}, hops), {}
    for table in tables:
        seconds = {key: round(each) for key, each in totals(chains.steps(table)).items() if each}
        kept = set(nlargest(MOST_PER_TABLE["steps"], seconds, key=seconds.__getitem__))
        steps[table["fqn"]] = {
            "longest": [(*key, each) for key, each in seconds.items() if key in kept],
            "rest": sum(each for key, each in seconds.items() if key not in kept),
        }
    return steps


def _query(views: Views, name: str, /, **values: object) -> list[Row]:
    sql = _QUERIES.get_template(f"{name}.sql").render(
        values,
        view=lambda view: views.relation(f"freshness_{view}"),
        literal=lambda value: "'" + str(value).replace("'", "''") + "'",
        sql=views.connection.expressions,
        measures=MEASURES,
    )
    return views.connection.query(sql)
