"""`serve`: the webhook, for loaders that can only make an HTTP request."""

import os
import re
from typing import Annotated

import typer

from dbt_freshness.commands.options import on_project_or_url
from dbt_freshness.console.output import note
from dbt_freshness.errors import UsageError, missing_extra
from dbt_freshness.target import Target

# Not an option, because a command line is visible to every user of the machine.
TOKEN_VARIABLE = "DBT_FRESHNESS_TOKEN"


@on_project_or_url
def serve(
    target: Target,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8780,
    system: Annotated[str, typer.Option(help="For reports that name none.")] = "webhook",
) -> None:
    """Turn JSON posted to /reports into ledger rows. Needs a token in DBT_FRESHNESS_TOKEN."""
    token = _token()
    try:
        from dbt_freshness.server.listening import MAX_BODY_BYTES, listen, run
        from dbt_freshness.server.webhook import MAX_REPORTS, create_app
    except ImportError as error:
        raise missing_extra("serve", error) from None

    target.check_ledger()
    remedy = "Change --host or --port."
    with listen(host, port, remedy) as listener, target.warehouse.pooled() as target.warehouse:
        app = create_app(target, token, system)
        note(
            f"Listening on {host}, port {listener.getsockname()[1]}: POST /reports "
            f"(up to {MAX_REPORTS} reports and {MAX_BODY_BYTES} bytes), GET /health, GET /metrics."
        )
        run(app, listener)


def _token() -> str:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not re.fullmatch(r"[!-~]{16,}", token):
        raise UsageError(
            f"Set {TOKEN_VARIABLE} to a secret of at least 16 ASCII characters with no space, "
            "such as the output of `openssl rand -hex 24`."
        )
    return token
