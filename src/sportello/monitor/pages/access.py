"""Signing in and out, and what stands before every route: CSRF check, headers, error pages."""

import hmac
import logging
import math
import re
from collections.abc import Awaitable, Callable, Collection

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sportello.core.codes import STORE_UNAVAILABLE
from sportello.core.errors import SportelloError
from sportello.monitor.labels import translatable as _
from sportello.monitor.settings import MonitorSettings
from sportello.monitor.site import Site
from sportello.monitor.visit import SESSION_COOKIE, Visit
from sportello.runtime.accounts import Account
from sportello.runtime.rate_limit import RateLimited
from sportello.store.codes import QUERY_TOO_SLOW

Page = Callable[[Visit], Awaitable[Response]]
Endpoint = Callable[[Request], Awaitable[Response]]

ANYONE: tuple[str, ...] = ()
ADMINS: tuple[str, ...] = ("admin",)
STAFF: tuple[str, ...] = ("admin", "operator")

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}
_FORM_EXPIRED = 400
_ERRORS = {
    _FORM_EXPIRED: (_("The form has expired"), _("Go back, reload the page and try again.")),
    403: (_("Not allowed"), _("Your account may not do this.")),
    404: (_("Not found"), _("There is no such page. Old turns may have been deleted.")),
    503: (_("That did not work"), _("The cause is below, or in the server's log.")),
    504: (_("That took too long"), _("Choose a shorter period.")),
}

logger = logging.getLogger(__name__)

_OWN_PAGE = re.compile(r"(/[a-z0-9]+(\.csv)?)*/?(\?[\w%&=+.~-]*)?", re.ASCII)


class ProtectiveHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if "etag" not in headers:
                    headers["Cache-Control"] = "no-store"
            await send(message)

        await self._app(scope, receive, send_protected)


def for_people(site: Site, page: Page, roles: Collection[str]) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        visit = None
        try:
            visit = Visit(site, request, await site.settings())
            return await _admit(visit, roles) or await page(visit)
        except HTTPException as error:
            if visit is None or error.status_code not in _ERRORS:
                raise
            return await _error_page(visit, error.status_code)
        except SportelloError as error:
            logger.warning("The monitor cannot serve a page: %s", error)
            visit = visit or Visit(site, request, MonitorSettings.load())
            cause = visit.explain(error) if visit.is_admin else None
            return await _error_page(visit, _status(error), cause)

    return endpoint


def for_programs(site: Site, route: Page) -> Endpoint:
    """The route checks the bearer token itself. Cookies count for nothing here."""

    async def endpoint(request: Request) -> Response:
        try:
            return await route(Visit(site, request, await site.settings()))
        except HTTPException as error:
            return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
        except SportelloError as error:
            logger.warning("The monitor cannot answer a request: %s", error)
            detail = f"[{error.code}] The log cannot be used now. The server's log says why."
            return JSONResponse({"detail": detail}, _status(error))

    return endpoint


async def not_found(visit: Visit) -> Response:
    raise HTTPException(404)


async def _admit(visit: Visit, roles: Collection[str]) -> Response | None:
    """The answer to a request that may not go on."""
    request = visit.request
    if roles:
        account = await visit.site.sessions.account(request.cookies.get(SESSION_COOKIE, ""))
        if account is None or account.role not in STAFF:
            wanted = visit.here().removeprefix(visit.root) if request.method == "GET" else "/"
            return visit.redirect("/sign-in", next=None if wanted == "/" else wanted)
        visit.account = account
        if account.role not in roles:
            if visit.path == "/" and visit.site.bot:
                return visit.redirect("/inbox")
            raise HTTPException(403)
    if request.method == "POST":
        visit.form = await request.form(max_files=0)
        if not hmac.compare_digest(visit.field("csrf").encode(), visit.csrf.encode()):
            return await _error_page(visit, _FORM_EXPIRED, status=403)
    return None


def _status(error: SportelloError) -> int:
    return 504 if error.code == QUERY_TOO_SLOW.id else 503


async def _error_page(
    visit: Visit, kind: int, cause: str | None = None, status: int | None = None
) -> Response:
    title, advice = map(visit.gettext, _ERRORS[kind])
    return await visit.render("error.html", status or kind, title=title, advice=advice, cause=cause)


async def show_sign_in(visit: Visit) -> Response:
    if not (token := visit.query.get("token")):
        return await _form(visit)
    if account := await visit.site.accounts.redeem_link(token):
        return await _enter(visit, account)
    return await _form(visit, visit.gettext("That link has been used, or has expired."), 401)


async def sign_in(visit: Visit) -> Response:
    client = visit.request.client.host if visit.request.client else ""
    name, password = visit.field("username"), visit.field("password")
    try:
        account = await visit.site.accounts.sign_in(name, password, client)
    except RateLimited as error:
        seconds = math.ceil(error.retry_after)
        refusal = visit.gettext("Too many attempts. Try again in %(seconds)s s.", seconds=seconds)
        response = await _form(visit, refusal, 429)
        response.headers["Retry-After"] = str(seconds)
        return response
    except SportelloError as error:
        if error.code == STORE_UNAVAILABLE.id:
            raise
        return await _form(visit, visit.gettext("The user name or the password is wrong."), 401)
    return await _enter(visit, account)


async def sign_out(visit: Visit) -> Response:
    await visit.site.sessions.close(visit.request.cookies[SESSION_COOKIE])
    response = visit.redirect("/sign-in")
    visit.set_cookie(response, SESSION_COOKIE, "", 0)
    return response


async def _enter(visit: Visit, account: Account) -> Response:
    if account.role not in STAFF:
        refusal = visit.gettext("The monitor is for administrators and operators.")
        return await _form(visit, refusal, 403)
    wanted = visit.field("next")
    target = wanted if wanted.startswith("/") and _OWN_PAGE.fullmatch(wanted) else "/"
    response = RedirectResponse(visit.url(target), 303)
    minutes = visit.settings.session_minutes
    session = await visit.site.sessions.open(account, minutes)
    visit.set_cookie(response, SESSION_COOKIE, session, minutes * 60)
    return response


async def _form(visit: Visit, refusal: str = "", status: int = 200) -> Response:
    wanted = visit.field("next") or visit.query.get("next", "")
    name = visit.field("username")
    return await visit.render("sign_in.html", status, refusal=refusal, next=wanted, username=name)
