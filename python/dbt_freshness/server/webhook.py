"""The web application behind `serve`: JSON reports in, health and metrics out."""

import codecs
import logging
from dataclasses import fields
from typing import Annotated, Any

from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import AfterValidator, ConfigDict, ValidationError, create_model
from pydantic_core import from_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dbt_freshness.errors import FreshnessError, UsageError
from dbt_freshness.loaders.reports import TIME_FIELDS, Report, parse_time
from dbt_freshness.server.listening import bears, read_body
from dbt_freshness.server.metrics import Metrics
from dbt_freshness.target import Target

MAX_REPORTS = 1_000

_log = logging.getLogger(__name__)

# Times arrive as text: pydantic's own datetime would read "20260310" as seconds since 1970.
_TIME = Annotated[str, AfterValidator(parse_time)]
_OPTIONAL: dict[str, Any] = {
    **dict.fromkeys(TIME_FIELDS, (_TIME | None, None)),
    **dict.fromkeys(("key", "system"), (str | None, None)),
}
_POSTED = create_model(
    "Report", __config__=ConfigDict(strict=True, extra="forbid"), table=(str, ...), **_OPTIONAL
)


def create_app(target: Target, token: str, system: str) -> Starlette:
    ledger, metrics = target.ledger(system), Metrics(target)

    async def post_reports(request: Request) -> Response:
        _authenticate(request, token)
        reports = _parse(await read_body(request))
        # This returns only after the commit.
        added = await run_in_threadpool(ledger.record_many, reports)
        metrics.count_reports(recorded=added, duplicate=len(reports) - added)
        answer = {"recorded": added, "duplicates": len(reports) - added}
        return JSONResponse(answer, 201 if added else 200)

    def get_health(request: Request) -> Response:
        try:
            target.check_ledger()
        except FreshnessError as error:
            _log.warning("%s", error)
            return JSONResponse({"status": "unavailable"}, 503)  # No details without a token.
        return JSONResponse({"status": "ok"})

    def get_metrics(request: Request) -> Response:
        _authenticate(request, token)
        return Response(metrics.render(), media_type=CONTENT_TYPE_LATEST)

    def refuse(request: Request, error: Exception) -> Response:
        refusal = _as_refusal(error)
        metrics.count_refusal(refusal.status_code)
        return JSONResponse({"error": refusal.detail}, refusal.status_code, refusal.headers)

    app = Starlette(
        routes=[
            Route("/reports", post_reports, methods=["POST"]),
            Route("/health", get_health),
            Route("/metrics", get_metrics),
        ],
        exception_handlers=dict.fromkeys((HTTPException, FreshnessError, ClientDisconnect), refuse),
    )
    # Many senders take a redirect for success, and their report to /reports/ would be lost.
    app.router.redirect_slashes = False
    return app


def _authenticate(request: Request, token: str) -> None:
    if not bears(request, token):
        remedy = "Send the server's token in the header `Authorization: Bearer TOKEN`."
        raise HTTPException(401, remedy, {"WWW-Authenticate": "Bearer"})


def _parse(body: bytes) -> list[Report]:
    try:
        content = from_json(body.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        raise HTTPException(400, f"The body is not JSON in UTF-8: {error}.") from None
    posted = content if isinstance(content, list) else [content]
    if not posted:
        raise UsageError('The body holds no report. The least is {"table": "schema.table"}.')
    if len(posted) > MAX_REPORTS:
        raise HTTPException(413, f"The body has over {MAX_REPORTS} reports. Send it in parts.")
    return [_report(number, each) for number, each in enumerate(posted, start=1)]


def _report(number: int, posted: object) -> Report:
    try:
        return Report(**dict(_POSTED.model_validate(posted)))
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(
            f"Report {number}{''.join(f', {name!s:.50}' for name in first['loc'])}: "
            f"{first['msg'].rstrip('.')}. A report is an object with the fields "
            f"{', '.join(field.name for field in fields(Report))}; times are ISO text."
        ) from None


def _as_refusal(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, ClientDisconnect):
        return HTTPException(400, "The body ended early.")
    if isinstance(error, UsageError):
        return HTTPException(422, str(error))
    _log.warning("%s", error)
    remedy = "The warehouse did not confirm the write. Send it again, with the same key."
    return HTTPException(503, remedy, {"Retry-After": "1"})
