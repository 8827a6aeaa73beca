"""Offers actions to a language model."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from sportello.actions.functions import TypedFunction, list_faults
from sportello.actions.settings import ToolSettings
from sportello.actions.workers import settle
from sportello.core.action import Action, ActionRejected, Context
from sportello.core.events import SlotSet
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.tool import Tool

Runner = Callable[[Context, Callable[[Context], Awaitable[Any]]], Awaitable[Any]]


def function_tool(name: str, typed: TypedFunction, run_apart: Runner) -> Tool:
    if not typed.description:
        raise TypeError("a tool needs a docstring, which tells the model what it is for")

    async def call(context: Context, arguments: JsonObject) -> str:
        try:
            checked = typed.check(arguments)
        except ValidationError as error:
            return f"The arguments are wrong: {list_faults(error)}."
        inner = replace(context, action_name=name, messages=[], events=[])
        work = run_apart(inner, lambda own: settle(typed.function(own, **checked)))
        return await _outcome(context, inner, work)

    return Tool(name, typed.description, typed.schema, call)


def action_tool(name: str, action: Action, settings: ToolSettings) -> Tool:
    """A tool from any action, in the process or not. Its arguments reach it as slots."""
    slots = settings.slots

    async def call(context: Context, arguments: JsonObject) -> str:
        is_plain = all(isinstance(each, str | int | float) for each in arguments.values())
        if arguments.keys() != slots.keys() or not is_plain:
            return f"The arguments are wrong: give a text for each of {list(slots)}, and no more."
        filled = [SlotSet(slot, value) for slot, value in arguments.items()]
        tracker = context.tracker.fork()
        tracker.extend([*context.events, *filled])
        inner = replace(context, action_name=name, tracker=tracker, messages=[], events=[*filled])
        return await _outcome(context, inner, action(inner))

    schema = {
        "type": "object",
        "properties": {slot: {"type": "string", "description": slots[slot]} for slot in slots},
        "required": list(slots),
        "additionalProperties": False,
    }
    return Tool(name, settings.description, schema, call)


async def _outcome(context: Context, inner: Context, work: Awaitable[Any]) -> str:
    """The model is told what the action returned, or else what it would have said."""
    try:
        result = await work
    except ActionRejected:
        return "The action declined to run."
    context.emit(*inner.events)
    if result is None:
        return "\n".join(_in_words(message, inner) for message in inner.messages) or "Done."
    context.messages.extend(inner.messages)
    return result if isinstance(result, str) else dumps(result).decode()


def _in_words(message: JsonObject, context: Context) -> str:
    response = message.get("response") or message.get("template") or ""
    if variations := context.domain.responses.get(response):
        variation = next((each for each in variations if not each.condition), variations[0])
        values = {**context.slots, **message}
        text = variation.text_in(context.language)
        return re.sub(r"\{([^{}]+)\}", lambda found: str(values.get(found[1], found[0])), text)
    return str(message.get("text") or dumps({k: v for k, v in message.items() if v}).decode())
