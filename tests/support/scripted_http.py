"""A loopback server that stands in for a model's server, Uptime Kuma or WordPress."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from inspect import isawaitable

from aiohttp import web
from aiohttp.test_utils import TestServer


@dataclass
class Scripted:
    url: str = ""
    requests: list = field(default_factory=list)
    bodies: list = field(default_factory=list)


@asynccontextmanager
async def scripted(*replies):
    """Gives the replies in turn, then repeats the last: JSON, or a function of the request."""
    seen = Scripted()

    async def handle(request):
        reply = replies[min(len(seen.requests), len(replies) - 1)]
        seen.requests.append(request)
        seen.bodies.append(await request.json() if request.can_read_body else None)
        reply = reply(request) if callable(reply) else web.json_response(reply)
        return await reply if isawaitable(reply) else reply

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    async with TestServer(app, host="127.0.0.1") as server:
        seen.url = str(server.make_url(""))
        yield seen


def text_reply(text, status=200, **headers):
    return lambda request: web.Response(text=text, status=status, headers=headers)
