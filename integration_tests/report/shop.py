"""A small project with forty simulated days behind it, and two things wrong at `now`.

raw.prices stopped three days ago, which ages `revenue`. `stuck` has not been built for two days,
which ages `after_stuck`. raw.orders had an outage twenty days ago.
"""

from datetime import timedelta

from harness.files import meta, model, select_from, sources
from harness.rows import load, report, report_sql

MARKUP = "</script><img src=x onerror=alert(1)> #50% & more"
PUBLIC_VIEWS = """current causes exposures groups daily monthly incidents notes arrivals hops
    partitions restatements"""
TIMES = {"event_time": "event_at", "ingestion_time": "ingested_at"}


def owned(sql, owner, tags, **settings):
    config = {"tags": tags, "meta": {"owner": owner, **meta(**settings)}}
    return model(sql, config=config)


def exposure(name, *parents, **more):
    depends_on = [f"ref('{parent}')" for parent in parents]
    owner = {"name": "finance"}
    return {"name": name, "type": "dashboard", "owner": owner, "depends_on": depends_on, **more}


FILES = {
    "models/sources.yml": sources(
        orders={**TIMES, "append_only": True, "warn_after": "7h", "error_after": "12h"},
        prices={"ingestion_time": "ingested_at", "append_only": True, "error_after": "26h"},
    ),
    "seeds/codes.csv": "code\n1\n",
    "models/facts.sql": model(
        select_from("raw.orders") + " where {{ dbt_freshness.in_window() }}",
        "incremental",
        config={"incremental_strategy": "insert_overwrite_window"},
        window={"column": "event_at", "lookback": "3d"},
        partitions={"column": "event_at"},
        **TIMES,
    ),
    "models/totals.sql": owned(
        select_from("facts"), "sales", ["core"], warn_after="28h", error_after="36h"
    ),
    "models/revenue.sql": owned(
        select_from("totals", "raw.prices"), "sales", ["core", "money"], error_after="2d"
    ),
    "models/stuck.sql": owned(select_from("raw.orders"), MARKUP, [], error_after="36h"),
    "models/after_stuck.sql": owned(select_from("stuck"), "ops", [MARKUP], warn_after="36h"),
    "models/exposures.yml": {
        "exposures": [
            exposure("board", "revenue", "after_stuck", url="https://bi.example/board"),
            exposure("calm", "totals", label=MARKUP, url="javascript:alert(1)"),
        ]
    },
}


def build_shop(new_project, now, timezone):
    def ago(days=0, hours=0):
        return now - timedelta(days=days, hours=hours)

    def deliver(after, until):
        """Orders come every six hours, up to four hours late. Prices come daily."""
        hours = [hour for hour in range(4, 40 * 24 + 5, 6) if not 480 < hour < 500]
        orders = [(ago(hours=hour + hour % 5), ago(hours=hour)) for hour in hours]
        load(project, "orders", *(row for row in orders if after < row[1] <= until))
        load(project, "prices", *(ago(day) for day in range(3, 41) if after < ago(day) <= until))

    project = new_project(FILES, seeds=True, vars={"dbt_freshness_reporting_timezone": timezone})
    deliver(ago(50), ago(40))
    project.dbt("build", now=ago(40))

    # A real run for each day would take minutes, so their rows are written directly.
    reports = [
        report_sql(project, name, ago(day), fresh_at=ago(day, hours=1 + day // 5), system="dbt")
        for day in range(3, 40)
        for name in ("totals", "revenue", "stuck", "after_stuck")
    ]
    project.query("".join(reports))
    report(project, f"raw.{MARKUP}", ago(hours=9))

    own_models = ["run", "--exclude", "package:dbt_freshness"]
    deliver(ago(40), ago(2))
    project.dbt(*own_models, now=ago(2))
    deliver(ago(2), now)
    load(project, "orders", (ago(4), ago(hours=4)))
    project.dbt("run", "--select", "facts", now=ago(hours=3))
    project.dbt(*own_models, "facts", "stuck", now=ago(hours=1))
    project.operation("observe", now=now)
    return project


def create_reader(project):
    """A Postgres role that may read the public views, and neither the ledger nor the state."""
    role, schema = f"reader_{project.warehouse.database}", f"{project.schema}_freshness"
    views = ", ".join(f"{schema}.freshness_{name}" for name in PUBLIC_VIEWS.split())
    project.query(
        f"create role {role} login; grant usage on schema {schema} to {role};"
        f"grant select on {views} to {role}"
    )
    return role
