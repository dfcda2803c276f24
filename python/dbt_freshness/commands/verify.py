"""`verify`: check the ledger against dbt's results and the tables themselves."""

from dataclasses import asdict, fields
from typing import Annotated

import typer

from dbt_freshness.commands.options import FormatOption, on_project
from dbt_freshness.console.output import Format, counted, note, progress, show
from dbt_freshness.dbt.artifacts import LastRun
from dbt_freshness.errors import BREACH, UsageError
from dbt_freshness.target import Target
from dbt_freshness.verification.last_run import Mismatch, Verification, verify_run
from dbt_freshness.verification.unfinished_run import unrecorded_builds
from dbt_freshness.verification.windows import verify_windows

DeepOption = Annotated[
    bool,
    typer.Option(
        "--deep", help="Also compare each windowed model with its query over all history."
    ),
]


@on_project
def verify(
    target: Target, deep: DeepOption = False, output_format: FormatOption = Format.table
) -> None:
    """Check the last dbt run: one ledger row for each build, true watermarks, no missing hook."""
    mismatches = _verify_deeply(target) if deep else _verify_ledger(target)
    columns = [field.name for field in fields(Mismatch)]
    show([asdict(mismatch) for mismatch in mismatches], output_format, columns)
    if mismatches:
        raise typer.Exit(BREACH)


def _verify_ledger(target: Target) -> list[Mismatch]:
    """The results in the target folder are an earlier run's, if the last was killed."""
    if unrecorded := unrecorded_builds(target):
        note("dbt's last run left no results: it was stopped, or is still going.")
        detail = "dbt began to build it, and the ledger has no row for that; build it again"
        return [Mismatch(key, "rows", detail) for key in unrecorded]
    return verify_last_run(target).mismatches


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


def verify_last_run(target: Target) -> Verification:
    run = LastRun.read(target.project.target_path)
    if not run.is_a_refresh:
        raise UsageError(
            f"dbt's last results are of `dbt {run.description}`, which records no build. "
            "Verify right after `dbt build` or `dbt run`, or use `dbt-freshness run`."
        )
    with progress("Checking the ledger against the tables"):
        verification = verify_run(target.as_in(run), run)
    note(
        f"Checked {counted(verification.builds, 'build')} and read "
        f"{counted(verification.tables_read, 'table')}; "
        f"mismatches: {len(verification.mismatches) or 'none'}."
    )
    return verification


def passes_verification(target: Target) -> bool:
    """For a command whose own result is something else: mismatches go to standard error."""
    mismatches = verify_last_run(target).mismatches
    for mismatch in mismatches:
        note(f"  {mismatch.node}, {mismatch.check}: {mismatch.detail}")
    return not mismatches
