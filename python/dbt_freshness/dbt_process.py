"""Runs the user's own dbt, as a process."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from dbt_freshness.errors import DbtError, UsageError, without_passwords
from dbt_freshness.output import note
from dbt_freshness.project import Project
from dbt_freshness.target import Target

EXECUTABLE_VARIABLE = "DBT_FRESHNESS_DBT"
MOST_CHARACTERS_PER_CALL = 24_000

# dbt indents what a database said, or what is wrong in a profile. Either may quote a value.
_FOREIGN_ERROR = re.compile(
    r"(?P<heading>Database Error.*\n|Runtime Error.*\n(?= +(?:[\w ]+ Error:|Credentials in)))"
    r"(?P<said> .*(?:\n .*)*)"
)
_NAMES_ONLY = re.compile(
    r"permission denied for|(relation|column) \S+ does not exist|canceling statement"
    r"|connection to server|(Catalog|Binder|IO) Error:"
)


def build(project: Project, arguments: Sequence[str]) -> bool:
    """Returns whether `dbt build` succeeded. Its log is the user's own, and is shown as it is."""
    succeeded, _ = invoke(["build", *arguments, *project.dbt_flags()], echo=True)
    return succeeded


def run(project: Project, arguments: Sequence[str]) -> bool:
    """Returns whether one of our operations succeeded. Its log goes to standard error."""
    succeeded, output = invoke([*arguments, *project.dbt_flags()], echo=False)
    _show(output)
    return succeeded


def capture(project: Project, arguments: Sequence[str]) -> str:
    """What dbt prints, for a command whose output is data."""
    flags = ["--quiet", "--print", "--log-format", "text", "--no-use-colors"]
    succeeded, output = invoke([*arguments, *flags, *project.dbt_flags()], echo=False)
    if not succeeded:
        _show(output)
        raise DbtError(f"`dbt {arguments[0]}` failed. Its message is above.")
    return output


def json_lines(project: Project, arguments: Sequence[str]) -> list[dict[str, Any]]:
    """The objects that dbt prints, one to a line, among whatever the user's macros print."""
    lines = capture(project, arguments).splitlines()
    return [json.loads(line) for line in lines if line.startswith('{"unique_id":')]


def answers(project: Project, arguments: Sequence[str], label: str) -> list[Any]:
    """The JSON that one of the package's operations prints after `dbt_freshness LABEL: `."""
    prefix, lines = f"dbt_freshness {label}: ", capture(project, arguments).splitlines()
    return [json.loads(line.removeprefix(prefix)) for line in lines if line.startswith(prefix)]


def operation(macro: str, **arguments: Any) -> list[str]:
    """dbt's arguments for one of the package's operations."""
    given = {name: value for name, value in arguments.items() if value is not None}
    # --no-write-json keeps the last run's results, which `verify` and `dbt retry` read.
    return ["run-operation", f"dbt_freshness.{macro}", "--args", _json(given), "--no-write-json"]


def batches(texts: dict[str, str]) -> Iterator[dict[str, str]]:
    """An operation's arguments travel on dbt's command line, whose length every system limits."""
    batch: dict[str, str] = {}
    for key, text in texts.items():
        if batch and len(text) + sum(map(len, batch.values())) > MOST_CHARACTERS_PER_CALL:
            yield batch
            batch = {}
        batch[key] = text
    if batch:
        yield batch


def run_operation(target: Target, macro: str, **arguments: Any) -> None:
    if not run(target.project, operation(macro, **arguments)):
        target.check_reachable()
        raise DbtError(f"The operation {macro} failed. dbt's message is above.")


def invoke(arguments: Sequence[str], echo: bool) -> tuple[bool, str]:
    """The one place that starts dbt."""
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    if not sys.stderr.isatty():
        environment.setdefault("DBT_USE_COLORS", "false")
    finished = subprocess.run(
        [_executable(), *arguments],
        env=environment,
        stdout=sys.stderr if echo else subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return finished.returncode == 0, finished.stdout or ""


def _show(output: str) -> None:
    if output.strip():
        note(without_passwords(_FOREIGN_ERROR.sub(_without_values, output)).rstrip())


def _without_values(error: re.Match[str]) -> str:
    first_line = error["said"].strip().partition("\n")[0]
    shown = (
        first_line if _NAMES_ONLY.match(first_line) else "It may quote a value: see logs/dbt.log."
    )
    return f"{error['heading']}  {shown}"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # dbt reads it as YAML, which has no surrogates.


def _executable() -> str:
    """The dbt in this Python environment comes first, so that it need not be activated."""
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    name = os.environ.get(EXECUTABLE_VARIABLE, "dbt")
    if found := shutil.which(name, path=search_path):
        return found
    raise UsageError(
        f"Cannot find the program {name}. Install dbt with your adapter, or give its path in "
        f"{EXECUTABLE_VARIABLE}."
    )
