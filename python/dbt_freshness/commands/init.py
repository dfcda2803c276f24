"""`init`: add the package to an existing dbt project."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from dbt_freshness.commands.options import on_project
from dbt_freshness.console.output import note
from dbt_freshness.dbt.artifacts import LastRun
from dbt_freshness.errors import UsageError, WarehouseError
from dbt_freshness.install import bundle
from dbt_freshness.install.edits import Edit, cannot_write
from dbt_freshness.install.plan import VENDOR_FOLDER, plan
from dbt_freshness.loaders.ledger import DEFAULT_SCHEMA
from dbt_freshness.target import Target
from dbt_freshness.warehouse.grants import grants, has_roles


@on_project
def init(
    target: Target,
    git: Annotated[
        str | None,
        typer.Option(metavar="URL", help=f"Take the package from git, not {VENDOR_FOLDER}."),
    ] = None,
    revision: Annotated[str | None, typer.Option(help="The tag or commit, with --git.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show it, change nothing.")] = False,
) -> None:
    """Add the package, its hook and its strategy macro to a dbt project. Safe to repeat."""
    if bool(git) != bool(revision):
        raise UsageError("--git and --revision go together: dbt warns about an unpinned package.")
    root = target.project.root
    package = {"git": git, "revision": revision} if git and revision else {"local": VENDOR_FOLDER}
    planned = plan(target.project, package)
    needs_copy = planned.uses_vendor_folder and not bundle.is_copied_to(root / VENDOR_FOLDER)

    for edit in planned.edits:
        edit.show(root)
    if needs_copy:
        typer.echo(f"+++ {VENDOR_FOLDER}/ (a copy of the package, to commit with the project)\n")
    if not planned.edits and not needs_copy:
        note("The project is set up already. Nothing was changed.")
    elif dry_run:
        note("This was a dry run. Nothing was changed.")
    else:
        _apply(planned.edits, root / VENDOR_FOLDER if needs_copy else None)
        note("Next, run `dbt deps` and then `dbt-freshness run`.")
    _show_grants(target)


def _apply(edits: list[Edit], package_folder: Path | None) -> None:
    try:
        if package_folder:
            bundle.copy_to(package_folder)
    except OSError as error:
        raise cannot_write(error) from None
    for edit in edits:
        edit.save()


def _show_grants(target: Target) -> None:
    adapter = "postgres"
    try:
        adapter = target.project.adapter
        if not has_roles(adapter):
            return
        statements = grants(adapter, target.ledger_schema, _views_schema(target))
    except UsageError as error:
        # The files can be set up on a machine that has no profile.
        note(f"The grants below are for {adapter} and the default schemas, because: {error}")
        statements = grants(adapter, DEFAULT_SCHEMA, "<target schema>_freshness")
    typer.echo(statements, nl=False)


def _views_schema(target: Target) -> str:
    """A custom generate_schema_name decides it, so once dbt has run, ask the warehouse."""
    if LastRun.read_if_any(target.project.target_path):
        with suppress(WarehouseError), target.views() as views:
            return views.schema
    return target.usual_views_schema
