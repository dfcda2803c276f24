"""What a command works on: a dbt project's target, or a bare database URL."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from dbt_freshness import warehouse
from dbt_freshness.dbt.artifacts import LastRun
from dbt_freshness.dbt.calls import Dbt, operation
from dbt_freshness.dbt.process import DbtProcess
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import DbtError, NotInstalledError, UsageError
from dbt_freshness.loaders.ledger import DEFAULT_SCHEMA, Ledger, ledger_relation
from dbt_freshness.warehouse import Connection, Warehouse, quote
from dbt_freshness.warehouse.views import Views


@dataclass
class Target:
    project: Project
    url: str | None = field(default=None, repr=False)
    given_ledger_schema: str | None = None
    given_views_schema: str | None = None
    process: DbtProcess = field(default_factory=DbtProcess)  # A copy of the target shares it.

    @cached_property
    def warehouse(self) -> Warehouse:
        if self.url:
            return warehouse.from_url(self.url)
        return warehouse.from_profile(self.project.output, self.ledger_database)

    @property
    def dbt(self) -> Dbt:
        return Dbt(self.project, self.process)

    @property
    def schema(self) -> str:
        """dbt's target schema."""
        return str(self.project.output.get("schema") or self.warehouse.default_schema)

    @property
    def is_monitored(self) -> bool:
        switch = str(self.project.var("dbt_freshness_enabled"))
        return switch.strip().lower() not in ("false", "no", "off", "0")

    @property
    def usual_views_schema(self) -> str:
        return f"{self.schema}_freshness"

    @cached_property
    def ledger_schema(self) -> str:
        named = self.given_ledger_schema or self._var("dbt_freshness_schema")
        return named or DEFAULT_SCHEMA

    @cached_property
    def ledger_database(self) -> str | None:
        return self._var("dbt_freshness_database")

    def as_in(self, run: LastRun) -> "Target":
        return replace(self, project=self.project.as_in(run))

    def ledger(self, system: str) -> Ledger:
        return Ledger(
            self.warehouse, system=system, schema=self.ledger_schema, database=self.ledger_database
        )

    def ledger_relation(self, connection: Connection) -> str:
        return ledger_relation(connection, self.ledger_schema, self.ledger_database)

    def check_ledger(self) -> None:
        with self.warehouse.connect(read_only=True) as connection:
            connection.query(f"select report_key from {self.ledger_relation(connection)} limit 0")

    def check_reachable(self) -> None:
        """Says in plain words why dbt cannot connect, which its own message may not."""
        with suppress(NotInstalledError), self.warehouse.connect() as connection:
            connection.now()  # Some drivers connect only when they have a statement.

    def run_operation(self, macro: str, **arguments: object) -> None:
        if not self.dbt.run(*operation(macro, **arguments)):
            self.check_reachable()
            raise DbtError(f"The operation {macro} failed. dbt's message is above.")

    def environment(self, connection: Connection) -> str:
        return f"{self.project.name}.{connection.database}.{self.schema}"

    @contextmanager
    def views(self, read_only: bool = True) -> Iterator[Views]:
        with self.warehouse.connect(read_only) as connection:
            schema = self.given_views_schema or self._find_views_schema(connection)
            yield Views(connection, schema, self.ledger_database)

    def has_views(self) -> bool:
        with suppress(NotInstalledError), self.views():
            return True
        return False

    def _var(self, name: str) -> str | None:
        value = None if self.url else self.project.var(name)
        return str(value) if value else None

    def _find_views_schema(self, connection: Connection) -> str:
        """A project's generate_schema_name may put the views anywhere, so ask the catalog."""
        schemas = connection.schemas_with("freshness_current", self.ledger_database)
        if not self.url:
            schemas = self._schemas_of_this_environment(connection, schemas)
        if not schemas:
            raise NotInstalledError(
                "Found no freshness views for this target that this role may read. Run "
                "`dbt-freshness run` to build them, or name their schema with --views-schema."
            )
        if len(schemas) > 1:
            raise UsageError(
                f"There are freshness views in {', '.join(schemas)}. "
                "Choose one with --views-schema."
            )
        return schemas[0]

    def _schemas_of_this_environment(self, connection: Connection, schemas: list[str]) -> list[str]:
        readable = connection.schemas_with("freshness_state_projects", self.ledger_database)
        database = self.ledger_database or connection.database
        found = [
            schema
            for schema in schemas
            if schema in readable
            and connection.query(
                f"select 1 from {quote(database, schema, 'freshness_state_projects')} "
                "where lower(environment) = lower(?)",
                [self.environment(connection)],
            )
        ]
        # A BI reader sees the views but not the state tables.
        usual_name = connection.stored_name(self.usual_views_schema)
        usual = [schema for schema in schemas if schema == usual_name]
        return found if len(found) == 1 else usual or found
