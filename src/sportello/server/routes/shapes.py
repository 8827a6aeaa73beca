"""What the routers share: how bodies are read, and how a refusal looks."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.datastructures import MutableHeaders

from sportello.core.jsontext import JsonObject
from sportello.server.bodies import parse_json
from sportello.server.service import Service


class Failure(BaseModel):
    version: str
    status: str
    message: str
    reason: str
    details: JsonObject
    help: str | None
    code: int


class JsonRoute(APIRoute):
    """Takes the body as JSON whatever its Content-Type, as Rasa does for `curl -d`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def checked(request: Request) -> Response:
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            request = Request(request.scope, request.receive)
            if body := await request.body():
                parse_json(body, request.app.state.settings.max_json_depth)
            return await handler(request)

        return checked


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Serving = Annotated[Service, Depends(_service)]
