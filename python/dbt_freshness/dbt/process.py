"""Finds the user's own dbt, and starts it once for a whole command."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer, current_thread, main_thread
from typing import Any

from dbt_freshness.errors import UsageError

EXECUTABLE_VARIABLE = "DBT_FRESHNESS_DBT"

_WORKER = Path(__file__).with_name("worker.py")
# After Ctrl-C, dbt cancels its queries. A second one would cut that short.
_SECONDS_TO_CANCEL = 5
_SECONDS_TO_STOP = 30
# What pip, uv and conda write, from its first import on. Any other script may do more.
_LAUNCHER = re.compile(
    rb"(import (re|sys)\s+)*from dbt\.cli\.main import cli\s+"
    rb"(\S.*(__name__|\bsys\.argv\[0\]).*\n\s*)*sys\.exit\(cli\(\)\)"
)


class DbtProcess:
    def __init__(self) -> None:
        self._dbt: subprocess.Popen[str] | None = None

    def invoke(self, arguments: Sequence[str], echo: bool) -> tuple[bool, str]:
        """Whether dbt succeeded, and what it printed. With `echo`, that goes to standard error."""
        executable = _executable()
        with self._passing_signals_on():
            if python := _python_of(executable):
                return self._ask_worker(python, arguments, echo)
            return self._call_alone([str(executable), *arguments], echo)

    def close(self) -> None:
        if self._dbt and self._dbt.returncode is None:
            with _if_unfinished_after(_SECONDS_TO_STOP, self._dbt.kill):
                self._dbt.communicate()
        self._dbt = None

    def _ask_worker(self, python: list[str], *request: object) -> tuple[bool, str]:
        dbt = self._dbt = self._dbt or _start([*python, str(_WORKER)], stdin=subprocess.PIPE)
        assert dbt.stdin and dbt.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=dbt.stdin, flush=True)
        for line in dbt.stdout:
            if line.startswith(("[true,", "[false,")):  # A `sitecustomize` may print first.
                succeeded, printed = json.loads(line)
                return succeeded, printed
        self.close()  # dbt has crashed or was killed.
        return False, ""

    def _call_alone(self, command: list[str], echo: bool) -> tuple[bool, str]:
        """For a dbt that we can only call: a wrapper script, or the binary of dbt 2."""
        log = sys.stderr if echo else subprocess.PIPE
        dbt = self._dbt = _start(command, log, stderr=subprocess.STDOUT)
        printed, _ = dbt.communicate()
        return dbt.returncode == 0, printed or ""

    @contextmanager
    def _passing_signals_on(self) -> Iterator[None]:
        """A terminal signals dbt too. A scheduler may signal this process alone."""
        if current_thread() is not main_thread():  # A server, which has the signals itself.
            yield
            return

        def terminate(*_: object) -> None:
            if self._dbt:
                self._dbt.terminate()
            signal.signal(signal.SIGTERM, usual)
            signal.raise_signal(signal.SIGTERM)

        usual = signal.signal(signal.SIGTERM, terminate)
        try:
            yield
        except KeyboardInterrupt:
            if (dbt := self._dbt) and os.name == "posix":
                with _if_unfinished_after(_SECONDS_TO_CANCEL, dbt.send_signal, signal.SIGINT):
                    self.close()
            raise
        finally:
            signal.signal(signal.SIGTERM, usual)


@contextmanager
def _if_unfinished_after(
    seconds: float, action: Callable[..., None], *arguments: object
) -> Iterator[None]:
    timer = Timer(seconds, action, arguments)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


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
    """The interpreter of dbt's own launcher."""
    with executable.open("rb") as file:
        script = file.read(1_000_000)
    first_import = re.search(rb"^(import|from) ", script, re.MULTILINE)
    if not first_import or not _LAUNCHER.match(script, first_import.start()):
        return None
    if shebang := re.match(rb"#!(\S*python.*)", script):
        return os.fsdecode(shebang[1]).split()
    # On Windows, and where the interpreter's path is too long or has a space.
    beside = shutil.which("python", path=executable.resolve().parent)
    return [beside] if beside else None
