"""The threads on which a project's own code runs, so that it cannot stall the assistant."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from inspect import isawaitable
from typing import Any, TypeVar

Result = TypeVar("Result")


async def settle(result: Any) -> Any:
    """The result of a function that may or may not be `async`."""
    return await result if isawaitable(result) else result


class Worker:
    """A thread with an event loop of its own, since `async def` code can block as well.

    It is a daemon, so that an action that hangs cannot keep the process from ending.
    """

    def __init__(self, prepare: Callable[[], None] = lambda: None) -> None:
        self.calls: set[object] = set()
        self.prepared: Future[None] = Future()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._serve, args=(prepare,), name="action", daemon=True).start()

    async def run(self, job: Callable[[], Awaitable[Result]]) -> Result:
        self.calls.add(job)
        outcome = asyncio.run_coroutine_threadsafe(job(), self._loop)  # type: ignore[arg-type,var-annotated]
        try:
            result: Result = await asyncio.wrap_future(outcome)
            return result
        finally:
            if outcome.cancelled():
                # The job may still be blocking; the thread is free once it gets to this.
                self._loop.call_soon_threadsafe(self.calls.discard, job)
            else:
                self.calls.discard(job)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _serve(self, prepare: Callable[[], None]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            asyncio.set_event_loop(self._loop)
            try:
                prepare()
                self.prepared.set_result(None)
            except Exception as error:
                self.prepared.set_exception(error)
            self._loop.run_forever()


class Workers:
    """Gives each call a thread to itself, except calls that share a connection.

    Those all run on the home thread, which imported the project and so opened the connection.
    That is what a rasa-sdk server, with its single thread, lets code rely on.
    """

    def __init__(self, limit: int, prepare: Callable[[], None]) -> None:
        self.home = Worker(prepare)
        self.is_home_reserved = False
        self._limit = limit
        self._spares: list[Worker] = []
        self.home.prepared.result()

    def choose(self, shares_connection: Callable[[], bool]) -> Worker:
        if self._limit == 1 or not (self.home.calls or self.is_home_reserved):
            return self.home
        # Asked each time, because a connection may be opened on first use.
        if shares_connection():
            self.is_home_reserved = True
            return self.home
        if all(each.calls for each in self._spares) and len(self._spares) + 1 < self._limit:
            self._spares.append(Worker())
        return min(self._spares, key=lambda each: len(each.calls))

    def stop(self) -> None:
        for worker in (self.home, *self._spares):
            worker.stop()
