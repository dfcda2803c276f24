"""Stores a sample of this release's tables, for later releases to upgrade. Never rewrite one.

cd integration_tests && python -m reliability.write_sample reliability/format_3
"""

import json
import sys
import tempfile
from pathlib import Path

from harness.project import Project, utc
from harness.rows import load, report
from harness.warehouses import DuckDB
from reliability.shop import FILES

LAST_RUN = utc("03-04 18:00")
VIEWS = ["current", "daily", "monthly", "incidents", "jobs", "groups", "partitions", "restatements"]
TYPES = {"VARCHAR": "text", "DOUBLE": "double precision", "TIMESTAMP WITH TIME ZONE": "timestamptz"}


def simulate(project):
    """A feed that rests for two days. February is pruned, and the last rows are not settled."""
    for day in ("02-26", "02-27", "03-02", "03-04"):
        load(project, "orders", (f"{day} 09:00", f"{day} 11:00"))
        project.dbt("run", "--warn-error", now=utc(f"{day} 12:00"))
        report(project, "raw.prices", f"{day} 12:00")
    project.operation("prune", older_than="2d", now=utc("03-04 12:00"))
    load(project, "orders", "03-04 17:00")
    project.dbt("run", "--warn-error", now=LAST_RUN)


def table_as_sql(project, name):
    columns = project.query(f"describe {name}")
    lines = [
        f"{each['column_name']} {TYPES.get(each['column_type'], each['column_type'].lower())}"
        for each in columns
    ]
    if key := [each["column_name"] for each in columns if each["key"]]:
        lines.append(f"primary key ({', '.join(key)})")
    yield f"create table {name} (\n    " + ",\n    ".join(lines) + "\n);"
    for row in project.query(f"select cast(columns(*) as text) from {name}"):
        texts = [
            "null" if text is None else "'" + text.replace("'", "''") + "'" for text in row.values()
        ]
        yield f"insert into {name} values ({', '.join(texts)});"


def write(folder, project):
    folder.mkdir()
    lines = ["-- Simulated data, stored by reliability/write_sample.py."]
    for schema in ("raw", "analytics", "freshness", "analytics_freshness"):
        lines.append(f"create schema {schema};")
        for name in project.column(
            f"select table_name from duckdb_tables() where schema_name = '{schema}' order by 1"
        ):
            lines.extend(table_as_sql(project, f"{schema}.{name}"))
    (folder / "tables.sql").write_text("\n".join(lines) + "\n")
    shown = [{"view": name, **row} for name in VIEWS for row in project.view(name)]
    (folder / "views.jsonl").write_text(
        "".join(f"{json.dumps(row, default=str)}\n" for row in shown)
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        project = Project(Path(temporary), DuckDB(Path(temporary)), FILES)
        simulate(project)
        write(Path(sys.argv[1]), project)
