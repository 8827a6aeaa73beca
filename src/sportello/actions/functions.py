"""Adapts a project's decorated functions to the action interface."""

import inspect
from collections.abc import Callable
from itertools import takewhile
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from sportello.actions.native import Invalid
from sportello.actions.workers import settle
from sportello.core.action import Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.events import SlotSet
from sportello.core.jsontext import JsonObject


class TypedFunction:
    """A function of a context and of further parameters, which are checked against their types."""

    def __init__(self, function: Callable[..., Any], *, is_tool: bool) -> None:
        parameters = list(inspect.signature(function).parameters.values())
        if not parameters:
            raise TypeError("its first parameter must be the Context")
        self.function = function
        self.description = inspect.getdoc(function) or ""
        self._is_tool = is_tool
        self._model = _arguments_model(function, parameters[1:]) if parameters[1:] else None

    @property
    def schema(self) -> JsonObject:
        if self._model is None:
            return {"type": "object", "properties": {}, "additionalProperties": False}
        return self._model.model_json_schema()

    def check(self, arguments: JsonObject) -> JsonObject:
        return dict(self._model.model_validate(arguments)) if self._model else {}

    async def run(self, context: Context) -> None:
        """Runs it for a rule or story: slots are its arguments, and a text it returns is said."""
        wanted = self._model.model_fields if self._model else ()
        slots = {name: context.slots.get(name) for name in wanted}
        try:
            arguments = self.check({name: v for name, v in slots.items() if v is not None})
        except ValidationError as error:
            message = f'The slots do not fit "{context.action_name}": {list_faults(error)}.'
            raise ACTION_FAILED.error(message) from None
        result = await settle(self.function(context, **arguments))
        if isinstance(result, str):
            context.say(result)
        elif result and not self._is_tool:
            message = f'"{context.action_name}" returned a {type(result).__name__}.'
            fix = "Use ctx.say, ctx.set_slot and ctx.emit, and return nothing."
            raise ACTION_FAILED.error(message, fix=fix)


class SlotValidators:
    """The `@validator` functions of one form, as the action that validates it."""

    def __init__(self) -> None:
        self.by_slot: dict[str, list[Callable[..., Any]]] = {}

    def add(self, slot: str, function: Callable[..., Any]) -> None:
        inspect.signature(function).bind("ctx", "value")
        self.by_slot.setdefault(slot, []).append(function)

    async def run(self, context: Context) -> None:
        for slot, value in _candidates(context).items():
            if slot in self.by_slot and value is not None:
                context.set_slot(slot, await self._vetted(context, slot, value))

    async def _vetted(self, context: Context, slot: str, value: Any) -> Any:
        try:
            for function in self.by_slot[slot]:
                tidied = await settle(function(context, value))
                value = value if tidied is None else tidied
        except Invalid as refusal:
            if refusal.response:
                context.respond(refusal.response, **refusal.values)
            elif refusal.text:
                context.say(refusal.text, **refusal.values)
            return None
        return value


def list_faults(error: ValidationError) -> str:
    faults = error.errors()
    return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in faults)


def _candidates(context: Context) -> JsonObject:
    """The values to validate, which are those set by the events that end the tracker."""
    last = takewhile(lambda each: isinstance(each, SlotSet), reversed(context.tracker.events))
    return {each.name: each.value for each in reversed(list(last)) if isinstance(each, SlotSet)}


def _arguments_model(
    function: Callable[..., Any], parameters: list[inspect.Parameter]
) -> type[BaseModel]:
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        each.name: (hints.get(each.name, Any), ... if each.default is each.empty else each.default)
        for each in parameters
    }
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    return create_model(function.__name__, __config__=config, **fields)
