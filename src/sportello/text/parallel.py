"""Spreads work over the cores."""

import os
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_THREADS = 8


def in_parallel(work: Callable[[Item], Result], items: Collection[Item]) -> list[Result]:
    """Only for work in NumPy or ONNX Runtime, which let go of the interpreter's lock."""
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
        return list(pool.map(work, items))
