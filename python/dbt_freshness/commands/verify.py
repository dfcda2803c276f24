"""`verify`: check the ledger against dbt's results and the tables themselves."""

from typing import Annotated

import typer

from dbt_freshness.commands.options import FormatOption, on_project
from dbt_freshness.console.output import Format, note, show
from dbt_freshness.dbt.artifacts import LastRun
from dbt_freshness.errors import BREACH, UsageError
from dbt_freshness.target import Target
from dbt_freshness.verification.last_run import Mismatch, verify_last_run
from dbt_freshness.verification.unfinished_run import unrecorded_builds
from dbt_freshness.verification.windows import verify_windows


@on_project
def verify(
    target: Target,
    deep: Annotated[
        bool, typer.Option("--deep", help="Also compare each windowed model with its query.")
    ] = False,
    output_format: FormatOption = Format.table,
) -> None:
    """Check the last dbt run: one ledger row for each build, true watermarks, no missing hook."""
    mismatches = _verify_deeply(target) if deep else _verify_ledger(target)
    show([mismatch._asdict() for mismatch in mismatches], output_format, Mismatch._fields)
    if mismatches:
        raise typer.Exit(BREACH)


def _verify_ledger(target: Target) -> list[Mismatch]:
    """The results in the target folder are an earlier run's, if the last was killed."""
    if unrecorded := unrecorded_builds(target):
        note("dbt's last run left no results: it was stopped, or is still going.")
        detail = "dbt began to build it, and the ledger has no row for that; build it again"
        return [Mismatch(key, "rows", detail) for key in unrecorded]
    return verify_last_run(target)


def _verify_deeply(target: Target) -> list[Mismatch]:
    """The tables can be audited whatever dbt did last."""
    try:
        if run := LastRun.read_if_any(target.project.target_path):
            target = target.as_in(run)
        mismatches = _verify_ledger(target)
    except UsageError as error:
        note(f"The ledger was not checked. {error}")
        mismatches = []
    target.check_reachable()
    return mismatches + verify_windows(target)
