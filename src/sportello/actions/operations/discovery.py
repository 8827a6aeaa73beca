"""Finds a project's operations and adapts them to the action interface."""

import inspect
from collections.abc import Callable, Iterator
from copy import copy
from types import ModuleType
from typing import Any

from sportello.actions.modules import ProjectModules
from sportello.actions.native import marks
from sportello.actions.operations.base import Operation
from sportello.actions.operations.files import (
    PREFIX,
    inspect_file,
    name_of_function,
    operation_files,
)
from sportello.actions.operations.managers import Conversation
from sportello.actions.workers import settle
from sportello.core.action import Action, Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.errors import Problem

_PARAMETERS = ("intent_name", "slots", "session_manager", "entity_manager", "session_id", "ctx")


def import_operations(modules: ProjectModules) -> Iterator[ModuleType]:
    for path in operation_files(modules.folder):
        if isinstance(fault := inspect_file(modules.folder, path), Problem):
            modules.failures.append(fault)
        elif module := modules.import_file(path):
            yield module


def operations_in(module: ModuleType) -> Iterator[Any]:
    for member in list(vars(module).values()):
        if inspect.isclass(member):
            is_operation = issubclass(member, Operation) and not member.__subclasses__()
            is_operation |= issubclass(member, Operation) and "name" in vars(member)
        else:
            is_operation = inspect.isfunction(member) and not marks(member)
            is_operation = is_operation and name_of_function(member.__name__) is not None
        if is_operation and member.__module__ == module.__name__:
            yield member


def adapt(code: Any) -> tuple[str, object, Action]:
    """The operation's action name, the function or instance behind it, and the action."""
    if not inspect.isclass(code):
        return f"{PREFIX}{name_of_function(code.__name__)}", code, _as_action(_caller(code))
    accepted = inspect.signature(code).parameters
    instance: Any = code(**{name: None for name in _PARAMETERS[2:4] if name in accepted})
    name = getattr(instance, "name", None)
    name = name() if callable(name) else name
    if not isinstance(name, str):
        raise TypeError("it needs a name")

    async def execute(conversation: Conversation) -> Any:
        # Conversations run at the same time, and each must see only its own managers.
        own = copy(instance)
        own.session_manager = conversation.session_manager
        own.entity_manager = conversation.entity_manager
        before = dict(vars(own))
        try:
            return await settle(own.execute(conversation.intent_name, conversation.slots))
        finally:
            vars(instance).update({k: v for k, v in vars(own).items() if before.get(k) is not v})

    return PREFIX + name.removeprefix(PREFIX), instance, _as_action(execute)


def _caller(function: Callable[..., Any]) -> Callable[[Conversation], Any]:
    parameters = inspect.signature(function).parameters
    takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    wanted = [name for name in _PARAMETERS if name in parameters or takes_all]
    try:
        inspect.signature(function).bind(**dict.fromkeys(wanted))
    except TypeError:
        raise TypeError(f"its parameters must be among {', '.join(_PARAMETERS)}") from None
    return lambda conversation: function(**{name: getattr(conversation, name) for name in wanted})


def _as_action(call: Callable[[Conversation], Any]) -> Action:
    async def run(context: Context) -> None:
        conversation = Conversation(context)
        result = await settle(call(conversation))
        result = {"response": result} if isinstance(result, str | int | float | None) else result
        if not isinstance(result, dict) or not isinstance(result.get("slots") or {}, dict):
            fix = 'Return a text, or {"response": text, "slots": {...}}.'
            raise ACTION_FAILED.error(f'"{context.action_name}" returned {result!r:.60}.', fix=fix)
        if result.get("response") not in (None, ""):
            extra = {"metadata": result["metadata"]} if result.get("metadata") else {}
            context.say(str(result["response"]), **extra)
        for name, value in (conversation.changed_slots() | (result.get("slots") or {})).items():
            context.set_slot(str(name), value)

    return run
