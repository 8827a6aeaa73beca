"""Signing in, by password or by a one-time link, and signing out."""

import math
import re

from starlette.responses import RedirectResponse, Response

from sportello.core.codes import STORE_UNAVAILABLE
from sportello.core.errors import SportelloError
from sportello.monitor.pages.access import STAFF
from sportello.monitor.visit import SESSION_COOKIE, Visit
from sportello.runtime.accounts import Account
from sportello.runtime.rate_limit import RateLimited

_OWN_PAGE = re.compile(r"(/[a-z0-9]+(\.csv)?)*/?(\?[\w%&=+.~-]*)?", re.ASCII)


async def show(visit: Visit) -> Response:
    if not (token := visit.query.get("token")):
        return await _form(visit)
    if account := await visit.site.accounts.redeem_link(token):
        return await _enter(visit, account)
    return await _form(visit, visit.gettext("That link has been used, or has expired."), 401)


async def submit(visit: Visit) -> Response:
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


async def leave(visit: Visit) -> Response:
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
