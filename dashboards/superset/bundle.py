"""Write the ZIP file from which Superset imports the dashboard, for your Postgres database.

The file holds no password. Superset asks for it when you import the file.
"""

import argparse
import uuid
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml

Config = dict[str, Any]

DASHBOARD = yaml.safe_load(Path(__file__).with_name("dashboard.yml").read_text(encoding="utf-8"))
ASK_FOR_PASSWORD = "XXXXXXXXXX"  # Superset's own mask.
GRID_COLUMNS = 12
COLUMN_TYPES = {"text": "TEXT", "dates": "DATE", "times": "TIMESTAMP WITH TIME ZONE"}


class Bundle:
    def __init__(self, host: str, port: int, database: str, user: str, schema: str) -> None:
        address = f"[{host}]" if ":" in host else host
        self.uri = (
            f"postgresql+psycopg2://{quote(user, safe='')}:{ASK_FOR_PASSWORD}"
            f"@{address}:{port}/{database}"
        )
        self.database_name = f"dbt_freshness: {user} on {address}:{port}/{database}"
        self.schema = schema
        self.title = f"Data freshness: {database}.{schema}"
        self.database_id = str(uuid.uuid5(uuid.NAMESPACE_URL, self.uri))

    def id(self, name: str) -> str:
        """The same for the same schema, so that a second import makes no copies."""
        return str(uuid.uuid5(uuid.UUID(self.database_id), f"{self.schema}/{name}"))

    def files(self) -> dict[str, Config]:
        files = {
            "metadata": {"type": "Dashboard"},
            "databases/database": self.database(),
            "dashboards/dashboard": self.dashboard(),
        }
        for view, described in DASHBOARD["datasets"].items():
            files[f"datasets/{view}"] = self.dataset(view, described)
        for row in DASHBOARD["rows"]:
            for title, described in row["charts"].items():
                files[f"charts/{self.id(title)}"] = self.chart(title, described)
        return files

    def database(self) -> Config:
        return {
            "uuid": self.database_id,
            "database_name": self.database_name,
            "sqlalchemy_uri": self.uri,
            "cache_timeout": -1,  # A cached verdict would stay green.
            "allow_csv_upload": False,
            "extra": {},
        }

    def dataset(self, view: str, described: Config) -> Config:
        columns = [
            {"column_name": name, "type": column_type, "is_dttm": kind != "text"}
            for kind, column_type in COLUMN_TYPES.items()
            for name in described.get(kind, [])
        ] + [
            {"column_name": name, "type": "DOUBLE PRECISION", "expression": sql}
            for name, sql in described.get("computed", {}).items()
        ]
        return {
            "uuid": self.id(view),
            "database_uuid": self.database_id,
            "schema": self.schema,
            "table_name": view,
            "columns": [{**each, "verbose_name": label(each["column_name"])} for each in columns],
            "metrics": [
                {"metric_name": name, "expression": sql}
                for name, sql in described.get("metrics", {}).items()
            ],
        }

    def chart(self, title: str, described: Config) -> Config:
        params = dict(described)
        view, where = params.pop("dataset"), params.pop("where", None)
        filters = [{"expressionType": "SQL", "sqlExpression": where}] if where else []
        filters += [
            {
                "expressionType": "SIMPLE",
                "subject": column,
                "operator": "TEMPORAL_RANGE",
                "comparator": period,
            }
            for column, period in params.pop("during", {}).items()
        ]
        params["adhoc_filters"] = [{**each, "clause": "WHERE"} for each in filters]
        return {
            "uuid": self.id(title),
            "dataset_uuid": self.id(view),
            "slice_name": title,
            "viz_type": params["viz_type"],
            "params": params,
        }

    def dashboard(self) -> Config:
        owner_filter = {
            "id": "NATIVE_FILTER-owner",
            "type": "NATIVE_FILTER",
            "name": "Owner",
            "filterType": "filter_select",
            "targets": [{"datasetUuid": self.id("freshness_current"), "column": {"name": "owner"}}],
            "controlValues": {"multiSelect": True},
            "defaultDataMask": {"extraFormData": {}, "filterState": {}},
            "scope": {"rootPath": ["ROOT_ID"], "excluded": []},
            "cascadeParentIds": [],
        }
        return {
            "uuid": self.id("dashboard"),
            "dashboard_title": self.title,
            "published": True,
            "position": self.layout(),
            "metadata": {
                "native_filter_configuration": [owner_filter],
                "filter_bar_orientation": "HORIZONTAL",
            },
        }

    def layout(self) -> Config:
        nodes: Config = {}

        def add(kind: str, name: str, children: list[str], **meta: object) -> str:
            nodes[name] = {"id": name, "type": kind, "children": children, "meta": meta}
            return name

        rows = []
        for number, row in enumerate(DASHBOARD["rows"]):
            size = {"width": GRID_COLUMNS // len(row["charts"]), "height": row["height"]}
            # Superset swaps each chartId for a real one when it imports.
            charts = [
                add("CHART", f"CHART-{id}", [], uuid=id, chartId=len(nodes) + 1, **size)
                for id in map(self.id, row["charts"])
            ]
            rows.append(add("ROW", f"ROW-{number}", charts, background="BACKGROUND_TRANSPARENT"))
        add("ROOT", "ROOT_ID", [add("GRID", "GRID_ID", rows)])
        return {**nodes, "DASHBOARD_VERSION_KEY": "v2"}


def label(column: str) -> str:
    return str(DASHBOARD["labels"].get(column, column.replace("_", " ").capitalize()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", required=True, help="Postgres, as Superset reaches it")
    parser.add_argument("--port", type=int, default=5432)
    parser.add_argument("--database", required=True)
    parser.add_argument("--user", required=True, help="a role that may read the views")
    parser.add_argument("--schema", required=True, help="the views', such as analytics_freshness")
    parser.add_argument("--output", type=Path, default=Path("freshness_dashboard.zip"))
    options = parser.parse_args()
    if "/" in options.host or "@" in options.host:
        parser.error("--host takes a host's name alone, and no URL.")

    bundle = Bundle(options.host, options.port, options.database, options.user, options.schema)
    try:
        with zipfile.ZipFile(options.output, "w") as archive:
            for name, config in bundle.files().items():
                text = yaml.safe_dump({**config, "version": "1.0.0"})
                archive.writestr(f"dbt_freshness/{name}.yaml", text)
    except OSError as error:
        parser.error(f"Cannot write {options.output}: {error.strerror}. Name another file.")
    print(f"Wrote {options.output}. In Superset, import it under Dashboards.")


if __name__ == "__main__":
    main()
