"""Which tables a person means. `freshness_selectors` says what each one is called."""

import re
from collections.abc import Sequence

from dbt_freshness.errors import UsageError
from dbt_freshness.warehouse.views import Views


def select_tables(views: Views, names: Sequence[str]) -> list[str]:
    """The fqns that names, patterns and tags select, by the rules of the operation `note`."""
    rows = views.connection.query(f"select * from {views.relation('freshness_selectors')}")
    chosen: set[str] = set()
    given = [part.strip() for each in names for part in each.split(",") if part.strip()]
    for name in given or [""]:
        pattern = re.compile(re.escape(name).replace(r"\*", "[^.:]*"), re.IGNORECASE)
        exact = {row["fqn"] for row in rows if row["selector"] == name}
        found = exact or {row["fqn"] for row in rows if pattern.fullmatch(row["selector"])}
        if not found:
            raise UsageError(
                f"No table is called {name!r}. Give a name, a pattern such as raw.*, or tag:x."
            )
        if len(found) > 1 and "*" not in name and ":" not in name:
            choices = ", ".join(sorted(found))
            raise UsageError(f"{name!r} fits several tables: {choices}. Name its schema too.")
        chosen |= found
    return sorted(chosen)
