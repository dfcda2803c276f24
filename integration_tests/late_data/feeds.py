"""Small source tables, each with a windowed model of the same name."""

from harness.project import utc

TIMES = {"freshness_event_time": "event_at", "freshness_ingestion_time": "ingested_at"}
COLUMNS = "id integer, event_at timestamptz, ingested_at timestamptz, amount integer"


def windowed(sql, meta=TIMES, window=None, partitioning=None, **config):
    """The text of a model that uses the strategy. `partitioning` is for an Iceberg table."""
    config = {
        "materialized": "incremental",
        "incremental_strategy": "insert_overwrite_window",
        "meta": {**meta, **({"freshness_window": window} if window else {})},
        **config,
    }
    arguments = ", ".join(f"{name}={value!r}" for name, value in config.items())
    if partitioning:
        properties = {"partitioning": f"array['{partitioning}']"}
        sql = f"{{{{ config(properties={properties}) if target.type == 'trino' }}}}\n{sql}"
    return f"{{{{ config({arguments}) }}}}\n{sql}"


def source(table):
    return f"{{{{ source('raw', '{table}') }}}}"


def copy_of(table, partitioning="day(ingested_at)", **options):
    sql = f"select * from {source(table)} where {{{{ dbt_freshness.in_window() }}}}"
    return windowed(sql, partitioning=partitioning, **options)


def touched(table, column="event_at"):
    return f"{{{{ dbt_freshness.in_window('{column}', touched_by=source('raw', '{table}')) }}}}"


def touched_copy_of(table, partitioning="day(event_at)", **options):
    sql = f"select * from {source(table)} where {touched(table)}"
    return windowed(sql, partitioning=partitioning, **options)


def project_with(new_project, tables, models, files=None, **options):
    """`tables` maps each source's name to its first rows."""
    declared = [{"name": name, "config": {"meta": TIMES}} for name in tables]
    project = new_project(
        {
            "models/sources.yml": {"sources": [{"name": "raw", "tables": declared}]},
            **{f"models/{name}.sql": sql for name, sql in models.items()},
            **(files or {}),
        },
        **options,
    )
    if project.warehouse.engine == "trino":
        project.set_profile(threads=12)  # Each of a build's statements waits on the cluster.
    creates = [f"create table raw.{name} ({COLUMNS})" for name in tables]
    project.query("; ".join(["create schema raw", *creates]))
    load(project, tables)
    return project


def row(id, ingested, event=None, amount=0):
    """A row whose event time is its ingestion time, unless it is given."""
    return (id, (event or ingested) and utc(event or ingested), ingested and utc(ingested), amount)


def values(rows):
    def literal(value):
        return "null" if value is None else f"'{value}'"

    return ", ".join(f"({', '.join(map(literal, each))})" for each in rows)


def load(project, tables):
    inserts = [
        f"insert into raw.{name} values {values(rows)}" for name, rows in tables.items() if rows
    ]
    if inserts:
        project.query("; ".join(inserts))


def ids(project, model):
    return project.column(f"select id from analytics.{model} order by id")


def run(project, *arguments, **options):
    """Build the project's own models, and leave the package's views out."""
    selection = [] if "--select" in arguments else ["--select", "package:shop"]
    return project.dbt("run", *selection, *arguments, **options)
