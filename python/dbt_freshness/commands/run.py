"""`run`: dbt build, then verify, then status."""

from typing import Annotated

import typer

from dbt_freshness.commands.options import (
    DEFAULT_FAIL_ON,
    FailOnOption,
    FormatOption,
    on_project,
    parse_statuses,
)
from dbt_freshness.console.output import Format, counted, note, show
from dbt_freshness.dbt.artifacts import PACKAGE, LastRun
from dbt_freshness.errors import BREACH, DbtError, UnsupportedError, WarehouseError
from dbt_freshness.status.overview import show_status
from dbt_freshness.status.scope import answered_for
from dbt_freshness.target import Target
from dbt_freshness.verification.held_rows import record_held_rows
from dbt_freshness.verification.last_run import passes_verification
from dbt_freshness.warehouse import Row
from dbt_freshness.when_fresh.memory import remember_last_run
from dbt_freshness.when_fresh.selection import narrowed


@on_project
def run(
    target: Target,
    dbt_arguments: Annotated[
        list[str] | None, typer.Argument(metavar="[DBT ARGUMENTS]...", help="For `dbt build`.")
    ] = None,
    when_fresh: Annotated[
        bool, typer.Option("--when-fresh", help="Build only what has new input or changed code.")
    ] = False,
    verify: Annotated[bool, typer.Option(help="Check the ledger afterwards.")] = True,
    output_format: FormatOption = Format.table,
    fail_on: FailOnOption = DEFAULT_FAIL_ON,
) -> None:
    """Run `dbt build`, verify what it recorded, and show the status."""
    breaches = parse_statuses(fail_on)
    if not target.is_monitored:
        note("dbt_freshness_enabled is false, so this is a plain `dbt build`.")
        return _build_plainly(target, dbt_arguments or [])
    try:
        target.check_reachable()
    except UnsupportedError:
        _build_plainly(target, dbt_arguments or [])  # What we cannot watch is still built.
        raise
    given = dbt_arguments or []
    arguments, selected = narrowed(target, given) if when_fresh else (given, set())
    built, verified, current, has_verdicts = True, True, None, True
    if arguments is not None:
        built, results = _build(target, arguments)
        selected |= results.statuses.keys()
        has_verdicts = not results.arguments.get("defer") or target.has_views()
        if not results.is_a_refresh:
            note(f"`dbt {results.description}` is no refresh, so there is nothing to verify.")
        else:
            record_held_rows(target, results)
            if has_verdicts:
                _ensure_views(target)
            verified = not verify or passes_verification(target)
            current = _remember(target) if has_verdicts else None

    if has_verdicts:
        current = show_status(target, output_format, current)
    else:
        show([], output_format)
        note(f"No status: under --defer, views are built only if you select package:{PACKAGE}.")
    if not built:
        raise _failed()
    if not verified or _has_breach(target, selected, current or [], breaches):
        raise typer.Exit(BREACH)


def _has_breach(target: Target, selected: set[str], current: list[Row], breaches: set[str]) -> bool:
    breached = sum(row["status"] in breaches for row in current)
    if not breached:
        return False
    if any(row["status"] in breaches for row in answered_for(target, selected, current)):
        return True
    note(f"This run does not answer for the {counted(breached, 'table')} in breach outside it.")
    return False


def _build_plainly(target: Target, arguments: list[str]) -> None:
    if not target.dbt.build(*arguments):
        raise _failed()


def _build(target: Target, arguments: list[str]) -> tuple[bool, LastRun]:
    before = LastRun.read_if_any(target.project.target_path)
    succeeded = target.dbt.build(*arguments, "--write-json")
    results = LastRun.read_if_any(target.project.target_path)
    if results is None or results == before:  # dbt stopped before its first node.
        raise _failed()
    return succeeded, results


def _ensure_views(target: Target) -> None:
    if not target.has_views():
        note("The selection left out the package's views. Building them now.")
        # This also fails for a hook of the project's, and the views are there all the same.
        target.dbt.run("run", "--select", f"package:{PACKAGE}", "--no-write-json", "--quiet")


def _remember(target: Target) -> list[Row] | None:
    try:
        return remember_last_run(target, is_ours=True)
    except WarehouseError as error:
        note(f"Warning: the next `run --when-fresh` will build these nodes again. {error}")
        return None


def _failed() -> DbtError:
    return DbtError("`dbt build` failed. Its messages are above.")
