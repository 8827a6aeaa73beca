"""The FastAPI app: every route but the channels' webhooks and the monitor."""

from functools import partial
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from starlette.staticfiles import StaticFiles

from sportello.core.jsontext import JsonObject
from sportello.runtime.accounts import Accounts
from sportello.server.bodies import JsonResponse, wrong_fields
from sportello.server.channels.rest import RestMessage
from sportello.server.failures import HANDLERS, failure_response
from sportello.server.pages import STATIC
from sportello.server.routes import (
    auth,
    chatbot,
    conversations,
    docs,
    health,
    model,
    webchat,
)
from sportello.server.routes.access import require_api_access
from sportello.server.routes.shapes import Failure
from sportello.server.service import Service
from sportello.server.settings import ServerSettings
from sportello.version import __version__


def assistant_api(service: Service) -> FastAPI:
    api = accounts_api(service.accounts, service.settings)
    api.state.service = service
    for resource in (health, chatbot, webchat, docs):
        api.include_router(resource.router)
    for resource in (model, conversations):
        api.include_router(resource.router, dependencies=[Depends(require_api_access)])
    api.mount("/chat/static", StaticFiles(directory=STATIC))
    api.openapi = partial(_spec, api)  # type: ignore[method-assign]
    return api


def accounts_api(accounts: Accounts, settings: ServerSettings) -> FastAPI:
    api = FastAPI(
        title="Sportello",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        default_response_class=JsonResponse,
        exception_handlers=HANDLERS | {RequestValidationError: _refuse_fields},
        responses={"4XX": {"model": Failure, "description": "Refused; `message` says why."}},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    api.state.accounts, api.state.settings = accounts, settings
    api.include_router(auth.router)
    return api


async def _refuse_fields(_: Request, error: Any) -> Response:
    return failure_response(wrong_fields(error.errors()))


def _spec(api: FastAPI) -> JsonObject:
    """FastAPI's own, and the routes that are served in front of it."""
    spec = get_openapi(title=api.title, version=api.version, routes=api.routes)
    message = {"application/json": {"schema": RestMessage.model_json_schema()}}
    webhook = _operation("REST channel", "Send a message and get its replies") | {
        "parameters": [{"name": "stream", "in": "query", "schema": {"type": "boolean"}}],
        "requestBody": {"required": True, "content": message},
    }
    in_front = {
        "/webhooks/rest/webhook": {"post": webhook},
        "/": {"get": _operation("Health", "Name the server")},
        "/health": {"get": _operation("Health", "Tell that the process is alive")},
    }
    return spec | {"paths": in_front | spec["paths"]}


def _operation(tag: str, summary: str) -> JsonObject:
    return {"tags": [tag], "summary": summary, "responses": {"200": {"description": "Done."}}}
