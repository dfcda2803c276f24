"""Puts the figures, the scripts and the chart library into one HTML page."""

import base64
import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from dbt_freshness.console.output import counted, to_json
from dbt_freshness.errors import UsageError
from dbt_freshness.report.figures import Figures, read_figures
from dbt_freshness.target import Target

DEFAULT_DAYS = 90

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Live:
    """What a server adds to the page, which may then make requests to that server.

    `script` runs in the page's own module, and attaches itself through `scripts/additions.js`.
    """

    script: str = ""
    style: str = ""


def write_report(target: Target, output: Path, title: str, days: int = DEFAULT_DAYS) -> int:
    """Returns how many tables it covers."""
    with target.views() as views:
        figures = read_figures(views, days)
    page = render_page(figures, title)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(page.encode(errors="replace"))
    except OSError as error:
        raise UsageError(
            f"Cannot write {output}: {error.strerror}. Name another file with --output."
        ) from None
    return len(figures["tables"])


def render_page(figures: Figures, title: str, live: Live | None = None) -> str:
    """Reads nothing, so a server can keep the figures or the page between requests."""
    common = {"title": title, "figures": figures, "live": live}
    if figures["is_empty"]:
        declared = counted(len(figures["tables"]), "table")
        return _TEMPLATES.get_template("empty.html").render(common, declared=declared)

    script = _script(live.script if live else "")
    packed_plotly, plotly_hash = _plotly()
    return _TEMPLATES.get_template("report.html").render(
        common,
        script=script,
        script_hashes=[_policy_hash(script), plotly_hash],
        packed_figures=_packed(to_json(figures)),
        packed_plotly=packed_plotly,
    )


def _script(added: str) -> str:
    """The scripts as one module, because a page of one file cannot import. `main` comes last."""
    paths = (files(__package__) / "scripts").iterdir()
    scripts = [path for path in paths if path.name.endswith(".js")]
    scripts.sort(key=lambda path: (path.name == "main.js", path.name))
    *parts, main = (path.read_text(encoding="utf-8") for path in scripts)
    return "\n".join([*parts, added, main])


@cache
def _plotly() -> tuple[str, str]:
    source = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    return _packed(source), _policy_hash(source)


def _packed(text: str) -> str:
    """A fraction of the size, and free of anything that could end an HTML element."""
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5)).decode()


def _policy_hash(script: str) -> str:
    """How the page's Content-Security-Policy names a script that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
