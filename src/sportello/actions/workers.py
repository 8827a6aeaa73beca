"""The threads on which a project's own code runs, so that it cannot stall the assistant."""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any, TypeVar

from sportello.core.codes import ACTION_FAILED

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

_OWN_THREADS = 4
"""Threads that each action can have, however many the others hold."""
_STUCK_SECONDS = 1
"""A call that goes on for this long after it was given up is blocking its thread."""


async def settle(result: Any) -> Any:
    """The result of a function that may or may not be `async`."""
    return await result if isawaitable(result) else result


@dataclass(eq=False)
class _Call:
    name: str
    given_up_at: float = float("inf")


class Worker:
    """A thread with an event loop of its own, since `async def` code can block as well.

    It is a daemon, so that an action that hangs cannot keep the process from ending.
    """

    def __init__(self, prepare: Callable[[], None] = lambda: None) -> None:
        self.calls: list[_Call] = []
        self.prepared: Future[None] = Future()
        self._loop = asyncio.new_event_loop()
        self._is_stopped = False
        threading.Thread(target=self._serve, args=(prepare,), name="action", daemon=True).start()

    @property
    def names(self) -> set[str]:
        return {call.name for call in self.calls.copy()}

    @property
    def stuck_in(self) -> str | None:
        long_ago = time.monotonic() - _STUCK_SECONDS
        return next((call.name for call in self.calls.copy() if call.given_up_at < long_ago), None)

    async def run(self, name: str, job: Callable[[], Awaitable[Result]]) -> Result:
        call = _Call(name)
        self.calls.append(call)
        outcome = asyncio.run_coroutine_threadsafe(job(), self._loop)  # type: ignore[arg-type,var-annotated]
        try:
            result: Result = await asyncio.wrap_future(outcome)
            return result
        except asyncio.CancelledError:
            caller = asyncio.current_task()
            if caller and caller.cancelling():
                raise
            raise ACTION_FAILED.error(f'"{name}" raised CancelledError.') from None
        finally:
            if outcome.cancelled():
                # The job may still be blocking; the thread is free once it gets to this.
                call.given_up_at = time.monotonic()
                self._loop.call_soon_threadsafe(self.calls.remove, call)
            else:
                self.calls.remove(call)

    def stop(self) -> None:
        self._is_stopped = True
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _serve(self, prepare: Callable[[], None]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            asyncio.set_event_loop(self._loop)
            try:
                prepare()
                self.prepared.set_result(None)
            except Exception as error:
                self.prepared.set_exception(error)
            while True:
                try:
                    self._loop.run_forever()
                except (KeyboardInterrupt, SystemExit) as error:
                    logger.error("A task that an action started raised %r.", error)
                if self._is_stopped:
                    return


class Workers:
    """Gives each call a thread to itself, except calls that share a connection.

    Those all run on the home thread, which imported the project and so opened the connection.
    That is what a rasa-sdk server, with its single thread, lets code rely on.

    Past the limit, calls share threads, but only with calls of the same action: one that hangs
    holds up no other.
    """

    def __init__(self, limit: int, prepare: Callable[[], None]) -> None:
        self.home = Worker(prepare)
        self.is_home_reserved = False
        self._limit = limit
        self._spares: list[Worker] = []
        self.home.prepared.result()

    def choose(self, name: str, shares_connection: Callable[[], bool]) -> Worker:
        if self._limit == 1 or not (self.home.calls or self.is_home_reserved):
            worker = self.home
        # Asked each time, because a connection may be opened on first use.
        elif shares_connection():
            self.is_home_reserved, worker = True, self.home
        else:
            worker = self._spare_for(name)
        if culprit := worker.stuck_in:
            raise ACTION_FAILED.error(
                f'"{name}" has no thread to run on: a call of "{culprit}" that timed out is '
                "still blocking it.",
                fix=f'Put a time-out on whatever "{culprit}" waits for.',
            )
        return worker

    def stop(self) -> None:
        for worker in (self.home, *self._spares):
            worker.stop()

    def _spare_for(self, name: str) -> Worker:
        if idle := next((each for each in self._spares if not each.calls), None):
            return idle
        own = [each for each in self._spares if name in each.names]
        if len(self._spares) + 1 < self._limit or len(own) < min(_OWN_THREADS, self._limit - 1):
            self._spares.append(Worker())
            return self._spares[-1]
        return min(own, key=lambda each: (bool(each.stuck_in), len(each.calls)))
