"""Changes the model, or only its documents, on every worker."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

from sportello.core.errors import SportelloError
from sportello.runtime.assistant import Assistant
from sportello.runtime.codes import NO_MODEL
from sportello.runtime.model import Model
from sportello.runtime.model_file import find_model
from sportello.runtime.refreshing import Refreshed, refresh, trained_file
from sportello.runtime.rollout import Notice, Rollout, is_missing_refresh, make_own_refresh
from sportello.store.database import Database

logger = logging.getLogger(__name__)

_POLL_SECONDS = 1

Result = TypeVar("Result")


async def starting_model(folder: Path, database: Database, found: Path, is_named: bool) -> Path:
    """The file that was named, or else the lasting choice, or else the newest one."""
    rollout = Rollout(folder, database)
    if chosen := await rollout.chosen_over(found, is_named=is_named):
        if is_missing_refresh(folder, chosen):
            make_own_refresh(folder, chosen, found)
        if not (path := folder / chosen.path).is_file():
            message = f"{chosen.path} was chosen over {found.name}, and is not on this machine."
            raise NO_MODEL.error(message, fix="Copy it here, or run `sportello models use FILE`.")
        if trained_file(path) != trained_file(found):
            logger.info("%s was chosen over the newest model, %s", path.name, found.name)
        found = path
    await rollout.note_served(found)
    return found


class ModelSwitch:
    def __init__(self, assistant: Assistant, database: Database, started_at: float) -> None:
        self._assistant, self._folder = assistant, assistant.folder
        self._rollout = Rollout(assistant.folder, database)
        self._started_at = started_at
        self._last_seen: Notice | None = None
        self._switching = asyncio.Lock()

    async def publish(
        self, path: Path, *, keep_documents: bool = False, for_good: bool = False
    ) -> None:
        """Uses the model here, which proves it sound, and then tells the other workers."""
        async with self._switching:
            try:
                found = await asyncio.to_thread(find_model, self._folder / path)
            except (OSError, ValueError):
                raise NO_MODEL.error("That is not a path to a model.") from None
            if keep_documents:
                found = (await _in_a_process(refresh, self._folder, found, self._served)).path
            await self._use(found)
            self._last_seen = await self._rollout.publish(
                found, for_good=for_good, keeps_documents=keep_documents
            )

    async def refresh_documents(self) -> Refreshed:
        await self.catch_up()
        async with self._switching:
            before = await self._rollout.published()
            refreshed = await _in_a_process(refresh, self._folder, self._served)
            if refreshed.path != self._served:
                await self._rollout.require_no_change(since=before)
                await self._use(refreshed.path)
                self._last_seen = await self._rollout.publish_refresh(refreshed.path)
            return refreshed

    async def catch_up(self) -> None:
        """What was published before this server started is stale: `starting_model` decided."""
        async with self._switching:
            notice = await self._rollout.published()
            if notice and notice != self._last_seen and notice.at > self._started_at:
                self._last_seen = notice
                try:
                    if is_missing_refresh(self._folder, notice):
                        await _in_a_process(make_own_refresh, self._folder, notice, self._served)
                    await self._use(self._folder / notice.path)
                except SportelloError as error:
                    logger.error("This worker keeps its old model: %s", error)

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self.catch_up()

    @property
    def _served(self) -> Path:
        assert self._assistant.model.path
        return self._assistant.model.path

    async def _use(self, path: Path) -> None:
        await self._assistant.use(await asyncio.to_thread(Model.load, path))
        logger.info("Now serving %s", path.name)


async def _in_a_process(work: Callable[..., Result], *arguments: object) -> Result:
    """In a thread, reading PDFs would slow every turn, and its libraries would stay in memory."""
    pool = ProcessPoolExecutor(1, get_context("spawn"))
    try:
        return await asyncio.wrap_future(pool.submit(work, *arguments))
    finally:
        pool.shutdown(wait=False)
