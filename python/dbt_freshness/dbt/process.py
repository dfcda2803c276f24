"""Finds the user's own dbt, and starts it once for a whole command."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from dbt_freshness.errors import UsageError

EXECUTABLE_VARIABLE = "DBT_FRESHNESS_DBT"

_WORKER = Path(__file__).with_name("worker.py")
_SECONDS_TO_STOP = 30  # After Ctrl-C, dbt cancels its queries.


class DbtProcess:
    def __init__(self) -> None:
        self._worker: subprocess.Popen[str] | None = None

    def invoke(self, arguments: Sequence[str], echo: bool) -> tuple[bool, str]:
        """Whether dbt succeeded, and what it printed. With `echo`, that goes to standard error."""
        executable = _executable()
        if not self._worker and (python := _python_of(executable)):
            self._worker = _start([*python, str(_WORKER)], stdin=subprocess.PIPE)
        if not self._worker:
            return _invoke_alone([str(executable), *arguments], echo)
        assert self._worker.stdin and self._worker.stdout
        with suppress(BrokenPipeError):
            print(json.dumps([arguments, echo]), file=self._worker.stdin, flush=True)
        for line in self._worker.stdout:
            if line.startswith(("[true,", "[false,")):  # A `sitecustomize` may print first.
                succeeded, printed = json.loads(line)
                return succeeded, printed
        self.close()  # dbt has crashed or was killed.
        return False, ""

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(subprocess.TimeoutExpired):
                worker.communicate(timeout=_SECONDS_TO_STOP)
            worker.kill()


def _invoke_alone(command: list[str], echo: bool) -> tuple[bool, str]:
    """For a dbt that we can only call: a wrapper script, or the binary of dbt 2."""
    with _start(command, sys.stderr if echo else subprocess.PIPE, stderr=subprocess.STDOUT) as dbt:
        printed, _ = dbt.communicate()
    return dbt.returncode == 0, printed or ""


def _start(
    command: list[str], stdout: Any = subprocess.PIPE, **pipes: Any
) -> subprocess.Popen[str]:
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    if not sys.stderr.isatty():
        environment.setdefault("DBT_USE_COLORS", "false")
    return subprocess.Popen(
        command, env=environment, stdout=stdout, encoding="utf-8", errors="replace", **pipes
    )


def _executable() -> Path:
    """The dbt in this Python environment comes first, so that it need not be activated."""
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    name = os.environ.get(EXECUTABLE_VARIABLE, "dbt")
    if found := shutil.which(name, path=search_path):
        return Path(found)
    raise UsageError(
        f"Cannot find the program {name}. Install dbt with your adapter, or give its path in "
        f"{EXECUTABLE_VARIABLE}."
    )


def _python_of(executable: Path) -> list[str] | None:
    """The interpreter of a launcher that pip or uv wrote. Any other script may do more."""
    with executable.open("rb") as file:
        script = file.read(1_000_000)
    imported = set(re.findall(rb"^(?:import|from) ([\w.]+)", script, re.MULTILINE))
    if imported - {b"re", b"sys"} != {b"dbt.cli.main"}:
        return None
    if shebang := re.match(rb"#!(\S*python.*)", script):
        return os.fsdecode(shebang[1]).split()
    # On Windows, and where the interpreter's path is too long or has a space.
    beside = shutil.which("python", path=executable.resolve().parent)
    return [beside] if beside else None
