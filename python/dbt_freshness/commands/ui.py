"""`ui`: the report, live, with forms for limits and notes."""

import secrets
import webbrowser
from typing import Annotated

import typer

from dbt_freshness.commands.options import on_project_or_url
from dbt_freshness.console.output import note, progress
from dbt_freshness.errors import missing_extra
from dbt_freshness.report.page import DEFAULT_DAYS
from dbt_freshness.target import Target


@on_project_or_url
def ui(
    target: Target,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8781,
    days: Annotated[
        int, typer.Option(min=1, max=366, help="How many days of history to show.")
    ] = DEFAULT_DAYS,
    title: Annotated[str, typer.Option(help="The page's heading.")] = "Data freshness",
    browser: Annotated[bool, typer.Option("--open", help="Open it in a browser.")] = False,
) -> None:
    """Serve the report to this machine, with forms that set limits and write notes."""
    try:
        from dbt_freshness.server.listening import listen, run
        from dbt_freshness.ui.app import HOST, create_app
        from dbt_freshness.ui.pages import Pages
    except ImportError as error:
        raise missing_extra("serve", error) from None

    with listen(HOST, port, remedy="Change --port.") as listener:
        with progress("Reading the views"):
            pages = Pages(target, title, days)
        token = secrets.token_urlsafe(24)
        address = f"http://{HOST}:{listener.getsockname()[1]}/?token={token}"
        limited = " With --url it changes no settings and writes no notes." if target.url else ""
        note(f"Open this address, and keep it to yourself. Ctrl-C stops the console.{limited}")
        typer.echo(address)
        if browser:
            webbrowser.open(address)
        run(create_app(target, pages, token), listener)
