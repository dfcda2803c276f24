"""The web application behind `serve`: JSON reports in, health and metrics out."""

import codecs
import logging
import secrets
from dataclasses import fields

from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import from_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dbt_freshness.errors import FreshnessError, UsageError
from dbt_freshness.metrics import Metrics
from dbt_freshness.reports import Report
from dbt_freshness.target import Target

MAX_BODY_BYTES = 1_000_000
MAX_REPORTS = 1_000

_log = logging.getLogger(__name__)
# Strict, so that a number is not guessed to be a time and a misspelt field is not ignored.
_REPORTS = TypeAdapter(list[Report], config=ConfigDict(strict=True, extra="forbid"))


def create_app(target: Target, token: str, system: str) -> Starlette:
    ledger, metrics = target.ledger(system), Metrics(target)

    async def post_reports(request: Request) -> Response:
        _authenticate(request, token)
        reports = _parse(await _read_body(request))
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

    return Starlette(
        routes=[
            Route("/reports", post_reports, methods=["POST"]),
            Route("/health", get_health),
            Route("/metrics", get_metrics),
        ],
        exception_handlers=dict.fromkeys((HTTPException, FreshnessError, ClientDisconnect), refuse),
    )


def _authenticate(request: Request, token: str) -> None:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode(), token.encode()):
        remedy = "Send the server's token in the header `Authorization: Bearer TOKEN`."
        raise HTTPException(401, remedy, {"WWW-Authenticate": "Bearer"})


async def _read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"The body is over {MAX_BODY_BYTES} bytes. Send it in parts.")
    return bytes(body)


def _parse(body: bytes) -> list[Report]:
    body = body.removeprefix(codecs.BOM_UTF8)
    try:
        is_batch = isinstance(from_json(body), list)
    except ValueError as error:
        raise HTTPException(400, f"The body is not JSON in UTF-8: {error}.") from None
    try:
        reports = _REPORTS.validate_json(body if is_batch else b"[%b]" % body)
    except ValidationError as error:
        first = error.errors()[0]
        position, *field = first["loc"]
        raise UsageError(
            f"Report {int(position) + 1}{''.join(f', {name!s:.50}' for name in field)}: "
            f"{first['msg']}. A report is an object with the fields "
            f"{', '.join(field.name for field in fields(Report))}; times are ISO text."
        ) from None
    if not reports:
        raise UsageError('The body holds no report. The least is {"table": "schema.table"}.')
    if len(reports) > MAX_REPORTS:
        raise HTTPException(413, f"The body has over {MAX_REPORTS} reports. Send it in parts.")
    return reports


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
