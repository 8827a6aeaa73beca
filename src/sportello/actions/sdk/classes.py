"""Finds and runs rasa-sdk action classes. rasa-sdk is only touched once a project imports it."""

import inspect
import sys
from collections.abc import Collection, Iterator
from types import ModuleType
from typing import Any

from sportello.actions.workers import settle
from sportello.core.action import ActionRejected
from sportello.core.jsontext import JsonObject, dumps, loads


def action_classes() -> list[type]:
    """Every action class in the process, each before its subclasses."""
    interfaces = sys.modules.get("rasa_sdk.interfaces")
    return list(dict.fromkeys(_descendants(interfaces.Action))) if interfaces else []


def classes_of(modules: list[ModuleType], earlier: Collection[type]) -> list[type]:
    """The classes that `modules` name, or that importing them created."""
    named = {each for module in modules for each in vars(module).values() if inspect.isclass(each)}
    return [
        kind
        for kind in action_classes()
        if (kind in named or kind not in earlier)
        and kind.__module__ in sys.modules
        and not kind.__module__.startswith(("rasa_sdk.", "sportello."))
        and not inspect.isabstract(kind)
    ]


def instantiate(kind: type) -> tuple[str, Any] | None:
    """The action's name and instance, or `None` for a class that only serves as a base."""
    try:
        instance = kind()
        name = instance.name()
    except (NotImplementedError, TypeError) as error:
        if kind.__subclasses__() or isinstance(error, NotImplementedError):
            return None
        raise
    if not isinstance(name, str):
        raise TypeError("its name() must return a string")
    return name, instance


async def run(instance: Any, request: bytes) -> JsonObject:
    """Goes through JSON both ways, so the action has copies, exactly as on a server."""
    from rasa_sdk import ActionExecutionRejection, Tracker
    from rasa_sdk.executor import ActionExecutor, CollectingDispatcher

    call, dispatcher = loads(request), CollectingDispatcher()
    domain = call.get("domain") or {}
    domain.setdefault("templates", domain.get("responses", {}))
    try:
        events = await settle(instance.run(dispatcher, Tracker.from_dict(call["tracker"]), domain))
    except ActionExecutionRejection:
        raise ActionRejected from None
    if dispatcher.is_streaming_active:
        await dispatcher.stream_end()
    events = ActionExecutor.validate_events(events or [], call["next_action"])
    reply: JsonObject = loads(dumps({"events": events, "responses": dispatcher.messages}))
    return reply


def _descendants(kind: Any) -> Iterator[type]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
