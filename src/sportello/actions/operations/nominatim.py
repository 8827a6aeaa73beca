"""A Nominatim client that keeps to the usage policy: named, rate-limited and cached."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any

import aiohttp
from yarl import URL

from sportello.actions.settings import NominatimSettings
from sportello.core.codes import ACTION_FAILED
from sportello.core.errors import Place, SportelloError
from sportello.core.jsontext import loads
from sportello.outbound import KeptSession, session_for
from sportello.version import __version__

PAUSE_WHEN_BLOCKED = 60
"""Seconds without requests after a 403 or 429; asking on would prolong the block."""


@dataclass(frozen=True, slots=True)
class Location:
    address: str
    lat: float
    lon: float


class Nominatim:
    def __init__(self, settings: NominatimSettings, place: Place | None) -> None:
        self._settings = settings
        self._place = place
        self._url = URL(str(settings.url))
        self._cache: OrderedDict[str, Location | None] = OrderedDict()
        self._queue = asyncio.Lock()
        self._next_request_at = self._blocked_until = 0.0
        headers = {"User-Agent": settings.user_agent or f"Sportello/{__version__}"}
        self._session = KeptSession(lambda: session_for(str(self._url), headers=headers))

    async def search(self, address: str, language: str) -> Location | None:
        query = {"q": " ".join(address.split()), "limit": "1"}
        if self._settings.countries:
            query["countrycodes"] = ",".join(self._settings.countries)
        return await self._look_up("search", query | {"accept-language": language})

    async def reverse(self, lat: float, lon: float, language: str) -> Location | None:
        query = {"lat": f"{lat:.5f}", "lon": f"{lon:.5f}", "accept-language": language}
        return await self._look_up("reverse", query)

    async def close(self) -> None:
        await self._session.close()

    async def _look_up(self, route: str, query: dict[str, str]) -> Location | None:
        key = repr((route, query)).casefold()
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        try:
            async with asyncio.timeout(self._settings.timeout), self._queue:
                # Whoever was ahead in the queue may have asked the same.
                found = self._cache[key] if key in self._cache else await self._ask(route, query)
                self._cache[key] = found
        except TimeoutError:
            raise self._failure(f"gave no answer in {self._settings.timeout:g} seconds") from None
        except aiohttp.ClientError:
            raise self._failure("cannot be reached") from None
        if len(self._cache) > self._settings.cache_size:
            self._cache.popitem(last=False)
        return found

    async def _ask(self, route: str, query: dict[str, str]) -> Location | None:
        if time.monotonic() < self._blocked_until:
            raise self._failure("has refused us, and is being left alone for a minute")
        await asyncio.sleep(self._next_request_at - time.monotonic())
        contact = {"email": self._settings.email} if self._settings.email else {}
        url = (self._url / route).with_query({**self._url.query, **query, **contact})
        try:
            async with self._session.opened().get(url.update_query(format="jsonv2")) as response:
                status, body = response.status, await response.read()
        finally:
            self._next_request_at = time.monotonic() + 1 / self._settings.requests_per_second
        if status in (403, 429):
            self._blocked_until = time.monotonic() + PAUSE_WHEN_BLOCKED
        if status != 200:
            raise self._failure(f"answered with HTTP {status}")
        try:
            return _location(loads(body))
        except (ValueError, LookupError, TypeError):
            raise self._failure("did not answer as Nominatim does") from None

    def _failure(self, what: str) -> SportelloError:
        message = f"The Nominatim server at {self._url.origin()} {what}."
        return ACTION_FAILED.error(message, self._place, "Check nominatim in endpoints.yml.")


def _location(reply: Any) -> Location | None:
    if reply == [] or "error" in reply:
        return None
    found = reply[0] if isinstance(reply, list) else reply
    return Location(str(found["display_name"]), float(found["lat"]), float(found["lon"]))
