"""Background work that outlives faults."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sportello.core.errors import SportelloError

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 2


async def keep_running(job: Callable[[], Awaitable[None]]) -> None:
    """Starts `job` again whenever it raises, as it does while the database is away."""
    last_reported = ""
    while True:
        try:
            return await job()
        except Exception as error:
            if repr(error) != last_reported:
                last_reported = repr(error)
                is_ours = isinstance(error, SportelloError)
                logger.warning("Background work will be retried: %s", error, exc_info=not is_ours)
        await asyncio.sleep(_PAUSE_SECONDS)


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
