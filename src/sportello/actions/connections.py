"""Tells whether a piece of a project's code uses an object that is tied to one thread."""

import asyncio
import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

_ITEMS_SAMPLED = 20
"""Of a list or dictionary, which can be a whole data set."""


def reaches_connection(code: object, deps: object, is_own: Callable[[str], bool]) -> bool:
    """Follows names and attributes from `code`, through the modules for which `is_own` holds."""
    seen: dict[int, object] = {}
    pending = [code]
    while pending:
        value = pending.pop()
        if id(value) in seen or isinstance(value, str | int | float | None):
            continue
        seen[id(value)] = value
        kind: Any = type(value)
        if _is_connection(kind):
            return True
        pending.extend(_referred_to(value, deps, is_own))
    return False


@cache
def _is_connection(kind: type) -> bool:
    """A database connection, session or cursor, or a client or lock of one event loop."""
    marks = ("rollback", "fetchone", "__aenter__", "aclose", "get_io_loop")
    is_loop_bound = issubclass(kind, asyncio.Queue | asyncio.Event | asyncio.AbstractEventLoop)
    # SQLAlchemy's pools for an SQLite database in memory.
    is_single = kind.__name__ in ("SingletonThreadPool", "StaticPool")
    return is_loop_bound or is_single or any(hasattr(kind, mark) for mark in marks)


def _referred_to(value: Any, deps: object, is_own: Callable[[str], bool]) -> Iterable[object]:
    match value:
        case FunctionType():
            return _used_by(value, deps, is_own)
        case MethodType():
            return value.__self__, value.__func__
        case staticmethod() | classmethod():
            return (value.__func__,)
        case property():
            return (value.fget,)
        case partial():
            return value.func, value.args, value.keywords
        case dict():
            return list(islice(value.values(), _ITEMS_SAMPLED))
        case list() | tuple():
            return value[:_ITEMS_SAMPLED]
        case type():
            return (*vars(value).values(), *value.__bases__) if is_own(value.__module__) else ()
    if hasattr(type(value), "cache_info"):
        return gc.get_referents(value)  # A cached function, and what it has returned.
    if hasattr(type(value), "raw_connection"):
        return (getattr(value, "pool", None),)
    if isinstance(value, SimpleNamespace) or is_own(type(value).__module__):
        return type(value), *getattr(value, "__dict__", {}).values()
    return ()


def _used_by(function: FunctionType, deps: object, is_own: Callable[[str], bool]) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # A variable that has no value yet.
            yield cell.cell_contents
    if not is_own(function.__globals__.get("__name__", "")):
        return
    yield function.__defaults__
    names = _names(function.__code__)
    if "deps" in names:
        yield deps
    scopes, seen = [function.__globals__], set()
    for scope in scopes:
        for value in map(scope.get, names):
            if not isinstance(value, ModuleType):
                yield value
            elif is_own(value.__name__) and value not in seen:
                seen.add(value)
                scopes.append(vars(value))


@cache
def _names(code: CodeType) -> frozenset[str]:
    nested = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(code.co_names).union(*nested)
