"""Reads a built-in operation's input from slots, whose names differ from project to project."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any

from sportello.core.action import Context
from sportello.core.events import SlotSet, UserUttered
from sportello.core.jsontext import JsonObject


def pick(values: Mapping[str, Any], names: Iterable[str]) -> Any:
    """The value of the first of `names` that has one, ignoring case."""
    folded = {name.casefold(): value for name, value in values.items() if value not in (None, "")}
    return next((folded[name] for name in names if name in folded), None)


def just_given(context: Context) -> JsonObject:
    """The latest message's entities and the slots set since; older slots may be stale."""
    events = reversed(context.tracker.events)
    since = list(takewhile(lambda each: not isinstance(each, UserUttered), events))
    slots = {each.name: each.value for each in reversed(since) if isinstance(each, SlotSet)}
    return {each["entity"]: each.get("value") for each in context.entities} | slots
