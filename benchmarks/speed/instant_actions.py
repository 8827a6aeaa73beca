"""An action server that does no work, so that only the assistant's own cost is measured."""

import re
import sys

from aiohttp import web

_SESSION_START = re.compile(rb'"next_action":\s*"action_session_start"')
_NEW_SESSION = [{"event": "session_started"}, {"event": "action", "name": "action_listen"}]


async def answer(request: web.Request) -> web.Response:
    if _SESSION_START.search(await request.read(), 0, 200):
        return web.json_response({"events": _NEW_SESSION, "responses": []})
    return web.json_response({"events": [], "responses": []})


if __name__ == "__main__":
    app = web.Application(client_max_size=2**28)
    app.router.add_post("/webhook", answer)
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), access_log=None, print=None)
