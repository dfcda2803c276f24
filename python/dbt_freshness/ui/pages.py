"""The report's page, read anew where that is quick, and otherwise kept between requests."""

import time
from contextlib import suppress
from importlib.resources import files
from threading import RLock

from dbt_freshness.console.output import to_json
from dbt_freshness.errors import FreshnessError
from dbt_freshness.report.figures import read_figures
from dbt_freshness.report.page import Live, render_page
from dbt_freshness.target import Target

_QUICK_SECONDS = 1
_STILL_NEW_SECONDS = 5  # Time for a browser to load a page that has just been read.


class Pages:
    def __init__(self, target: Target, title: str, days: int) -> None:
        # Whoever uses the warehouse or dbt takes this. DuckDB lets in one process at a time.
        self.turn = RLock()
        self._target, self._title, self._days = target, title, days
        scripts = sorted((files(__package__) / "scripts").iterdir(), key=lambda path: path.name)
        self._script = "\n".join(path.read_text(encoding="utf-8") for path in scripts)
        self._style = (files(__package__) / "console.css").read_text(encoding="utf-8")
        self._edition = 0
        self.read()

    def page(self) -> bytes:
        """Never waits long. The page then asks whether it `is_outdated`, and says so."""
        if self._is_quick and self.turn.acquire(blocking=False):
            try:
                with suppress(FreshnessError):
                    self.read()
            finally:
                self.turn.release()
        return self._page

    def is_outdated(self, edition: int) -> bool:
        with self.turn:
            if time.monotonic() > self._new_until:
                self.read()
            return edition != self._edition

    def read(self) -> None:
        with self.turn:
            self._is_quick, self._new_until, started = False, 0.0, time.monotonic()
            with self._target.views() as views:
                figures = read_figures(views, self._days)
            self._edition += 1
            served = {
                "edition": self._edition,
                "readAt": figures["read_at"],
                "canEdit": not self._target.url,
            }
            script = f"const uiServed = {to_json(served)};\n{self._script}"
            page = render_page(figures, self._title, Live(script, self._style))
            self._page = page.encode(errors="replace")
            # A page with nothing on it has no script that could ask for a newer one.
            self._is_quick = figures["is_empty"] or time.monotonic() - started < _QUICK_SECONDS
            self._new_until = time.monotonic() + _STILL_NEW_SECONDS
