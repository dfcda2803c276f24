"""A dbt project that has the package installed, driven through real dbt."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime, timezone
from pathlib import Path
from textwrap import dedent
from unittest import mock

import yaml
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from harness import dbt_2

PACKAGE = Path(__file__).parents[2]
DBT = Path(sys.executable).with_name("dbt")
NOW = "2026-03-10 12:00:00+00"
HOOK = {"+post-hook": "{{ dbt_freshness.record() }}"}
STRATEGY_MACRO = """
{% macro get_incremental_insert_overwrite_window_sql(arg_dict) %}
    {{ return(dbt_freshness.insert_overwrite_window(arg_dict)) }}
{% endmacro %}
"""


def utc(text):
    """`utc("03-10 11:00")`, in 2026 unless a year is given."""
    full = text if text[:4].isdigit() else f"2026-{text}"
    return datetime.fromisoformat(full).replace(tzinfo=timezone.utc)


@dataclass
class Outcome:
    success: bool
    log: str
    warnings: list
    statements: list
    nodes: dict  # node name to dbt's RunResult

    def status(self, name):
        return str(self.nodes[name].status)


class Project:
    """Models are built in the schema `analytics`, so the views are in `analytics_freshness`."""

    def __init__(self, folder, warehouse, files, name="shop", schema="analytics", **config):
        self.folder, self.warehouse = folder, warehouse
        self.name, self.schema = name, schema
        self.query, self.column, self.value = warehouse.query, warehouse.column, warehouse.value
        (folder / "dbt_packages").mkdir(parents=True)
        (folder / "dbt_packages/dbt_freshness").symlink_to(PACKAGE)
        self.configure(**config)
        self.set_profile()
        self.write(
            {
                "packages.yml": {"packages": [{"local": str(PACKAGE)}]},
                "macros/strategy.sql": STRATEGY_MACRO,
                **files,
            }
        )

    def write(self, files):
        """Write text as it is, anything else as YAML. None deletes the file."""
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            elif isinstance(content, str):
                path.write_text(self.warehouse.in_dialect(dedent(content)))
            else:
                path.write_text(yaml.dump(content))

    def configure(self, vars=None, **config):
        """Write dbt_project.yml. The clock is an environment variable: --vars costs a parse."""
        hooked = [kind for kind in ("seeds", "snapshots") if config.pop(kind, False)]
        project = {
            "name": self.name,
            "profile": "test",
            "flags": {"send_anonymous_usage_stats": False, "require_certificate_validation": True},
            "vars": {"dbt_freshness_now": "{{ env_var('TEST_NOW', '') }}", **(vars or {})},
            **{kind: dict(HOOK) for kind in ("models", *hooked)},
            **config,
        }
        self.write({"dbt_project.yml": project})

    def set_profile(self, **overrides):
        """Write profiles.yml, with the targets `prod` (the default) and `dev`."""
        prod = {**self.warehouse.profile(), "schema": self.schema, "threads": 2, **overrides}
        outputs = {"prod": prod, "dev": {**prod, "schema": "dev"}}
        self.write({"profiles.yml": {"test": {"target": "prod", "outputs": outputs}}})

    def environment(self, now=NOW):
        """What dbt needs to run this project at `now`. None is the real clock."""
        return {
            "DBT_PROJECT_DIR": str(self.folder),
            "DBT_PROFILES_DIR": str(self.folder),
            "DO_NOT_TRACK": "1",
            "TEST_NOW": str(now or ""),
        }

    def dbt(self, *arguments, now=NOW, vars=None, check=True, on_event=None):
        if vars:
            arguments = [*arguments, "--vars", json.dumps(vars)]
        if dbt_2.is_chosen():
            outcome = Outcome(**dbt_2.invoke(self.folder, arguments, self.environment(now)))
        else:
            outcome = self._invoke(arguments, now, on_event)
        assert outcome.success or not check, outcome.log
        return outcome

    def _invoke(self, arguments, now, on_event):
        """Run dbt in this process, which saves its start-up time."""
        events = []
        runner = dbtRunner(callbacks=[events.append, *filter(None, [on_event])])
        with mock.patch.dict(os.environ, self.environment(now)):
            result = runner.invoke([*arguments, "--log-level-file=none", "--no-use-colors"])
        DuckDBConnectionManager.close_all_connections()
        shown = [event.info.msg for event in events if event.info.level != "debug"]
        ran = getattr(result.result, "results", [])
        return Outcome(
            success=result.success,
            log="\n".join([*shown, str(result.exception or "")]),
            warnings=[event.info.msg for event in events if event.info.level == "warn"],
            statements=[event.data.sql for event in events if event.info.name == "SQLQuery"],
            nodes={each.node.name: each for each in ran if hasattr(each, "node")},
        )

    def operation(self, macro, now=NOW, check=True, vars=None, **arguments):
        name = f"dbt_freshness.{macro}"
        return self.dbt(
            "run-operation", name, "--args", json.dumps(arguments), now=now, vars=vars, check=check
        )

    def start_dbt(self, *arguments, now=NOW):
        """Start dbt as its own process, to run two at once or to kill one."""
        command, libraries = (
            (dbt_2.COMMAND, dbt_2.ENVIRONMENT) if dbt_2.is_chosen() else ([DBT], {})
        )
        return subprocess.Popen(
            [*command, *arguments],
            env={**os.environ, **self.environment(now), **libraries},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def fqn(self, table):
        """`orders` is one of this project's models; `raw.orders` names its schema."""
        qualified = table if "." in table else f"{self.schema}.{table}"
        fqn = f"{self.warehouse.database}.{qualified}"
        return fqn.lower() if self.warehouse.engine == "trino" else fqn

    def view(self, name, where="true"):
        return self.query(f"select * from {self.schema}_freshness.freshness_{name} where {where}")

    def current(self):
        """freshness_current by table name."""
        return {row["table_name"]: row for row in self.view("current")}

    def ledger(self, table):
        rows = self.query("select * from freshness.tbl_freshness order by id")
        return [row for row in rows if row["fqn"] == self.fqn(table)]
