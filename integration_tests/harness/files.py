"""Short ways to write a test project's files and rows."""


def model(sql, materialized="table", config=None, **settings):
    """A model's file. `error_after="1h"` becomes the meta key `freshness_error_after`."""
    options = {"materialized": materialized, "meta": meta(**settings), **(config or {})}
    arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
    return f"{{{{ config({arguments}) }}}}\n{sql}\n"


def meta(**settings):
    return {f"freshness_{name}": value for name, value in settings.items()}


def sources(**tables):
    """The source `raw`, in the schema `raw`, from each table's settings."""
    declared = [{"name": name, "config": {"meta": meta(**its)}} for name, its in tables.items()]
    return {"version": 2, "sources": [{"name": "raw", "tables": declared}]}


def select_from(*parents):
    """A query that depends on each parent (`raw.x` or a model) and gives the first one's rows."""
    names = [
        f"source('raw', '{name[4:]}')" if name.startswith("raw.") else f"ref('{name}')"
        for name in parents
    ]
    comments = "".join(f"-- depends_on: {{{{ {name} }}}}\n" for name in names[1:])
    return f"{comments}select * from {{{{ {names[0]} }}}}"
