"""Rows that tests put into the warehouse, and read from it."""

from harness.project import utc


def literal(moment):
    if moment is None:
        return "cast(null as timestamptz)"
    return f"cast('{utc(moment) if isinstance(moment, str) else moment}' as timestamptz)"


def load(project, table, *times):
    """Add a row to `raw.<table> (event_at, ingested_at)` for each time or pair of times."""
    project.query(
        "create schema if not exists raw;"
        f"create table if not exists raw.{table} (event_at timestamptz, ingested_at timestamptz)"
    )
    pairs = [time if isinstance(time, tuple) else (time, time) for time in times]
    if pairs:
        rows = ", ".join(f"({literal(event)}, {literal(ingested)})" for event, ingested in pairs)
        project.query(f"insert into raw.{table} values {rows}")


def report_sql(project, table, ended_at, fresh_at="when it ended", system="airflow"):
    """The plain insert of eleven columns with which any loader may report a job."""
    fresh = literal(ended_at if fresh_at == "when it ended" else fresh_at)
    names = "', '".join([project.fqn(table), *project.fqn(table).split(".")])
    return f"""
        insert into freshness.tbl_freshness (
            fresh_at, fqn, table_catalog, table_schema, table_name, system, job_started_at,
            job_ended_at, job_duration_seconds, highwater_start, highwater_end
        ) values (
            {fresh}, '{names}', '{system}', {literal(ended_at)}, {literal(ended_at)}, 0, null, null
        );
    """


def report(project, *arguments, **options):
    project.query(report_sql(project, *arguments, **options))


def verdict(row):
    """A view's status, cause and root cause, the last without its database."""
    root = row["root_cause_fqn"]
    return row["status"], row["cause"], root and root.split(".", 1)[1]


def let_time_pass(project, until):
    """Move the views' fixed clock on, with no dbt run."""
    state = f"{project.schema}_freshness.freshness_state_environment"
    project.query(f"update {state} set fixed_now = {literal(until)}")
