"""Fetches from one site as a well-behaved robot does."""

import time
from asyncio import sleep
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

import aiohttp
from protego import Protego
from yarl import URL

from sportello.answers.codes import PULL_FAILED
from sportello.core.limits import limits

AGENT = "Sportello"

_BUSY = (429, 502, 503, 504)
_MOVED = (301, 302, 303, 307, 308)
_ATTEMPTS = 3
_REDIRECTS = 8
_LONGEST_WAIT = 120


class SkippedError(Exception):
    """This address is not to be fetched. It says why, to follow the address in a sentence."""


class UnreachableError(Exception):
    """It may work another time. It says why, to follow the address in a sentence."""


@dataclass(frozen=True)
class Reply:
    url: URL
    status: int
    headers: Mapping[str, str]
    media_type: str
    charset: str | None
    body: bytes


class Visitor:
    def __init__(self, session: aiohttp.ClientSession, site: URL, max_bytes: int) -> None:
        self.site, self.robots = site, Protego.parse("")
        self._session, self._bytes_left = session, max_bytes

    async def read_robots(self) -> None:
        """As RFC 9309 has it: a missing file allows everything, and a failing one nothing."""
        reply = await self.get(self.site.with_path("/robots.txt"))
        if reply.status == 200:
            self.robots = Protego.parse(reply.body.decode("utf-8-sig", errors="replace"))

    def is_on_site(self, url: URL) -> bool:
        """With or without `www.` and TLS, since most sites send visitors from one to the other."""
        return url.scheme in ("http", "https") and _authority(url) == _authority(self.site)

    def may_fetch(self, url: URL) -> bool:
        return bool(self.robots.can_fetch(str(url), AGENT))

    async def get(self, url: URL, headers: Mapping[str, str] | None = None) -> Reply:
        """Follows redirects itself, so that none leads off the site or past robots.txt."""
        for _ in range(_REDIRECTS):
            if not self.is_on_site(url):
                raise SkippedError(f"leads to another site, {url.with_user(None)}")
            if not self.may_fetch(url):
                raise SkippedError("is closed to robots by robots.txt")
            reply = await self._patiently(url, headers)
            if reply.status not in _MOVED or not (
                moved := link(url, reply.headers.get("Location"))
            ):
                return reply
            url = moved
        raise SkippedError("redirects in a circle")

    async def _patiently(self, url: URL, headers: Mapping[str, str] | None) -> Reply:
        wait = self.robots.crawl_delay(AGENT) or 0
        for attempt in range(1, _ATTEMPTS + 1):
            if wait > _LONGEST_WAIT:
                message = f"{url.host} asks for a wait of {wait:,.0f} s between requests."
                raise PULL_FAILED.error(message, fix="Try again later, or ask its owner.")
            await sleep(wait)
            try:
                reply = await self._once(url, headers)
            except (aiohttp.ClientError, TimeoutError) as error:
                raise UnreachableError(f"cannot be reached ({type(error).__name__})") from None
            if reply.status not in _BUSY:
                break
            wait = max(_seconds(reply.headers.get("Retry-After", "")), attempt / 2)
        if reply.status >= 500 or reply.status in _BUSY:
            raise UnreachableError(f"answered {reply.status}")
        return reply

    async def _once(self, url: URL, headers: Mapping[str, str] | None) -> Reply:
        async with self._session.get(url, headers=headers, allow_redirects=False) as response:
            body = bytearray()
            async for chunk in response.content.iter_chunked(1 << 16):
                body += chunk
                self._bytes_left -= len(chunk)
                if self._bytes_left < 0:
                    message = "The site is larger than the limit."
                    raise PULL_FAILED.error(message, fix="Raise --max-megabytes.")
                if len(body) > (limit := limits().max_file_bytes):
                    raise SkippedError(f"is larger than the limit of {limit:,} bytes")
            kind, charset = response.content_type, response.charset
            return Reply(url, response.status, response.headers, kind, charset, bytes(body))


def link(base: URL, target: str | None) -> URL | None:
    """Without the parts that name no other page."""
    with suppress(ValueError):
        if target and (url := base.join(URL(target.strip()))).host:
            tracking = (name for name in url.query if name.startswith("utm_"))
            return url.with_user(None).with_fragment(None).without_query_params(*tracking)
    return None


def _authority(url: URL) -> tuple[str, int | None]:
    return (url.host or "").removeprefix("www."), None if url.is_default_port() else url.port


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
