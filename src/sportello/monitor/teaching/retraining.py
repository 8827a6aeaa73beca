"""Trains and examines the project in another process, so that no conversation waits."""

import asyncio
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import Literal

from sportello.core.errors import SportelloError
from sportello.core.jsontext import dumps
from sportello.monitor.live import LiveBot
from sportello.monitor.teaching.report import Report
from sportello.runtime.model_file import MODELS_FOLDER
from sportello.store.database import Database
from sportello.store.leases import Lease
from sportello.store.values import Values

STATE, IN_USE, HELD = "monitor_training", "monitor_report", "monitor_held_report"
HEARTBEAT_SECONDS = 5
LEASE_SECONDS = 60
SHOWN_CHARACTERS = 4000


@dataclass(frozen=True, slots=True)
class Training:
    status: Literal["none", "running", "held", "kept", "done", "failed"] = "none"
    """A model that fails a test which the old one passes is `held` until the editor chooses."""
    output: str = ""
    noted_at: float = 0


class Retraining:
    """Its state is in the database, so that every worker shows the same."""

    def __init__(self, database: Database) -> None:
        self._values = Values(database)
        self._lease = Lease(database, STATE, LEASE_SECONDS)
        self._task: asyncio.Task[None] | None = None

    async def state(self) -> Training:
        state = Training(**await self._values.get(STATE) or {})
        if state.status == "running" and time() - state.noted_at > LEASE_SECONDS:
            return Training()  # The worker that ran it has stopped.
        return state

    async def report(self, *, held: bool = False) -> Report | None:
        """Of the last model that was put to use, or of the one that is held."""
        stored = await self._values.get(HELD if held else IN_USE)
        return Report.model_validate(stored) if stored else None

    async def start(self, bot: LiveBot, seconds: float, languages: Mapping[str, str]) -> None:
        """Does nothing while a training runs, here or in another worker."""
        if (self._task is None or self._task.done()) and await self._lease.take():
            await self._values.pop(HELD)
            await self._note(Training("running"))
            self._task = asyncio.create_task(self._run(bot, seconds, languages))

    async def settle_held(self, bot: LiveBot, *, use: bool) -> None:
        """Of editors who choose at once, the first decides."""
        if stored := await self._values.pop(HELD):
            report = Report.model_validate(stored)
            await self._note(await self._adopt(bot, report) if use else Training("kept"))

    async def stop(self) -> None:
        if self._task and self._task.cancel():
            with suppress(asyncio.CancelledError):
                await self._task
            await self._note(Training())
            await self._lease.release()

    async def _run(self, bot: LiveBot, seconds: float, languages: Mapping[str, str]) -> None:
        try:
            async with asyncio.timeout(seconds):
                report = await self._examine(bot, languages)
        except TimeoutError:
            report = Report(errors=(f"Stopped after {seconds:g} s.",))
        except (SportelloError, OSError) as error:
            report = Report(errors=(str(error),))
        if not report.model:
            outcome = Training("failed", "\n".join(report.errors)[:SHOWN_CHARACTERS])
        elif report.is_worse:
            await self._values.set(HELD, (await self._with_news(report)).model_dump())
            outcome = Training("held")
        else:
            outcome = await self._adopt(bot, report)
        await self._lease.release()
        await self._note(outcome)

    async def _adopt(self, bot: LiveBot, report: Report) -> Training:
        candidate = bot.folder / report.model
        try:
            await bot.publish(candidate.replace(bot.folder / MODELS_FOLDER / candidate.name))
        except (SportelloError, OSError) as error:
            return Training("failed", str(error))
        await self._values.set(IN_USE, (await self._with_news(report)).model_dump())
        return Training("done")

    async def _with_news(self, report: Report) -> Report:
        before = await self.report() or Report()
        known = {each.key for each in before.replays if not each.fault}
        replays = (r.model_copy(update={"is_new": r.key not in known}) for r in report.replays)
        return report.model_copy(update={"replays": tuple(replays)})

    async def _examine(self, bot: LiveBot, languages: Mapping[str, str]) -> Report:
        in_use = bot.assistant.model.path
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "report.json")
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "sportello.monitor.teaching.examination", file),
                *([in_use.absolute()] if in_use and in_use.exists() else ()),
                cwd=bot.folder,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
            finished = asyncio.create_task(process.communicate(dumps(languages)))
            try:
                while not (await asyncio.wait([finished], timeout=HEARTBEAT_SECONDS))[0]:
                    await self._lease.take()
                    await self._note(Training("running"))
            finally:
                if process.returncode is None:
                    process.kill()
            if file.exists():
                return Report.model_validate_json(file.read_bytes())
        output = finished.result()[0].decode("utf-8", "replace").strip()
        return Report(errors=(output[-SHOWN_CHARACTERS:],))

    async def _note(self, state: Training) -> None:
        await self._values.set(STATE, asdict(state) | {"noted_at": time()})
