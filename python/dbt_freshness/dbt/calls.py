"""What the companion asks of dbt, and what it shows of dbt's answers."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from dbt_freshness.console.output import note
from dbt_freshness.dbt.process import DbtProcess
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import DbtError, UsageError, first_line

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


@dataclass
class Dbt:
    project: Project
    process: DbtProcess

    def build(self, *arguments: str) -> bool:
        """Whether `dbt build` succeeded. Its log is the user's own, and is shown as it is."""
        return self.process.invoke(["build", *arguments, *self.project.dbt_flags()], echo=True)[0]

    def run(self, *arguments: str) -> bool:
        """Whether one of our own calls succeeded. Its log goes to standard error."""
        succeeded, printed = self._call(arguments)
        _show(printed)
        return succeeded

    def capture(self, *arguments: str, refusal: re.Pattern[str] | None = None) -> list[str]:
        """The lines that dbt prints, for a command whose output is data.

        Where dbt fails with words that `refusal` finds, they are raised as wrong usage.
        """
        flags = ["--quiet", "--print", "--log-format", "text", "--no-use-colors"]
        succeeded, printed = self._call([*arguments, *flags])
        if not succeeded:
            if refusal and (refused := refusal.search(printed)):
                raise UsageError(refused[0][0].upper() + refused[0][1:])
            _show(printed)
            raise DbtError(f"`dbt {arguments[0]}` failed. Its message is above.")
        return printed.splitlines()

    def listed(self, *selection: str) -> set[str]:
        """The unique_ids that `dbt ls` prints, among whatever the user's macros print."""
        flags = ["--output=json", "--output-keys=unique_id", "--write-json"]
        lines = self.capture("ls", *flags, *selection)
        return {json.loads(line)["unique_id"] for line in lines if line.startswith('{"unique_id":')}

    def answers(self, label: str, *arguments: str) -> list[Any]:
        """The JSON that one of the package's operations prints after `dbt_freshness LABEL: `."""
        prefix, lines = f"dbt_freshness {label}: ", self.capture(*arguments)
        return [json.loads(line.removeprefix(prefix)) for line in lines if line.startswith(prefix)]

    def _call(self, arguments: Sequence[str]) -> tuple[bool, str]:
        # dbt would wait for its usage statistics to be sent, after each call.
        flags = [*self.project.dbt_flags(), "--no-send-anonymous-usage-stats"]
        return self.process.invoke([*arguments, *flags], echo=False)


def operation(macro: str, **arguments: Any) -> list[str]:
    """dbt's arguments for one of the package's operations."""
    given = {name: value for name, value in arguments.items() if value is not None}
    text = json.dumps(given, ensure_ascii=False)  # dbt reads it as YAML, which has no surrogates.
    # --no-write-json keeps the last run's results, which `verify` and `dbt retry` read.
    return ["run-operation", f"dbt_freshness.{macro}", "--args", text, "--no-write-json"]


def batches(texts: dict[str, str]) -> Iterator[dict[str, str]]:
    """An operation's arguments may travel on a command line, whose length every system limits."""
    batch: dict[str, str] = {}
    for key, text in texts.items():
        if batch and len(text) + sum(map(len, batch.values())) > MOST_CHARACTERS_PER_CALL:
            yield batch
            batch = {}
        batch[key] = text
    if batch:
        yield batch


def _show(output: str) -> None:
    if output.strip():
        note(_FOREIGN_ERROR.sub(_without_values, output).rstrip())


def _without_values(error: re.Match[str]) -> str:
    said = first_line(error["said"])
    shown = said if _NAMES_ONLY.match(said) else "It may quote a value: see logs/dbt.log."
    return f"{error['heading']}  {shown}"
