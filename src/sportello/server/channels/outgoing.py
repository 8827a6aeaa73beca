"""Calls to a channel's service. Their URLs can hold tokens, so no message here names one."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin

from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.outbound import KeptSession, session_for

_WAITS_IN_PLACE = 3
_LONGEST_WAIT_IN_PLACE = 30
_MAY_PASS = {401, 404, 408}
"""Besides 5xx: a token that the owner will mend, or a service that is being deployed."""


class Undeliverable(Exception):  # noqa: N818 - a verdict on a reply
    """The other side has refused for good, so the reply is dropped."""


class TryLater(Exception):  # noqa: N818 - a signal
    """The other side is busy or away. Without `seconds`, the waits grow with each attempt."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Answer(NamedTuple):
    status: int
    body: JsonObject
    """Empty unless the answer is a JSON object."""
    retry_after: float


class Caller:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._sessions: dict[str, KeptSession] = {}

    async def post(
        self,
        url: str,
        body: Any,
        headers: Mapping[str, str] | None = None,
        *,
        held_for: float = 0,
        as_form: bool = False,
    ) -> Answer:
        """Raises `TryLater` for a fault that may pass. `held_for` is a long poll's length.

        A short 429 is waited out here.
        """
        data = urlencode(body, doseq=True).encode() if as_form else dumps(body)
        kind = "x-www-form-urlencoded" if as_form else "json; charset=utf-8"
        headers = {"Content-Type": f"application/{kind}", **(headers or {})}
        for _ in range(_WAITS_IN_PLACE):
            answer = await self._post_once(url, data, headers, held_for)
            if answer.status >= 500 or answer.status in _MAY_PASS:
                raise TryLater(f"HTTP {answer.status}")
            if answer.status != 429:
                return answer
            if answer.retry_after > _LONGEST_WAIT_IN_PLACE:
                raise TryLater("HTTP 429", answer.retry_after)
            await asyncio.sleep(answer.retry_after)
        raise TryLater("HTTP 429")

    async def close(self) -> None:
        for session in self._sessions.values():
            await session.close()

    def _session(self, url: str) -> KeptSession:
        origin = urljoin(url, "/")
        return self._sessions.setdefault(origin, KeptSession(lambda: session_for(origin)))

    async def _post_once(
        self, url: str, body: bytes, headers: Mapping[str, str], held_for: float
    ) -> Answer:
        import aiohttp

        timeout = aiohttp.ClientTimeout(self._timeout + held_for)
        try:
            session = self._session(url).opened()
            async with session.post(
                url, data=body, headers=headers, timeout=timeout, allow_redirects=False
            ) as response:
                data = _object_in(await response.read())
        except (aiohttp.ClientError, TimeoutError) as error:
            raise TryLater(f"no answer ({type(error).__name__})") from None
        return Answer(response.status, data, _asked_wait(response.headers, data))


def _object_in(raw: bytes) -> JsonObject:
    with suppress(ValueError):
        if isinstance(value := loads(raw), dict):
            return value
    return {}


def _asked_wait(headers: Mapping[str, str], body: JsonObject) -> float:
    """Telegram says it in the body, others in a header."""
    parameters = body.get("parameters")
    in_body = parameters.get("retry_after") if isinstance(parameters, dict) else None
    seconds = str(in_body or headers.get("Retry-After"))
    return float(seconds) if seconds.replace(".", "", 1).isdecimal() else 1
