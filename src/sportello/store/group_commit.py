"""SQLite's one writer: work that arrives together shares a transaction and a disk flush."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

import sqlalchemy as sa

Result = TypeVar("Result")


@dataclass(slots=True)
class _Job:
    work: Callable[[sa.Connection], Any]
    durable: bool
    future: asyncio.Future[Any]

    def finish(self, result: Any = None, error: Exception | None = None) -> None:
        with suppress(RuntimeError):  # The loop has closed, so nobody waits.
            self.future.get_loop().call_soon_threadsafe(self._settle, result, error)

    def _settle(self, result: Any, error: Exception | None) -> None:
        if self.future.cancelled():
            return
        if error:
            self.future.set_exception(error)
        else:
            self.future.set_result(result)


class GroupCommit:
    def __init__(self, writing: Callable[[bool], AbstractContextManager[sa.Connection]]) -> None:
        self._writing = writing
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread: Thread | None = None

    def submit(
        self, work: Callable[[sa.Connection], Result], durable: bool
    ) -> asyncio.Future[Result]:
        if self._thread is None:
            self._thread = Thread(target=self._serve, name="sportello-writer", daemon=True)
            self._thread.start()
        job = _Job(work, durable, asyncio.get_running_loop().create_future())
        self._jobs.put(job)
        return job.future

    def close(self) -> None:
        """Finishes the work that was submitted."""
        if self._thread:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None

    def _serve(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            waiting += [self._jobs.get() for _ in range(self._jobs.qsize())]
            if jobs := [job for job in waiting if job and not job.future.cancelled()]:
                self._commit(jobs)
            if None in waiting:
                return

    def _commit(self, jobs: list[_Job]) -> None:
        began = False
        try:
            with self._writing(any(job.durable for job in jobs)) as connection:
                began = True
                results = [job.work(connection) for job in jobs]
        except Exception as error:
            for job in jobs:
                if began and len(jobs) > 1:
                    self._commit([job])  # Alone, so that only the one at fault fails.
                else:
                    job.finish(error=error)
        else:
            for job, result in zip(jobs, results, strict=True):
                job.finish(result)
