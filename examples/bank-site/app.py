"""A bank's site with a sign-in, and the assistant on its page. See docs/identity.md.

Only `chat_token` and the <script> tag concern Sportello. The rest stands in for your own site.
"""

import argparse
import os
import secrets
import time
from pathlib import Path
from urllib.parse import parse_qsl

import jwt
import uvicorn
from jinja2 import Template
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

CUSTOMERS = {
    "alice": {"sub": "c-1001", "name": "Alice", "locale": "en"},
    "bruno": {"sub": "c-1002", "name": "Bruno", "locale": "it"},
}
PASSWORDS = {user: secrets.token_urlsafe(9) for user in CUSTOMERS}
PAGE = Template(Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True)
NOT_CACHED = {"Cache-Control": "no-store"}

sessions = {}


def customer_of(request):
    return sessions.get(request.cookies.get("session"))


async def chat_token(request):
    if not (customer := customer_of(request)):
        return Response(status_code=204, headers=NOT_CACHED)
    claims = customer | {"aud": "sportello", "exp": int(time.time()) + 300}
    return PlainTextResponse(jwt.encode(claims, request.app.state.key), headers=NOT_CACHED)


async def home(request):
    values = {"customer": customer_of(request), "failed": "failed" in request.query_params}
    return HTMLResponse(PAGE.render(values, bot=request.app.state.bot), headers=NOT_CACHED)


async def sign_in(request):
    form = dict(parse_qsl((await request.body()).decode(errors="replace")))
    expected = PASSWORDS.get(form.get("user"))
    if not (
        expected and secrets.compare_digest(form.get("password", "").encode(), expected.encode())
    ):
        return RedirectResponse("/?failed", 303)
    session = secrets.token_urlsafe()
    sessions[session] = CUSTOMERS[form["user"]]
    response = RedirectResponse("/", 303)
    response.set_cookie("session", session, httponly=True, samesite="strict")
    return response


async def sign_out(request):
    sessions.pop(request.cookies.get("session"), None)
    response = RedirectResponse("/", 303)
    response.delete_cookie("session")
    return response


app = Starlette(
    routes=[
        Route("/", home),
        Route("/chat-token", chat_token),
        Route("/sign-in", sign_in, methods=["POST"]),
        Route("/sign-out", sign_out, methods=["POST"]),
    ]
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="http://127.0.0.1:5005", help="where Sportello runs")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    if not os.environ.get("CHAT_KEY"):
        parser.error("set CHAT_KEY, to the same value as for Sportello")
    app.state.bot, app.state.key = options.bot, os.environ["CHAT_KEY"]
    for user, password in PASSWORDS.items():
        print(f"Sign in as {user} with the password {password}", flush=True)
    uvicorn.run(app, host="127.0.0.1", port=options.port, access_log=False)
