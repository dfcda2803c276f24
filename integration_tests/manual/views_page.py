"""Makes the columns' part of docs/views.md from models/views.yml. Run it with `make docs`."""

import textwrap
from pathlib import Path

import yaml

PACKAGE = Path(__file__).parents[2]
PAGE = PACKAGE / "docs/views.md"
MARKER = "<!-- From here on, `make docs` writes this page from models/views.yml. -->"


def public_views():
    views = yaml.safe_load((PACKAGE / "models/views.yml").read_bytes())["models"]
    return [view for view in views if "columns" in view]


def table(columns):
    rows = [f"| `{column['name']}` | {column['description']} |" for column in columns]
    return "\n".join(["| Column | Meaning |", "|---|---|", *rows])


def page():
    views = public_views()
    # A column that several views share is one YAML anchor, and so one object.
    uses = [column for view in views for column in view["columns"]]
    shared = {id(each): each for each in uses if sum(each is other for other in uses) > 1}
    parts = [MARKER, "## Columns that several views share", table(shared.values())]
    for view in views:
        names = ", ".join(f"`{each['name']}`" for each in view["columns"] if id(each) in shared)
        text = view["description"] + (f" It has the shared {names}, and:" if names else "")
        own = [each for each in view["columns"] if id(each) not in shared]
        parts += [f"## {view['name']}", textwrap.fill(text, 100), table(own)]
    return PAGE.read_text(encoding="utf-8").partition(MARKER)[0] + "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
