"""The monitor as an ASGI app, to be mounted at `/monitor`."""

import asyncio
import logging
import sys
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Self

from starlette.types import ASGIApp, Receive, Scope, Send

from sportello.core.errors import SportelloError
from sportello.monitor.settings import MonitorSettings

if TYPE_CHECKING:
    from sportello.monitor.live import LiveBot
    from sportello.monitor.log.source import LogSource
    from sportello.monitor.site import Site
    from sportello.runtime.accounts import Accounts
    from sportello.store.conversations import SqlStore

INDEX_EVERY_SECONDS = 3
INDEX_PAUSE_SECONDS = 0.005
SWITCH_SECONDS = 0.0001
"""While a page is made. Its queries and templates run in threads, and a turn gives up Python's
lock dozens of times: by default it would wait 5 ms behind the page each time. Any shorter, and
the page takes the lock back too often."""

logger = logging.getLogger(__name__)


class Monitor:
    """The pages are imported at their first request, so a server pays for them only then.

    Used as an async context manager, it keeps the index of the log up to date.
    """

    def __init__(
        self,
        store: "SqlStore",
        accounts: "Accounts",
        *,
        log: "LogSource | None" = None,
        bot: "LiveBot | None" = None,
    ) -> None:
        self._settings = MonitorSettings.load()  # A wrong variable stops the start, not a page.
        self._store, self._accounts, self._log, self._bot = store, accounts, log, bot
        self._own_log: LogSource | None = None
        self._has_index = log is None and store.database.path is not None
        self._site: Site | None = None
        self._router: ASGIApp | None = None
        self._indexer: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()
        self._open_pages, self._usual_switch = 0, sys.getswitchinterval()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._open_pages += 1
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            await (await self._load())(scope, receive, send)
        finally:
            self._open_pages -= 1
            if not self._open_pages:
                sys.setswitchinterval(self._usual_switch)

    async def __aenter__(self) -> Self:
        if self._has_index:
            self._indexer = asyncio.create_task(self._keep_index())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._closing.set()
        if self._indexer:
            await self._indexer
        if self._site:
            await self._site.close()
        if self._own_log:
            self._own_log.close()

    async def own_log(self) -> "LogSource":
        if self._own_log is None:
            module = await asyncio.to_thread(import_module, "sportello.monitor.log.source")
            database, seconds = self._store.database, self._settings.query_seconds
            self._own_log = self._own_log or module.LogSource.own(database, seconds)
        return self._own_log

    async def _load(self) -> ASGIApp:
        if self._router is None:
            routes = await asyncio.to_thread(import_module, "sportello.monitor.pages.routes")
            from sportello.monitor.site import Site

            parts = self._store, self._accounts, await self.own_log(), self._log, self._bot
            self._site = self._site or Site(*parts)
            self._router = self._router or routes.build_router(self._site)
        return self._router

    async def _keep_index(self) -> None:
        pause: float = INDEX_EVERY_SECONDS
        while not await self._closes_within(pause):
            try:
                has_more = await (await self.own_log()).index_more()
                pause = INDEX_PAUSE_SECONDS if has_more else INDEX_EVERY_SECONDS
            except (SportelloError, OSError) as error:
                logger.warning("The index of the log is not being updated: %s", error)
                pause = 20 * INDEX_EVERY_SECONDS

    async def _closes_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._closing.wait()
        return self._closing.is_set()
