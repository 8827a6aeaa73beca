"""One request to the monitor: who is asking, in what language, and about which period."""

import asyncio
import hashlib
import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from babel import Locale
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from sportello.core.errors import SportelloError
from sportello.monitor.labels import PROBLEMS, TABS, THEMES
from sportello.monitor.languages import (
    LANGUAGES,
    SOURCE_LANGUAGE,
    Formats,
    preferred_language,
    translations,
)
from sportello.monitor.live import LiveBot
from sportello.monitor.log.source import LogSource
from sportello.monitor.periods import Period, preset_period, read_period, utc_now
from sportello.monitor.rendering import asset_version, templates
from sportello.monitor.settings import MonitorSettings
from sportello.monitor.site import Site
from sportello.runtime.accounts import Account

SESSION_COOKIE = "sportello_session"
VISITOR_COOKIE = "sportello_visitor"
PERIOD_PARAMETERS = ("period", "from", "to")

_PREFERENCES = {"lang": LANGUAGES, "theme": THEMES}
_WITH_A_PERIOD = ("/", "/trend", "/interactions", "/anomalies", "/review")
_A_YEAR = 365 * 24 * 3600


class Notice(NamedTuple):
    text: str
    tone: str


class Visit:
    def __init__(self, site: Site, request: Request, settings: MonitorSettings) -> None:
        self.site, self.request, self.settings = site, request, settings
        self.query = request.query_params
        self.root: str = request.scope.get("root_path", "")
        self.path: str = request.scope["path"].removeprefix(self.root)
        self.account: Account | None = None
        self.form = FormData()
        self.notices: list[Notice] = []
        accepted = request.headers.get("accept-language", "")
        self.language = self._preference("lang") or preferred_language(accepted)
        self.theme = self._preference("theme") or "auto"
        self.format = Formats(Locale(self.language), ZoneInfo(settings.time_zone))
        self._visitor = request.cookies.get(VISITOR_COOKIE) or secrets.token_urlsafe(24)

    @property
    def log(self) -> LogSource:
        return self.site.log(self.settings)

    @property
    def is_admin(self) -> bool:
        return self.account is not None and self.account.role == "admin"

    @property
    def can_teach(self) -> bool:
        """Review and Try make sense only while the log on show is the live assistant's."""
        return self.site.bot is not None and not self.settings.log_url

    @property
    def bot(self) -> LiveBot:
        if self.site.bot is None:
            raise HTTPException(404)
        return self.site.bot

    @property
    def csrf(self) -> str:
        """Derived from a cookie that no other site can read: the session's, once there is one."""
        secret = self.request.cookies.get(SESSION_COOKIE) or self._visitor
        return hashlib.sha256(f"csrf:{secret}".encode()).hexdigest()

    @cached_property
    def period(self) -> Period:
        zone, now = self.format.zone, utc_now()
        if period := read_period(self.query, zone, now):
            return period
        if self._period_asked:
            self.notify(self.gettext("That period is not valid, so the default is shown."), "warn")
        return preset_period(self.settings.default_period, zone, now)

    def field(self, name: str) -> str:
        value = self.form.get(name, "")
        return value if isinstance(value, str) else ""

    def gettext(self, message: str, **values: object) -> str:
        return translations(self.language).gettext(message) % values

    def explain(self, error: SportelloError) -> str:
        """In another language, the kind of fault comes first; a driver's own words stay English."""
        if self.language == SOURCE_LANGUAGE or error.code not in PROBLEMS:
            return str(error)
        problem = error.problems[0]
        cause = problem.message.partition(" cannot be used: ")[2]
        parts = (problem.place, f"[{problem.code}]", self.gettext(PROBLEMS[problem.code]), cause)
        return " ".join(str(part) for part in parts if part)

    def notify(self, text: str, tone: str = "good") -> None:
        self.notices.append(Notice(text, tone))

    def url(self, path: str, query: Mapping[str, Any] | None = None, /, **more: Any) -> str:
        given = {**(query or {}), **more}
        encoded = urlencode({name: value for name, value in given.items() if value is not None})
        return f"{self.root}{path}?{encoded}" if encoded else self.root + path

    def here(self, **changes: Any) -> str:
        return self.url(self.path, self.query_without(), **changes)

    def rows(self, filters: Mapping[str, str]) -> str:
        """The list of the turns of this period that match."""
        return self.url("/interactions", {**self.period.query, **filters})

    def asset(self, name: str) -> str:
        return self.url(f"/static/{name}", v=asset_version(name))

    def query_without(self, *names: str) -> dict[str, str]:
        dropped = {*names, *_PREFERENCES, "done", "search", "token"}
        return {name: value for name, value in self.query.items() if name not in dropped}

    def tabs(self) -> list[tuple[str, str]]:
        """The pages that this account may open. Moving between them keeps the period."""
        shown = dict.fromkeys(TABS, self.is_admin)
        shown["/review"] = shown["/taught"] = shown["/try"] = self.is_admin and self.can_teach
        shown["/inbox"] = self.site.bot is not None
        return [
            (path, self.url(path, self._period_asked if path in _WITH_A_PERIOD else None))
            for path, is_shown in shown.items()
            if is_shown
        ]

    async def render(self, template: str, status: int = 200, /, **values: Any) -> Response:
        def render() -> str:
            page = templates(self.language).get_template(template)
            return page.render(values, visit=self, format=self.format)

        response = HTMLResponse(await asyncio.to_thread(render), status)
        if VISITOR_COOKIE not in self.request.cookies:
            self.set_cookie(response, VISITOR_COOKIE, self._visitor)
        for name, choices in _PREFERENCES.items():
            if self.query.get(name) in choices:
                self.set_cookie(response, f"sportello_{name}", self.query[name], _A_YEAR)
        return response

    def redirect(
        self, path: str, query: Mapping[str, Any] | None = None, /, **more: Any
    ) -> Response:
        return RedirectResponse(self.url(path, query, **more), 303)

    def set_cookie(
        self, response: Response, name: str, value: str, seconds: int | None = None
    ) -> None:
        is_secure = self.request.url.scheme == "https"
        path = self.root or "/"
        response.set_cookie(name, value, seconds, path=path, secure=is_secure, httponly=True)

    @property
    def _period_asked(self) -> dict[str, str]:
        return {name: self.query[name] for name in PERIOD_PARAMETERS if self.query.get(name)}

    def _preference(self, name: str) -> str | None:
        given = self.query.get(name), self.request.cookies.get(f"sportello_{name}")
        return next((value for value in given if value in _PREFERENCES[name]), None)
