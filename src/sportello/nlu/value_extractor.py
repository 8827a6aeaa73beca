"""Stands in for Rasa's `DucklingEntityExtractor`."""

import asyncio
import logging
import os
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from sportello.core.errors import Problem, did_you_mean
from sportello.core.jsontext import JsonObject
from sportello.nlu.codes import NO_DUCKLING_SERVER, UNKNOWN_DIMENSION
from sportello.nlu.settings import ValueSettings
from sportello.values import DIMENSIONS
from sportello.values.locales import Locale
from sportello.values.parser import LANGUAGES, find_values

if TYPE_CHECKING:
    from sportello.nlu.duckling import DucklingServer

logger = logging.getLogger(__name__)

_WORTH_A_THREAD = 400
"""Characters. Other conversations need not wait for a longer message."""


class ValueExtractor:
    """Finds values in the process, or asks the project's Duckling server where it has to."""

    def __init__(self, settings: ValueSettings, language: str) -> None:
        self._locale = Locale.parse(settings.locale or language)
        self._dimensions = settings.dimensions or DIMENSIONS
        self._zone = ZoneInfo(settings.timezone) if settings.timezone else None
        self._needs_server = settings.use_server or self._locale.language not in LANGUAGES
        self._server: DucklingServer | None = None
        url = os.environ.get("RASA_DUCKLING_HTTP_URL") or settings.url
        if self._needs_server and url:
            from sportello.nlu import duckling

            self._server = duckling.DucklingServer(url, settings, str(self._locale))
        self.warnings = [] if self._server else list(self._shortcomings())
        """What will not be found. Logged with the first message, and there for `train` to show."""
        self._unlogged = list(self.warnings)

    async def extract(self, text: str, now: datetime | None = None) -> list[JsonObject]:
        """Times are in the `timezone` setting, else in the zone of `now`, else the machine's."""
        while self._unlogged:
            logger.warning("%s", self._unlogged.pop(0))
        now = now or datetime.now(self._zone)
        if self._zone:
            now = now.astimezone(self._zone) if now.tzinfo else now.replace(tzinfo=self._zone)
        if self._server and (entities := await self._server.parse(text, now)) is not None:
            return entities
        find = partial(find_values, locale=str(self._locale), now=now, dimensions=self._dimensions)
        return await asyncio.to_thread(find, text) if len(text) > _WORTH_A_THREAD else find(text)

    async def close(self) -> None:
        if self._server:
            await self._server.close()

    def _shortcomings(self) -> Iterator[Problem]:
        if self._needs_server:
            effect = (
                "the built-in rules are used"
                if self._locale.language in LANGUAGES
                else "only digits, e-mail addresses, phone numbers and URLs are found"
            )
            yield NO_DUCKLING_SERVER.warning(
                f'No Duckling server is named for "{self._locale}", so {effect}.',
                fix="Give DucklingEntityExtractor a `url`.",
            )
        for name in self._dimensions:
            if name not in DIMENSIONS:
                fix = did_you_mean(name, DIMENSIONS, "Run Duckling and set `use_server: true`.")
                yield UNKNOWN_DIMENSION.warning(f'The dimension "{name}" is not built in.', fix=fix)
