"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from dbt_freshness.durations import parse_duration
from dbt_freshness.errors import UsageError
from dbt_freshness.ledger import URL_VARIABLE
from dbt_freshness.output import Format
from dbt_freshness.project import dbt_variables
from dbt_freshness.target import Target
from dbt_freshness.views import BREACHES, STATUSES

Command = Callable[..., None]

FormatOption = Annotated[Format, typer.Option("--format", help="How to write the result.")]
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


def _option(kind: type, *flags: str, envvar: str | list[str] | None, help: str) -> Any:
    option = typer.Option(
        *flags, envvar=envvar, help=help, rich_help_panel="Where", show_envvar=False
    )
    return Annotated[kind | None, option]


# The fields of Target, as options.
_PROJECT_OPTIONS = {
    "project_dir": _option(
        Path, "--project-dir", envvar=dbt_variables("PROJECT_DIR"), help="The dbt project."
    ),
    "profiles_dir": _option(
        Path, "--profiles-dir", envvar=dbt_variables("PROFILES_DIR"), help="Holds profiles.yml."
    ),
    "profile": _option(str, "--profile", envvar=dbt_variables("PROFILE"), help="As in dbt."),
    "target_name": _option(
        str, "--target", "-t", envvar=dbt_variables("TARGET"), help="As in dbt."
    ),
    "dbt_vars": _option(str, "--vars", envvar=None, help="As in dbt."),
}
_URL_OPTIONS = {
    "url": _option(
        str,
        "--url",
        envvar=URL_VARIABLE,
        help="A database, in place of a dbt project. Or set DBT_FRESHNESS_URL.",
    ),
    "given_ledger_schema": _option(
        str, "--ledger-schema", envvar="DBT_FRESHNESS_LEDGER_SCHEMA", help="The ledger's schema."
    ),
    "given_views_schema": _option(
        str, "--views-schema", envvar="DBT_FRESHNESS_VIEWS_SCHEMA", help="The views' schema."
    ),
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
        command(Target(**{name: arguments.pop(name) for name in options}), **arguments)

    # Typer reads a command's options from its signature.
    _, *own = inspect.signature(command).parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in options.items()
    ]
    wrapper.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    return wrapper
