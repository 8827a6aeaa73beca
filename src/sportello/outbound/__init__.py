"""Connections to an outside service, kept open between calls."""

import asyncio
import ipaddress
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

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


def session_for(url: str, **options: Any) -> "ClientSession":
    """A session for the service at `url`, through the proxy that the environment names for it.

    aiohttp's `trust_env` would send loopback to the proxy too, and mix `~/.netrc` into requests.
    """
    from urllib.request import getproxies, proxy_bypass

    import aiohttp

    address = urlsplit(url)
    host_and_port = address.netloc.rpartition("@")[2]
    proxy = getproxies().get(address.scheme)
    if not proxy or is_loopback(address.hostname or "") or proxy_bypass(host_and_port):
        return aiohttp.ClientSession(**options)
    return aiohttp.ClientSession(proxy=proxy if "://" in proxy else f"http://{proxy}", **options)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"
