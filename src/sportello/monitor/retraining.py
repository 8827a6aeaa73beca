"""Trains the project in another process, so that no conversation waits, and uses the result."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from time import time
from typing import Literal

from sportello.core.errors import SportelloError
from sportello.monitor.live import LiveBot
from sportello.runtime.model_file import find_model
from sportello.store.database import Database
from sportello.store.leases import Lease
from sportello.store.values import Values

STATE = "monitor_training"
HEARTBEAT_SECONDS = 5
SHOWN_CHARACTERS = 4000


@dataclass(frozen=True, slots=True)
class Training:
    status: Literal["none", "due", "running", "done", "failed"] = "none"
    output: str = ""
    noted_at: float = 0


class Retraining:
    """Its state is in the database, so that every worker shows the same."""

    def __init__(self, database: Database) -> None:
        self._values = Values(database)
        self._lease = Lease(database, STATE, 4 * HEARTBEAT_SECONDS)
        self._task: asyncio.Task[None] | None = None

    async def state(self) -> Training:
        state = Training(**await self._values.get(STATE) or {})
        if state.status == "running" and time() - state.noted_at > 4 * HEARTBEAT_SECONDS:
            return Training("due")  # The worker that ran it has stopped.
        return state

    async def mark_due(self) -> None:
        await self._note(Training("due"))

    async def start(self, bot: LiveBot, seconds: float) -> None:
        """Does nothing while a training runs, here or in another worker."""
        if (self._task is None or self._task.done()) and await self._lease.take():
            await self._note(Training("running"))
            self._task = asyncio.create_task(self._run(bot, seconds))

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

    async def _run(self, bot: LiveBot, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                outcome = await self._train(bot)
            if outcome.status == "done":
                await bot.publish(find_model(bot.folder / "models"))
        except TimeoutError:
            outcome = Training("failed", f"Stopped after {seconds:g} s.")
        except (SportelloError, OSError) as error:
            outcome = Training("failed", str(error))
        # Examples that were added meanwhile are not in this model.
        if outcome.status == "failed" or (await self.state()).status != "due":
            await self._note(outcome)
        await self._lease.release()

    async def _train(self, bot: LiveBot) -> Training:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "sportello", "train"),
            cwd=bot.folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        finished = asyncio.create_task(process.communicate())
        try:
            while not (await asyncio.wait([finished], timeout=HEARTBEAT_SECONDS))[0]:
                await self._lease.take()
                if (await self.state()).status == "running":
                    await self._note(Training("running"))
        finally:
            if process.returncode is None:
                process.kill()
        output = finished.result()[0].decode("utf-8", "replace").strip()[-SHOWN_CHARACTERS:]
        return Training("failed" if process.returncode else "done", output)

    async def _note(self, state: Training) -> None:
        await self._values.set(STATE, asdict(state) | {"noted_at": time()})
