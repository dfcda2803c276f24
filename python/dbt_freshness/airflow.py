"""An Apache Airflow `on_success_callback` that records a task's tables. Imports no Airflow."""

import hashlib
from collections.abc import Callable, Mapping
from datetime import datetime, timezone
from typing import Any

from dbt_freshness.errors import UsageError
from dbt_freshness.loaders.ledger import DEFAULT_SCHEMA, Ledger
from dbt_freshness.loaders.reports import Report
from dbt_freshness.warehouse.names import split_qualified_name

Context = Mapping[str, Any]

_SCHEDULE_TIMES = ("logical_date", "data_interval_start", "data_interval_end")


def record_on_success(
    *tables: str,
    url: str | Callable[[], str] | None = None,
    fresh_at: Callable[[Context], datetime | None] | None = None,
    system: str = "airflow",
    schema: str = DEFAULT_SCHEMA,
) -> Callable[[Context], None]:
    """Returns a callback for a task that loads `tables`.

    `url` defaults to DBT_FRESHNESS_URL. Give a function, to look a connection up when the task
    ends and not each time the DAG is parsed. `fresh_at` picks a time from the task's context; the
    default, also where it gives None, is the task's start.
    """
    if not tables:
        raise UsageError("record_on_success needs the name of at least one table.")
    for table in tables:
        split_qualified_name(table)

    def callback(context: Context) -> None:
        task = context["task_instance"]
        # A run that an asset triggered has no such keys.
        chosen = fresh_at({**dict.fromkeys(_SCHEDULE_TIMES), **context}) if fresh_at else None
        reports = [
            Report(
                table,
                fresh_at=chosen or _first_start(task, context),
                job_started_at=task.start_date,
                job_ended_at=getattr(task, "end_date", None) or datetime.now(timezone.utc),
                key=_key(task),
            )
            for table in tables
        ]
        Ledger(url() if callable(url) else url, system=system, schema=schema).record_many(reports)

    return callback


def _first_start(task: Any, context: Context) -> datetime | None:
    """A deferred or rescheduled task's `start_date` may be that of its last part.

    Only a private attribute tells. Unless it shows one unbroken try, the DAG run's start stands in.
    """
    told = getattr(task, "_ti_context_from_server", None)
    was_never_deferred = getattr(told, "next_method", "unknown") is None
    is_unbroken = was_never_deferred and not context.get("task_reschedule_count")
    run_start = None if is_unbroken else getattr(context.get("dag_run"), "start_date", None)
    return min(filter(None, (task.start_date, run_start)), default=None)


def _key(task: Any) -> str:
    """One for each try: a task that is cleared and run again has loaded again."""
    attempt = (task.dag_id, task.task_id, task.run_id, task.map_index, task.try_number)
    return hashlib.sha256(repr(attempt).encode()).hexdigest()  # Their text may be too long.
