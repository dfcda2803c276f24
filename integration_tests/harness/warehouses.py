"""A new, empty database on each engine. It is called `warehouse` or `warehouse_<suffix>`."""

import re
import uuid
from contextlib import closing

import duckdb
import psycopg

from harness import dbt_2, trino_sql


class Warehouse:
    engine: str
    database: str

    def query(self, sql):
        """Run statements, and return the last one's rows as dicts."""
        with closing(self.connect()) as connection:
            cursor = connection.execute(sql)
            while self.engine == "postgres" and cursor.nextset():
                pass
            if not cursor.description:
                return []
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def in_dialect(self, model):
        """A model's text with this engine's spelling of types and literals."""
        return model

    def column(self, sql):
        return [next(iter(row.values())) for row in self.query(sql)]

    def value(self, sql):
        (only,) = self.column(sql)
        return only


class DuckDB(Warehouse):
    engine = "duckdb"
    database = "warehouse"

    def __init__(self, folder):
        self.path = folder / "warehouse.duckdb"
        if dbt_2.is_chosen():
            # It has an older DuckDB, which cannot open the newest kind of file.
            duckdb.connect(self.path, config={"storage_compatibility_version": "v1.5.0"}).close()

    def connect(self):
        # dbt 2 brings an older DuckDB, which must be able to read the file.
        config = {"storage_compatibility_version": "v1.5.0"} if dbt_2.is_chosen() else {}
        connection = duckdb.connect(self.path, config=config)
        connection.execute("set timezone = 'UTC'")
        return connection

    def in_dialect(self, model):
        """The DuckDB of dbt 2 reads an offset only after seconds."""
        return re.sub(r"( \d\d:\d\d)(\+\d\d')", r"\1:00\2", model) if dbt_2.is_chosen() else model

    def profile(self):
        return {"type": "duckdb", "path": str(self.path)}


class Postgres(Warehouse):
    engine = "postgres"

    def __init__(self, server):
        self.server = server
        self.database = "postgres"
        name = f"warehouse_{uuid.uuid4().hex[:8]}"
        self.query(f"create database {name}")
        self.database = name

    def url(self, user="postgres"):
        return f"postgresql://{user}@127.0.0.1:{self.server.port}/{self.database}"

    def connect(self, user="postgres"):
        return psycopg.connect(self.url(user), autocommit=True, options="-c timezone=UTC")

    def profile(self):
        return {
            "type": "postgres",
            "host": "127.0.0.1",
            "port": self.server.port,
            "user": "postgres",
            "password": "unused-password",
            "dbname": self.database,
        }


class Trino(Warehouse):
    """An Iceberg catalog. `query` takes the other engines' SQL, and `native` Trino's own."""

    engine = "trino"
    timezone = "UTC"

    def __init__(self, server, gathers_statistics=False):
        """Gathering statistics is Trino's default, and most of the cost of a small write."""
        self.server = server
        self.database = f"warehouse_{uuid.uuid4().hex[:8]}"
        self.native(f"""
            create catalog {self.database} using iceberg with (
                "iceberg.extended-statistics.collect-on-write" = '{gathers_statistics}',
                "iceberg.catalog.type" = 'TESTING_FILE_METASTORE',
                "hive.metastore.catalog.dir" = '{(server.folder / self.database).as_uri()}'
            )
        """)

    def drop(self):
        """A catalog holds memory and threads for as long as it exists."""
        self.native(f"drop catalog {self.database}")

    def url(self, user="test"):
        return f"trino://{user}@127.0.0.1:{self.server.port}/{self.database}"

    def connect(self, user="test"):
        return self.server.connect(user=user, catalog=self.database, timezone=self.timezone)

    def native(self, statement):
        with closing(self.connect()) as connection:
            cursor = connection.cursor().execute(statement)
            rows = cursor.fetchall()
            names = [column[0] for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in rows]

    def query(self, sql):
        rows = []
        for statement in trino_sql.translate(sql, self._column_types):
            rows = self.native(statement)
        return rows

    def in_dialect(self, model):
        return trino_sql.respell(model)

    def profile(self):
        return {
            "type": "trino",
            "host": "127.0.0.1",
            "port": self.server.port,
            "user": "test",
            "timezone": self.timezone,
            "database": self.database,
        }

    def _column_types(self, table):
        return {row["Column"]: row["Type"] for row in self.native(f"show columns from {table}")}
