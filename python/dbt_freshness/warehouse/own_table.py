"""A state table that the companion itself creates and writes, beside the views."""

from collections.abc import Sequence

from dbt_freshness.warehouse.base import Columns, Row
from dbt_freshness.warehouse.views import Views


class OwnTable:
    def __init__(self, views: Views, name: str, key: Sequence[str], values: Columns) -> None:
        """The columns of the `key` are text."""
        self._views, self._connection = views, views.connection
        self._name, self._relation = name, views.relation(name)
        self._key, self._columns = key, {**dict.fromkeys(key, str), **values}

    def take_turn(self) -> None:
        """Where the engine has locks, another command waits here until this one disconnects."""
        self._connection.take_turn(self._relation)

    def open_for_writing(self) -> None:
        """Create it, or check that it can be written."""
        if not self._exists():
            types = self._connection.type_names
            columns = ", ".join(
                f"{name} {types[of]} not null" for name, of in self._columns.items()
            )
            self._connection.query(f"create table if not exists {self._relation} ({columns})")
        self._connection.allow_changes(self._relation)

    def select(self, condition: str, *parameters: object) -> list[Row]:
        sql = f"select * from {self._relation} where {condition}"
        return self._connection.query(sql, parameters) if self._exists() else []

    def delete(self, condition: str, *parameters: object) -> None:
        self._connection.query(f"delete from {self._relation} where {condition}", parameters)

    def store(self, *rows: Sequence[object]) -> None:
        """Each row, its key first, replaces the one with that key."""
        named = [dict(zip(self._columns, row, strict=True)) for row in rows]
        self._connection.replace_rows(self._relation, self._columns, self._key, named)

    def _exists(self) -> bool:
        schemas = self._connection.schemas_with(self._name, self._views.database)
        return self._connection.stored_name(self._views.schema) in schemas
