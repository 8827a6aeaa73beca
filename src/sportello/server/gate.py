"""The outermost ASGI layer: start-up, the body limit, and counting and logging requests."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from urllib.parse import quote

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sportello.core.errors import SportelloError
from sportello.server.codes import BODY_TOO_LARGE
from sportello.server.failures import failure_response
from sportello.server.metrics import RESPONSES
from sportello.server.settings import ServerSettings

logger = logging.getLogger("sportello.access")

Running = Callable[[], AbstractAsyncContextManager[object]]


def client_address(connection: HTTPConnection) -> str:
    """The visitor's own, when the request came through a trusted proxy."""
    return connection.client.host if connection.client else ""


class Gate:
    def __init__(self, app: ASGIApp, settings: ServerSettings, running: Running) -> None:
        self._app, self._settings, self._running = app, settings, running

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._lifespan(receive, send)
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, started = Request(scope, receive), time.perf_counter()

        async def counting(message: Message) -> None:
            if message["type"] == "http.response.start":
                RESPONSES.labels(message["status"]).inc()
                if self._settings.access_log:
                    _log(request, message["status"], time.perf_counter() - started)
            await send(message)

        try:
            unread = [{"type": "http.request", "body": await self._read_body(request)}]
        except SportelloError as error:
            return await failure_response(error)(scope, receive, counting)
        except ClientDisconnect:
            return None

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, counting)

    async def _read_body(self, request: Request) -> bytes:
        limit, body = self._settings.max_body_bytes, bytearray()
        if int(request.headers.get("content-length", 0)) <= limit:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    break
            else:
                return bytes(body)
        message = f"The request body is larger than the limit of {limit:,} bytes."
        raise BODY_TOO_LARGE.error(message, fix="The setting is SPORTELLO_MAX_BODY_BYTES.")

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        """Unlike Starlette's, this reports the owner's mistakes without a traceback."""
        await receive()
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(self._running())
            except SportelloError as error:
                await send({"type": "lifespan.startup.failed", "message": str(error)})
                return
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})


class Deferred:
    """An app that is imported and built, in a thread, when its first request comes."""

    def __init__(self, build: Callable[[], ASGIApp]) -> None:
        self._build = build
        self._building: asyncio.Task[ASGIApp] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._building = self._building or asyncio.create_task(asyncio.to_thread(self._build))
        app = await asyncio.shield(self._building)
        await app(scope, receive, send)


def _log(request: Request, status: int, seconds: float) -> None:
    """The query string is left out, since that is where tokens travel."""
    fields = {
        "client": client_address(request),
        "method": request.method,
        "path": quote(request.scope["path"]),
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    logger.info("%s %s %s %s %s ms", *fields.values(), extra={"fields": fields})
