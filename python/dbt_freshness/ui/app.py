"""The web application behind `ui`: who may ask, and what each request does."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call
from pydantic_core import from_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from dbt_freshness.console.output import to_json
from dbt_freshness.errors import DbtError, FreshnessError, UsageError
from dbt_freshness.install.edits import ChangedFileError
from dbt_freshness.notes import withdraw_note, write_note
from dbt_freshness.server.listening import bears, read_body
from dbt_freshness.target import Target
from dbt_freshness.ui.editor import Editor
from dbt_freshness.ui.pages import Pages

HOST = "127.0.0.1"

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # The address holds the token.
    "X-Content-Type-Options": "nosniff",
}
_checked = validate_call(config=ConfigDict(strict=True))


def create_app(target: Target, pages: Pages, token: str) -> Starlette:
    def get_page(request: Request) -> Response:
        _admit(request, token)
        return HTMLResponse(pages.page(), headers=_HEADERS)

    def note(fqn: str, start: str, end: str, reason: str, excuse: bool) -> int:
        written = write_note(target, [fqn], start=start, end=end, reason=reason, excuse=excuse)
        with suppress(FreshnessError):  # The note is stored, and must not be written again.
            pages.read()
        return written.note_id

    def withdraw(note_id: int) -> None:
        withdraw_note(target, note_id)
        with suppress(FreshnessError):
            pages.read()

    def route(name: str, action: Callable[..., Any], needs_project: bool = True) -> Route:
        checked = _checked(action)

        def act(body: bytes) -> Any:
            try:
                arguments = from_json(body)
            except ValueError:
                arguments = None
            if not isinstance(arguments, dict):
                raise HTTPException(400, "The body must be a JSON object.")
            with pages.turn:
                return checked(**arguments)

        async def post(request: Request) -> Response:
            _admit(request, token)
            if needs_project and target.url:
                raise HTTPException(
                    403, "With --url nothing can be changed. Start it in a project."
                )
            answer = await run_in_threadpool(act, await read_body(request))
            return Response(to_json(answer), headers=_HEADERS, media_type="application/json")

        return Route(f"/api/{name}", post, methods=["POST"])

    editor = Editor(target)
    routes = [
        Route("/", get_page),
        route("is_outdated", pages.is_outdated, needs_project=False),
        route("settings", editor.settings),
        route("preview", editor.preview),
        route("save", editor.save),
        route("note", note),
        route("withdraw", withdraw),
    ]
    errors = (HTTPException, FreshnessError, ValidationError, ClientDisconnect)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(errors, _refuse))


def _admit(request: Request, token: str) -> None:
    """Any site can have a browser call this machine, also under that site's own name."""
    host = request.headers.get("host", "").lower()
    # Any port, since a tunnel may give it another.
    if host.partition(":")[0] not in (HOST, "localhost"):
        raise HTTPException(403, f"The console answers only as {HOST} or localhost.")
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise HTTPException(403, "The console answers only its own pages.")
    in_address = request.query_params.get("token", "") if request.method != "POST" else ""
    if not (bears(request, token) or secrets.compare_digest(in_address.encode(), token.encode())):
        raise HTTPException(
            401, "Open the address that `dbt-freshness ui` printed. Each start has a new token."
        )


def _refuse(request: Request, error: Exception) -> Response:
    status, message = 503, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, ValidationError):
        first = error.errors()[0]
        status, message = 400, f"{first['loc'][0]!s:.50}: {first['msg']}."
    elif isinstance(error, UsageError):
        status = 409 if isinstance(error, ChangedFileError) else 422
    elif isinstance(error, DbtError):
        message = message.replace("is above", "is in the console's terminal")
    return PlainTextResponse(message, status, _HEADERS)
