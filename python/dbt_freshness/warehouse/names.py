"""Reads a table's name as the warehouse would, so that every writer agrees on its `fqn`."""

import re
import string
from collections.abc import Iterable
from typing import NamedTuple

from dbt_freshness.errors import UsageError
from dbt_freshness.warehouse import Connection, quote

_PART = r'"(?:[^"]|"")+"|[^".\s](?:[^".]*[^".\s])?'
_NAME = re.compile(rf"(?:{_PART})(?:\.(?:{_PART})){{0,2}}")
_MAX_LENGTH = 500
# Postgres and DuckDB fold only the ASCII letters of an unquoted name.
_FOLD = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class TableName(NamedTuple):
    catalog: str
    schema: str
    table: str

    @property
    def fqn(self) -> str:
        return ".".join(self)


def split_name(name: str) -> list[str]:
    """`RAW."Order Lines"` gives `["raw", "Order Lines"]`."""
    if len(name) > _MAX_LENGTH or not name.isprintable() or not _NAME.fullmatch(name.strip()):
        raise UsageError(
            f"{name[:100]!r} is not a table name. Write schema.table or database.schema.table, "
            'with double quotes around a part that holds a dot or a quote: raw."v1.orders".'
        )
    return [
        part[1:-1].replace('""', '"') if part.startswith('"') else _folded(part)
        for part in re.findall(_PART, name.strip())
    ]


def split_qualified_name(name: str) -> list[str]:
    parts = split_name(name)
    if len(parts) == 1:
        raise UsageError(f"The table name {name!r} lacks its schema. Write schema.table.")
    return parts


def resolve_names(connection: Connection, names: Iterable[str]) -> dict[str, TableName]:
    """A table need not exist: a loader may report on one that this role cannot see."""
    resolved = {name: _qualified(name, connection) for name in names}
    if not connection.has_many_spellings:
        return resolved
    known = _known_tables(connection)
    spellings = {_folded(table.fqn): table.fqn for table in known}
    spellings |= {_folded(fqn): fqn for fqn in _dbt_spellings(connection, known)}
    return {name: _respelled(table, spellings) for name, table in resolved.items()}


def _qualified(name: str, connection: Connection) -> TableName:
    parts = [connection.database, *split_qualified_name(name)][-3:]
    return TableName(*map(connection.stored_name, parts))


def _folded(text: str) -> str:
    return text.translate(_FOLD)


def _known_tables(connection: Connection) -> list[TableName]:
    sql = "select table_catalog, table_schema, table_name from information_schema.tables"
    return [TableName(*row.values()) for row in connection.query(sql)]


def _dbt_spellings(connection: Connection, known: list[TableName]) -> list[str]:
    """Where case does not matter, dbt may spell a source otherwise than the catalog does."""
    return [
        row["fqn"]
        for table in known
        if table.table == "freshness_state_declarations"
        for row in connection.query(f"select fqn from {quote(*table)}")
    ]


def _respelled(table: TableName, spellings: dict[str, str]) -> TableName:
    fqn = spellings.get(_folded(table.fqn), table.fqn)
    # Cut by length, because a part may itself hold a dot.
    schema_starts, table_starts = len(table.catalog) + 1, len(fqn) - len(table.table)
    return TableName(
        fqn[: schema_starts - 1], fqn[schema_starts : table_starts - 1], fqn[table_starts:]
    )
