"""Turns the SQL with which tests set up and read their data into Trino's. Never the package's."""

import re
from itertools import groupby

import sqlglot
from sqlglot import exp

INSTANT = "timestamp(6) with time zone"
TIME = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d[\d:.]*([+-][\d:]+)?)?")
SPELLINGS = {
    r"\btimestamptz ('[^']*')": rf"cast(\1 as {INSTANT})",
    r"\bas timestamptz\b": f"as {INSTANT}",
    r"\bas timestamp\)": "as timestamp(6))",
    r"\bas text\)": "as varchar)",
    r"\bdate_part\('epoch', ": "to_unixtime(",
    r"\bto_timestamp\(": "from_unixtime(",
    r"\binterval '(\d+) ([a-z]+?)s?'": r"interval '\1' \2",
}


def respell(model):
    """A model holds Jinja, which no SQL parser reads."""
    for pattern, replacement in SPELLINGS.items():
        model = re.sub(pattern, replacement, model)
    return model


def translate(sql, column_types):
    """Each statement. Inserts in a row into the same columns become one, which is much quicker."""
    statements = [each for each in sqlglot.parse(sql, read="duckdb") if each]
    for target, (first, *others) in groupby(statements, _insert_target):
        if isinstance(target, str):
            rows = [row for each in (first, *others) for row in each.expression.expressions]
            yield _typed_insert(first.this, rows, column_types)
        else:
            yield _text(first)


def _insert_target(statement):
    is_values = isinstance(statement, exp.Insert) and isinstance(statement.expression, exp.Values)
    return statement.this.sql() if is_values else object()


def _typed_insert(target, rows, column_types):
    """Trino does not read text as a time by itself."""
    table = _text(target.find(exp.Table))
    types = column_types(table)
    names = [name.name.lower() for name in target.expressions] or list(types)
    values = [
        ", ".join(
            f"cast({_text(value)} as {types[name]})"
            for name, value in zip(names, row.expressions, strict=True)
        )
        for row in rows
    ]
    columns = ", ".join(exp.to_identifier(name, quoted=True).sql("trino") for name in names)
    return f"insert into {table} ({columns}) values ({'), ('.join(values)})"


def _text(expression):
    return expression.transform(_with_precise_times).sql("trino")


def _with_precise_times(node):
    if isinstance(node, exp.DataType) and node.is_type("timestamptz"):
        return exp.DataType.build(INSTANT, dialect="trino")
    if isinstance(node, exp.DataType) and node.is_type("timestamp", "timestampntz"):
        return exp.DataType.build("timestamp(6)", dialect="trino")
    is_compared = isinstance(node.parent, exp.Predicate)
    if is_compared and isinstance(node, exp.Literal) and TIME.fullmatch(node.name):
        return exp.Var(this=f"timestamp '{node.name}'")
    return node
