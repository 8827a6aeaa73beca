"""Every failure as a status code and a body in Rasa's shape."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from sportello.core import codes as core
from sportello.core.errors import SportelloError
from sportello.core.wire import RASA_VERSION
from sportello.runtime import codes as runtime
from sportello.runtime.rate_limit import RateLimited
from sportello.server import codes
from sportello.server.bodies import JsonResponse

logger = logging.getLogger(__name__)

_STATUSES = {
    codes.NOT_AUTHENTICATED.id: 401,
    codes.BAD_IDENTITY.id: 401,
    runtime.WRONG_PASSWORD.id: 401,
    codes.NOT_ALLOWED.id: 403,
    codes.NOT_FOUND.id: 404,
    runtime.UNKNOWN_NAME.id: 404,
    runtime.MODEL_CHANGED.id: 409,
    codes.BODY_TOO_LARGE.id: 413,
    core.MESSAGE_TOO_LONG.id: 413,
    runtime.RATE_LIMITED.id: 429,
    codes.TURN_FAILED.id: 500,
    core.STORE_UNAVAILABLE.id: 503,
    core.CONVERSATION_BUSY.id: 503,
}
"""Any other problem is the request's fault: 400."""

_RASA_REASONS = {401: "NotAuthenticated", 403: "NotAuthorized"}


def public_message(error: SportelloError) -> str:
    """What a visitor may be told. Where the database is, only the log says."""
    if error.code == core.STORE_UNAVAILABLE.id:
        logger.error("%s", error)
        return core.STORE_UNAVAILABLE.summary
    return " ".join(f"{each.message} {each.fix}".strip() for each in error.problems)


def failure_response(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _response(error.status_code, error.detail, {}, error.headers)
    if not isinstance(error, SportelloError):
        error = codes.TURN_FAILED.error("Something went wrong. The server's log has the cause.")
    status = _STATUSES.get(error.code, 400)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status)
    if isinstance(error, RateLimited):
        headers = {"Retry-After": str(error.retry_after)}
    return _response(status, public_message(error), {"code": error.code}, headers)


async def _handle(_: Request, error: Exception) -> Response:
    return failure_response(error)


HANDLERS: dict[Any, Any] = dict.fromkeys((SportelloError, HTTPException, Exception), _handle)


def _response(
    status: int, message: str, details: dict[str, str], headers: Mapping[str, str] | None
) -> Response:
    body = {
        "version": RASA_VERSION,
        "status": "failure",
        "message": message,
        "reason": _RASA_REASONS.get(status) or HTTPStatus(status).phrase.replace(" ", ""),
        "details": details,
        "help": None,
        "code": status,
    }
    return JsonResponse(body, status, headers)
