"""Connections to an outside service, kept open between calls."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aiohttp import ClientSession


class KeptSession:
    """Opens at first use, and ends with its event loop: a script may start one for each message."""

    def __init__(self, open_session: Callable[[], "ClientSession"]) -> None:
        self._open_session = open_session
        self._keeper: asyncio.Task[None] | None = None

    def opened(self) -> "ClientSession":
        if self._keeper is None or self._keeper.done():
            self._session = self._open_session()
            self._keeper = asyncio.create_task(_keep_until_cancelled(self._session))
        return self._session

    async def close(self) -> None:
        keeper, self._keeper = self._keeper, None
        if keeper and keeper.cancel():
            await asyncio.wait([keeper])


async def _keep_until_cancelled(session: "ClientSession") -> None:
    async with session:
        await asyncio.Event().wait()
