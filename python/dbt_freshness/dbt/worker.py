"""Runs one dbt command after another in one process, so that dbt is imported and parses once.

`process.py` runs this file with the Python of the user's dbt, where the companion may not be
installed. So it imports only dbt and the standard library.
"""

import gc
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

# A command that builds makes its own parse, with its own flags and warnings, as plain dbt would.
_REUSING_THE_PARSE = ("run-operation", "compile", "ls")


class Worker:
    def __init__(self) -> None:
        from dbt.cli.main import cli
        from dbt.deprecations import reset_deprecations

        self._cli = cli
        self._reset_deprecations: Callable[[], None] = reset_deprecations
        self._manifest: object = None

    def invoke(self, arguments: Sequence[str], echo: bool) -> tuple[bool, str]:
        """Whether dbt succeeded, and what it printed. With `echo`, that goes to standard error."""
        # As `dbtRunner(manifest)` does, which has no way to hand back the manifest of a build.
        shared = {"manifest": self._manifest if arguments[0] in _REUSING_THE_PARSE else None}
        printed = io.StringIO()
        log = sys.stderr if echo else printed
        sys.argv = ["dbt", *arguments]
        self._reset_deprecations()  # dbt gives each of those warnings once in a process.
        try:
            with redirect_stdout(log), redirect_stderr(log):
                self._cli.main(list(arguments), prog_name="dbt", obj=shared)
        except SystemExit as ending:
            succeeded = not ending.code
        self._manifest = shared["manifest"]
        _release_duckdb()
        return succeeded, printed.getvalue()


def _release_duckdb() -> None:
    """dbt-duckdb keeps its files locked until it exits, and the companion reads them next."""
    connections: Any = sys.modules.get("dbt.adapters.duckdb.connections")
    if connections:
        connections.DuckDBConnectionManager.close_all_connections()


def _serve() -> None:
    """Answers each line of JSON on standard input with one on standard output."""
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    # The user's code must not wait for a request, print among the answers, or hold their pipe.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=answers.close)
    sys.path[:] = [folder for folder in sys.path if folder != str(Path(__file__).resolve().parent)]
    # What dbt imports lives as long as the process, so looking for garbage in it is wasted time.
    gc.disable()
    worker = Worker()
    gc.freeze()
    gc.enable()
    for request in requests:
        print(json.dumps(worker.invoke(*json.loads(request))), file=answers, flush=True)
    gc.freeze()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve()
