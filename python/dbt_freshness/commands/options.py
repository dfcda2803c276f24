"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from dbt_freshness.console.durations import parse_duration
from dbt_freshness.console.output import Format
from dbt_freshness.dbt.environment import dbt_variables
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import UsageError
from dbt_freshness.target import Target
from dbt_freshness.warehouse.views import BREACHES, STATUSES

Command = Callable[..., None]

FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to write the result.")
]
FailOnOption = Annotated[
    str, typer.Option(metavar="STATUSES", help="The statuses that exit with 1, or `none`.")
]
DEFAULT_FAIL_ON = ", ".join(BREACHES)


def duration_option(*flags: str, help: str) -> Any:
    return typer.Option(*flags, parser=as_parser(parse_duration), metavar="DURATION", help=help)


def as_parser(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Keeps our message, which Typer would replace with a vaguer one."""

    def parser(text: str) -> object:
        try:
            return parse(text)
        except UsageError as error:
            raise typer.BadParameter(str(error)) from None

    return parser


def parse_statuses(text: str) -> set[str]:
    statuses = set(text.lower().replace(",", " ").split())
    if not statuses or not statuses <= {*STATUSES, "none"}:
        raise UsageError(
            f"{text!r} is not a list of statuses. Choose from {', '.join(STATUSES)}, "
            "with commas between them, or write none."
        )
    return statuses - {"none"}


def _option(kind: type, help: str, *flags: str, envvar: list[str]) -> Any:
    option = typer.Option(
        *flags, envvar=envvar, help=help, rich_help_panel="Where", show_envvar=False
    )
    return Annotated[kind | None, option]


def _dbt_option(kind: type, *flags: str) -> Any:
    return _option(kind, "As in dbt.", *flags, envvar=dbt_variables(flags[0]))


def _own_option(flag: str, help: str) -> Any:
    variable = "DBT_FRESHNESS_" + flag.removeprefix("--").replace("-", "_").upper()
    return _option(str, f"{help} Or set {variable}.", flag, envvar=[variable])


# The fields of Project and of Target, as options.
_PROJECT_OPTIONS = {
    "given_root": _dbt_option(Path, "--project-dir"),
    "given_profiles_dir": _dbt_option(Path, "--profiles-dir"),
    "given_profile": _dbt_option(str, "--profile"),
    "given_target": _dbt_option(str, "--target", "-t"),
    "given_target_path": _dbt_option(str, "--target-path"),
    "given_vars": _option(str, "As in dbt.", "--vars", envvar=[]),
}
_URL_OPTIONS = {
    "url": _own_option("--url", "A database, in place of a dbt project."),
    "given_ledger_schema": _own_option("--ledger-schema", "The ledger's schema."),
    "given_views_schema": _own_option("--views-schema", "The views' schema."),
}


def on_project(command: Command) -> Command:
    """For a command that starts dbt: fills its first parameter, a Target, from dbt's options."""
    return _with_target(command, _PROJECT_OPTIONS)


def on_project_or_url(command: Command) -> Command:
    """The same, for a command that needs only the database."""
    return _with_target(command, _PROJECT_OPTIONS | _URL_OPTIONS)


def _with_target(command: Command, options: dict[str, Any]) -> Command:
    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        project = Project(**{name: arguments.pop(name) for name in _PROJECT_OPTIONS})
        target = Target(project, **{name: arguments.pop(name, None) for name in _URL_OPTIONS})
        with closing(target.process):
            command(target, **arguments)

    # Typer reads a command's options from its signature.
    _, *own = inspect.signature(command).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in options.items()
    ]
    wrapper.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    return wrapper
