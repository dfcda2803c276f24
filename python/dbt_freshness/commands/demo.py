"""`demo`: the whole product on simulated data, in a folder that stays to be explored."""

import itertools
import shlex
import shutil
import sysconfig
from contextlib import closing
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Annotated

import typer
import yaml

from dbt_freshness.console.output import Format, progress
from dbt_freshness.dbt.project import Project
from dbt_freshness.errors import BREACH, UsageError, missing_extra
from dbt_freshness.install import bundle
from dbt_freshness.install.plan import VENDOR_FOLDER
from dbt_freshness.notes import write_note
from dbt_freshness.report.page import write_report
from dbt_freshness.status.overview import show_status
from dbt_freshness.target import Target
from dbt_freshness.verification.last_run import passes_verification

_TEMPLATE = Path(__file__).parents[1] / "demo_project"
_FOLDER = "freshness_demo"
_DATABASE = "demo.duckdb"
_REPORT = "report.html"

_CLOSING = """
raw.vendor_prices stalled three days ago. site_costs was rebuilt a moment ago, and is still
three days old: it inherits that age, and so does the dashboard.

Open the report in a browser: {report}
Its sixty days of history are simulated: a feed on a weekday schedule, late readings that restate
the past, an outage that a note excuses, and a job that failed for 30 hours.

In a project of your own, start with `dbt-freshness init`. Or try here:
  {enter}
  dbt-freshness status --format json   # every measure of every table
  dbt-freshness alert --dry-run        # one message for the one root cause
  dbt-freshness run --when-fresh       # build only what has new input
  dbt-freshness ui                     # the report live, where you can set limits and add notes"""


def demo(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(help=f"A new or empty folder. Default: {_FOLDER}.")
    ] = None,
) -> None:
    """Make a small dbt project on DuckDB with simulated data, run it and write a report."""
    try:
        import duckdb
    except ImportError as error:
        raise missing_extra("demo", error) from None
    folder = folder or _unused_folder()
    root = _create_project(folder)
    target = Target(Project(root, given_profiles_dir=root, given_target="demo"))
    context.with_resource(closing(target.process))

    def simulate(script: str) -> None:
        with duckdb.connect(root / _DATABASE) as connection:
            connection.execute((root / "simulation" / script).read_text(encoding="utf-8"))

    def readings_after_a_build() -> int:
        target.dbt.capture("build")
        with target.warehouse.connect(read_only=True) as connection:
            return int(connection.query("select count(*) as n from fct_readings")[0]["n"])

    with progress(f"Building {folder} with dbt, on sixty days of simulated readings"):
        simulate("simulated_data.sql")
        before = readings_after_a_build()
    with progress("Adding simulated history and readings five days late, and building again"):
        simulate("simulated_history.sql")
        simulate("late_readings.sql")
        after = readings_after_a_build()
    typer.echo(f"fct_readings went from {before} to {after} rows: {after - before} came late.")
    if not passes_verification(target):
        raise typer.Exit(BREACH)
    with progress("Putting the simulated outage on record"):
        _excuse_outage(target)
    typer.echo()
    show_status(target, Format.table)
    with progress("Writing the report"):
        write_report(target, root / _REPORT, title="Data freshness: a demo on simulated data")
    typer.echo(_CLOSING.format(enter=_how_to_enter(folder), report=folder / _REPORT))


def _excuse_outage(target: Target) -> None:
    """The hours are those of the outage in simulated_data.sql."""
    start, end = (datetime.now(timezone.utc) - timedelta(hours=hours) for hours in (1036, 996))
    reason = "Simulated: the metering gateway was replaced, as planned"
    write_note(target, ["raw.readings"], start=start, end=end, reason=reason, excuse=True)


def _how_to_enter(folder: Path) -> str:
    """After `make demo`, the command is in an environment that is not activated."""
    enter = shlex.join(["cd", str(folder)])
    if shutil.which("dbt-freshness"):
        return enter
    return f'export PATH={shlex.quote(sysconfig.get_path("scripts"))}:"$PATH"\n  {enter}'


def _unused_folder() -> Path:
    """An earlier demo's folder may hold the user's own experiments."""
    names = (f"{_FOLDER}_{number}" if number > 1 else _FOLDER for number in itertools.count(1))
    return next(Path(name) for name in names if not Path(name).exists())


def _create_project(folder: Path) -> Path:
    root = folder.resolve()
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise UsageError(f"{folder} is not empty. Remove it, or name another: `demo FOLDER`.")
    output = {"type": "duckdb", "path": str(root / _DATABASE), "threads": 4}
    profiles = {"freshness_demo": {"target": "demo", "outputs": {"demo": output}}}
    try:
        shutil.copytree(_TEMPLATE, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        (root / "profiles.yml").write_text(yaml.safe_dump(profiles), encoding="utf-8")
        bundle.copy_to(root / VENDOR_FOLDER)
        bundle.copy_to(root / "dbt_packages/dbt_freshness")  # As `dbt deps` would, 5 s sooner.
    except OSError as error:
        raise UsageError(f"Cannot create {folder}: {error.strerror}. Name another.") from None
    return root
