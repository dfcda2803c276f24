"""Reads all that the report shows, from the public views alone.

Each query names one view, once: two would pass Trino's limit on a query's stages.
"""

from datetime import datetime, timedelta, timezone
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from dbt_freshness.warehouse import Row
from dbt_freshness.warehouse.views import MEASURES, STATUSES, Views

Figures = dict[str, Any]

# These keep the file small, however troubled the warehouse. The page says where one applies.
MOST_INCIDENTS = 5000
MOST_PARTITIONS_PER_TABLE = 60
MOST_RESTATEMENTS_PER_TABLE = 20

_HISTORY = ("scorecard", "days", "trend", "incidents", "hops", "partitions", "restatements")
_QUERIES = Environment(loader=PackageLoader(__package__, "queries"), undefined=StrictUndefined)


def read_figures(views: Views, days: int) -> Figures:
    tables = _query(views, "tables")
    figures: Figures = {
        "database": views.connection.database,
        "read_at": datetime.now(timezone.utc),
        "tables": tables,
        "is_empty": not any(row["fresh_at"] or row["last_loaded_at"] for row in tables),
    }
    if figures["is_empty"]:
        return figures

    today = tables[0]["today"]
    this_month = today.replace(day=1)
    period = {
        "today": today,
        "first_day": today - timedelta(days - 1),
        "this_month": this_month,
        "last_month": (this_month - timedelta(1)).replace(day=1),
        "timezone": tables[0]["reporting_timezone"],
        "checked_at": tables[0]["checked_at"],
        "most_partitions": MOST_PARTITIONS_PER_TABLE,
        "most_restatements": MOST_RESTATEMENTS_PER_TABLE,
        "most_incidents": MOST_INCIDENTS,
    }
    return {
        **figures,
        "tables": _with_arrivals(tables, _query(views, "arrivals")),
        **period,
        **{name: _query(views, name, **period) for name in _HISTORY},
        "exposures": views.exposures(),
        "statuses": STATUSES,
    }


def _with_arrivals(tables: list[Row], arrivals: list[Row]) -> list[Row]:
    by_fqn = {row["fqn"]: row for row in arrivals}
    joined = [table | by_fqn.get(table["fqn"], {}) for table in tables]
    return [table | {"has_stopped": _has_stopped(table)} for table in joined]


def _has_stopped(table: Row) -> bool:
    """The gap is that of the quietest weekday, so a weekend does not count as having stopped."""
    return (table["staleness_seconds"] or 0) > max(86400, 2 * (table.get("usual_gap_seconds") or 0))


def _query(views: Views, name: str, **values: object) -> list[Row]:
    sql = _QUERIES.get_template(f"{name}.sql").render(
        values,
        view=lambda view: views.relation(f"freshness_{view}"),
        literal=lambda value: "'" + str(value).replace("'", "''") + "'",
        sql=views.connection.expressions,
        measures=MEASURES,
    )
    return views.connection.query(sql)
