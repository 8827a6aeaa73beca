"""A client for a project's own Duckling server."""

import logging
from datetime import datetime

import aiohttp
from pydantic import BaseModel, TypeAdapter

from sportello.core.jsontext import JsonObject, dumps
from sportello.nlu.codes import DUCKLING_FAILED
from sportello.nlu.settings import ValueSettings
from sportello.outbound import KeptSession
from sportello.values.parser import make_entity

logger = logging.getLogger(__name__)


class _Match(BaseModel):
    start: int
    end: int
    dim: str
    value: JsonObject


_MATCHES = TypeAdapter(list[_Match])


class DucklingServer:
    def __init__(self, url: str, settings: ValueSettings, locale: str) -> None:
        self._url = f"{url.rstrip('/')}/parse"
        self._settings = settings
        # Duckling ignores a locale without a region, and would fall back to English.
        self._fields = {"locale": locale, "lang": locale.partition("_")[0]}
        if settings.timezone:
            self._fields["tz"] = settings.timezone
        if settings.dimensions:
            self._fields["dims"] = dumps(settings.dimensions).decode()
        timeout = aiohttp.ClientTimeout(total=settings.timeout)
        self._session = KeptSession(
            lambda: aiohttp.ClientSession(timeout=timeout, raise_for_status=True)
        )
        self._is_down = False

    async def parse(self, text: str, now: datetime) -> list[JsonObject] | None:
        """The entities, or `None` when the server fails. Each outage is logged once."""
        wanted = self._settings.dimensions
        try:
            entities = [
                make_entity(text, match.start, match.end, match.dim, match.value)
                for match in await self._request(text, now)
                if not wanted or match.dim in wanted
            ]
        except (aiohttp.ClientError, TimeoutError, ValueError, AttributeError) as error:
            if not self._is_down:
                message = f"The Duckling server {_describe(error)}; only built-in values are found."
                fix = "Start it, or correct `url` in config.yml."
                logger.warning("%s", DUCKLING_FAILED.warning(message, fix=fix))
            self._is_down = True
            return None
        self._is_down = False
        return entities

    async def close(self) -> None:
        await self._session.close()

    async def _request(self, text: str, now: datetime) -> list[_Match]:
        form = {**self._fields, "text": text, "reftime": str(int(now.timestamp() * 1000))}
        async with self._session.opened().post(
            self._url, data=form, allow_redirects=False
        ) as response:
            return _MATCHES.validate_json(await response.read())


def _describe(error: Exception) -> str:
    """Never the error's own text, which may quote a URL with a password in it."""
    if isinstance(error, TimeoutError):
        return "did not answer in time"
    if isinstance(error, aiohttp.ClientResponseError):
        return f"answered with status {error.status}"
    if isinstance(error, aiohttp.ClientError):
        return "cannot be reached"
    return "gave an answer that is not a list of matches"
