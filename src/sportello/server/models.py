"""Changes the model on every worker, with the database as the go-between."""

import asyncio
import logging
import time
from pathlib import Path

from sportello.core.errors import SportelloError
from sportello.runtime.assistant import Assistant
from sportello.runtime.codes import NO_MODEL
from sportello.runtime.model import Model
from sportello.store.database import Database
from sportello.store.values import Values

logger = logging.getLogger(__name__)

_PUBLISHED = "published_model"
_POLL_SECONDS = 1


class ModelSwitch:
    def __init__(self, assistant: Assistant, database: Database, started_at: float) -> None:
        self._assistant, self._values = assistant, Values(database)
        self._started_at = started_at
        self._last_seen: object = None
        self._switching = asyncio.Lock()

    async def publish(self, path: Path) -> None:
        """Uses the model here, which proves it sound, and then tells the other workers."""
        async with self._switching:
            found = await self._use(path)
            # Within the project the path is relative: machines may keep it in different places.
            folder = self._assistant.folder
            shared = found.relative_to(folder) if found.is_relative_to(folder) else found
            notice = {"path": shared.as_posix(), "at": time.time()}
            await self._values.set(_PUBLISHED, notice)
            self._last_seen = notice

    async def catch_up(self) -> None:
        """A model published before this server started is stale: a start takes the newest file."""
        async with self._switching:
            notice = await self._values.get(_PUBLISHED)
            if notice and notice != self._last_seen and notice["at"] > self._started_at:
                self._last_seen = notice
                try:
                    await self._use(Path(notice["path"]))
                except SportelloError as error:
                    logger.error("This worker keeps its old model: %s", error)

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self.catch_up()

    async def _use(self, path: Path) -> Path:
        try:
            model = await asyncio.to_thread(Model.load, self._assistant.folder / path)
        except (OSError, ValueError):
            raise NO_MODEL.error("That is not a path to a model.") from None
        await self._assistant.use(model)
        assert model.path
        logger.info("Now serving %s", model.path.name)
        return model.path
