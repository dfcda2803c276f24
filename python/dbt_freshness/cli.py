"""The `dbt-freshness` command. Each subcommand is a module in `commands`."""

import re
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

import typer

from dbt_freshness.dbt.environment import load_env_file
from dbt_freshness.errors import FreshnessError, UsageError, without_credentials

# In the order of the help. `commands/NAME.py` holds a function NAME.
COMMANDS = (
    "demo",
    "init",
    "run",
    "status",
    "report",
    "ui",
    "verify",
    "suggest",
    "observe",
    "record",
    "serve",
    "alert",
    "note",
    "wait",
    "prune",
)

# These hand the arguments that they do not know to dbt.
_PASS_THROUGH = {"run": {"ignore_unknown_options": True}}
_ATTACHED_SELECTION = re.compile(r"(?<=^-[sm])(?=.)")


def main() -> None:
    try:
        load_env_file()
        sys.exit(execute(sys.argv[1:]))
    except Exception:
        sys.stderr.write(without_credentials(traceback.format_exc()))
        sys.exit(FreshnessError.exit_code)  # Python's own code, 1, would read as a breach.


def execute(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    # Importing only the command that was asked for keeps start-up short.
    asked_for = [name for name in arguments[:1] if name in COMMANDS]
    app = _app(asked_for or COMMANDS)
    # Typer would read dbt's `-smart` as -s -m -a -r and our own -t.
    arguments = [part for each in arguments for part in _ATTACHED_SELECTION.split(each)]
    try:
        code = app(list(arguments or ["--help"]), prog_name="dbt-freshness", standalone_mode=False)
    except FreshnessError as error:
        typer.echo(f"Error: {error}", err=True)
        return error.exit_code
    except typer.TyperException as error:
        # Typer's message repeats the wrong argument, which may be a URL with a password.
        help_command = " ".join(["dbt-freshness", *asked_for, "--help"])
        message = without_credentials(error.format_message())
        typer.echo(f"Error: {message}\nSee `{help_command}`.", err=True)
        return UsageError.exit_code
    return int(code or 0)


def _app(names: Sequence[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_root)
    for name in names:
        function = getattr(import_module(f"dbt_freshness.commands.{name}"), name)
        app.command(name, context_settings=_PASS_THROUGH.get(name))(function)
    return app


def _root(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    """Know how fresh every table really is.

    Exit codes: 0 fine, 1 a breach or a failed check, 2 wrong usage or settings,
    3 the warehouse or dbt failed.
    """
    if version:
        from importlib.metadata import version as installed_version

        typer.echo(installed_version("dbt-freshness"))
        raise typer.Exit
