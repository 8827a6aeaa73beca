"""Background work that outlives faults."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sportello.core.errors import SportelloError

logger = logging.getLogger(__name__)

_SHORTEST_PAUSE, _LONGEST_PAUSE = 1.0, 15.0


async def keep_running(job: Callable[[], Awaitable[None]]) -> None:
    """Starts `job` again whenever it raises, as it does while the database is away."""
    last_reported, pause = "", _SHORTEST_PAUSE
    while True:
        started = time.monotonic()
        try:
            return await job()
        except Exception as error:
            if time.monotonic() - started > _LONGEST_PAUSE:  # It had recovered meanwhile.
                last_reported, pause = "", _SHORTEST_PAUSE
            if repr(error) != last_reported:
                last_reported = repr(error)
                is_ours = isinstance(error, SportelloError)
                logger.warning("Background work will be retried: %s", error, exc_info=not is_ours)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
