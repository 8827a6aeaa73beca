"""The server's apps. Channels are plain Starlette routes, so a turn never waits for FastAPI."""

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from sportello.monitor.app import Monitor
from sportello.runtime.accounts import Accounts
from sportello.server.bodies import JsonResponse
from sportello.server.failures import HANDLERS
from sportello.server.gate import Deferred, Gate, Running
from sportello.server.service import Service
from sportello.server.settings import ServerSettings
from sportello.version import __version__


def assistant_app(service: Service) -> ASGIApp:
    def build_api() -> ASGIApp:
        from sportello.server.api import assistant_api

        return assistant_api(service)

    routes = [route for channel in service.channels.values() for route in channel.routes()]
    routes.append(Route("/", _greet))
    return _app(routes, Deferred(build_api), service.monitor, service.settings, service.running)


def monitor_app(
    monitor: Monitor, accounts: Accounts, settings: ServerSettings, running: Running
) -> ASGIApp:
    """The monitor alone, with `/health` and `/auth/token`."""
    from sportello.server.api import accounts_api

    return _app(
        [Route("/", _to_monitor)], accounts_api(accounts, settings), monitor, settings, running
    )


def _app(
    routes: list[BaseRoute],
    api: ASGIApp,
    monitor: Monitor,
    settings: ServerSettings,
    running: Running,
) -> ASGIApp:
    own = [Route("/health", _health), Route("/monitor", _to_monitor), Mount("/monitor", monitor)]
    app = Starlette(routes=[*routes, *own], exception_handlers=HANDLERS)
    app.router.default = api
    gate = Gate(app, settings, running)
    return _with_cors(gate, settings.cors) if settings.cors else gate


def _with_cors(app: ASGIApp, origins: tuple[str, ...]) -> ASGIApp:
    """Other sites' pages may call everything but the monitor, which signs in with a cookie."""
    shared = CORSMiddleware(
        app,
        allow_origins=[origin.rstrip("/") for origin in origins],
        allow_methods=["*"],
        allow_headers=["*"],
        allow_credentials=True,
        expose_headers=["Retry-After"],
    )

    async def choose(scope: Scope, receive: Receive, send: Send) -> None:
        is_monitor = scope.get("path", "").startswith("/monitor")
        await (app if is_monitor else shared)(scope, receive, send)

    return choose


async def _greet(_: Request) -> Response:
    return Response(f"Hello from Sportello: {__version__}", media_type="text/plain")


async def _health(_: Request) -> Response:
    return JsonResponse({"status": "ok"})


async def _to_monitor(_: Request) -> Response:
    return RedirectResponse("monitor/")
