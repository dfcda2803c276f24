"""A real DuckLake. Its extension exists for an older DuckDB: `make test-ducklake`."""

from contextlib import closing
from importlib.resources import files

import duckdb
import pytest

from companion.driver import command
from harness.files import model, select_from, sources
from harness.project import Project, utc
from harness.rows import load
from harness.warehouses import DuckDB

pytestmark = pytest.mark.ducklake

FILES = {
    "models/sources.yml": sources(orders={"ingestion_time": "ingested_at"}),
    "models/mart.sql": model(select_from("raw.orders"), ingestion_time="ingested_at"),
    "models/child.sql": model(select_from("mart"), "incremental", error_after="1d"),
    "models/windowed.sql": model(
        select_from("raw.orders") + " where {{ dbt_freshness.in_window() }}",
        "incremental",
        {"incremental_strategy": "insert_overwrite_window"},
        ingestion_time="ingested_at",
    ),
}


class DuckLake(DuckDB):
    """dbt builds in the lake. `warehouse.duckdb` is a plain file beside it."""

    database = "lake"

    def __init__(self, folder, is_main):
        super().__init__(folder)
        self.is_main, self.lake = is_main, f"ducklake:{folder}/lake.ducklake"
        self.config = {"extension_directory": str(folder), "autoinstall_known_extensions": False}
        (extension,) = files("duckdb_extension_ducklake").glob("extensions/*/*.duckdb_extension")
        with closing(duckdb.connect(config=self.config)) as connection:
            connection.install_extension(str(extension))

    def connect(self):
        connection = duckdb.connect(config=self.config)
        return connection.execute(f"set timezone = 'UTC'; attach '{self.lake}' as lake; use lake")

    def profile(self):
        main, other = (self.lake, self.path) if self.is_main else (self.path, self.lake)
        return {
            "type": "duckdb",
            "path": str(main),
            "attach": [{"path": str(other), "alias": "warehouse" if self.is_main else "lake"}],
            "database": "lake",
            "config_options": self.config,
        }


@pytest.mark.parametrize("is_main", [False, True])
def test_a_run_goes_on_and_is_recorded_once_the_warning_is_followed(tmp_path, is_main):
    project = Project(tmp_path / "shop", DuckLake(tmp_path, is_main), FILES)
    load(project, "orders", "03-10 11:00")
    (warning,) = project.dbt("build").warnings
    assert "ducklake" in warning and "dbt_freshness_database" in warning
    result = command(project, "run")
    assert (result.code, "DuckLake" in result.err.splitlines()[-1]) == (2, True), result.err
    assert project.value("select count(*) from analytics.child") == 2

    project.configure(vars={"dbt_freshness_database": "warehouse"})
    for day in ("03-11", "03-13"):
        load(project, "orders", f"{day} 11:00")
        arguments = ["run", "--when-fresh", "--warn-error", "--format=json"]
        result = command(project, *arguments, now=utc(f"{day} 12:00"))
        assert (result.code, "mismatches: none" in result.err) == (0, True), result.err
        (child,) = [row for row in result.rows if row["fqn"] == "lake.analytics.child"]
        assert (child["status"], child["data_age_seconds"]) == ("pass", 3600)
    assert project.value("select count(*) from analytics.windowed") == 3
