"""`suggest`: settings that a table's own history supports."""

from datetime import timedelta
from typing import Annotated

import typer

from dbt_freshness.commands.options import duration_option, on_project
from dbt_freshness.console.output import counted, note, progress
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import UsageError
from dbt_freshness.install.properties import Change, settings_edits
from dbt_freshness.suggestions.document import as_yaml
from dbt_freshness.suggestions.proposals import Proposal, propose
from dbt_freshness.target import Target


@on_project
def suggest(
    target: Target,
    tables: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TABLE]...", help="Models or `source.table`. Default: all."),
    ] = None,
    history: Annotated[
        timedelta | None, duration_option("--history", help="How far back to look. Default: 13w.")
    ] = None,
    write: Annotated[
        bool, typer.Option("--write", help="Put them into the project's YAML, and show the diff.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="With --write: also where a value is set already.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="With --write: show it, change nothing.")
    ] = False,
) -> None:
    """Print YAML with limits, schedules and lookbacks, each with its evidence, or write it."""
    if (replace or dry_run) and not write:
        raise UsageError("--replace and --dry-run go with --write.")
    target.check_reachable()
    seconds = None if history is None else f"{history.total_seconds():.0f}s"
    with progress("Reading the history of loads and lateness"):
        proposals = propose(target.dbt, select=tables or None, history=seconds)
    advised = [proposal for proposal in proposals if proposal.advice]
    if write:
        _write(target.project, advised, replace, dry_run)
    else:
        typer.echo(as_yaml([(each.table, each.advice) for each in advised]), nl=False)
    if silent := len(proposals) - len(advised):
        note(
            f"Nothing to suggest for {counted(silent, 'table')}. A limit takes two weeks of "
            "history with 5 loads: from the ledger, or from a source's ingestion time."
        )


def _write(project: Project, proposals: list[Proposal], replace: bool, dry_run: bool) -> None:
    changes: list[Change] = []
    kept = 0
    for proposal in proposals:
        node = proposal.table["declared"]
        new = {k: v for k, v in proposal.settings.items() if v != proposal.present.get(k)}
        allowed = [key for key in new if replace or not proposal.is_chosen_already(key)]
        kept += len(allowed) < len(new)
        if in_code := [key for key in allowed if key in node["set_in_code"]]:
            note(f"{node['original_file_path']} sets {', '.join(in_code)} itself. Edit it by hand.")
        if settings := {key: new[key] for key in allowed if key not in in_code}:
            changes.append((node, settings))
        for remark in (each.evidence for each in proposal.advice if not each.setting):
            note(f"{node['unique_id']}: {remark}")

    edits = settings_edits(project, changes)
    for edit in edits:
        edit.show(project.root, context=3)
    if dry_run or not edits:
        note("This was a dry run. " * dry_run + "Nothing was changed.")
    else:
        for edit in edits:
            edit.save()
        note(f"Wrote settings for {counted(len(changes), 'table')}. The next run brings them in.")
    if kept:
        note(f"Kept the present values of {counted(kept, 'table')}. --replace writes over them.")
