"""Keeps a page that is being made from slowing the conversations in the same process.

Python runs one thread at a time, and a turn changes threads dozens of times. Each time it could
wait 5 ms behind a page, so the page's thread stands back while the other threads are at work.
"""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

WORK_SECONDS = 0.0005
PAUSE_SECONDS = 0.004
PATIENCE_SECONDS = 0.15
"""So that a page still opens promptly on a server that is never idle."""

_A_MOMENT = 0.00001
_AT_WORK_SECONDS = 0.0002


class Courtesy:
    """Make it in the thread that does the work, and call `give_way` as often as possible."""

    def __init__(self) -> None:
        self._patience = PATIENCE_SECONDS
        self._next_offer = 0.0
        self._others = _others_seconds()

    def give_way(self) -> None:
        start = time.perf_counter()
        if start < self._next_offer or self._patience <= 0:
            return
        time.sleep(_A_MOMENT)
        while self._others_worked() and time.perf_counter() - start < self._patience:
            time.sleep(PAUSE_SECONDS)
        end = time.perf_counter()
        self._patience -= end - start
        self._next_offer = end + WORK_SECONDS

    def _others_worked(self) -> bool:
        before, self._others = self._others, _others_seconds()
        return self._others - before > _AT_WORK_SECONDS


def giving_way(items: Iterable[Item]) -> Iterator[Item]:
    courtesy = Courtesy()
    for item in items:
        courtesy.give_way()
        yield item


def _others_seconds() -> float:
    """The processor time that this process has spent in its other threads."""
    return time.process_time() - time.thread_time()
