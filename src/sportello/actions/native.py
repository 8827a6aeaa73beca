"""The decorators that make a project's functions its actions, validators and dependencies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from sportello.core.names import ACTION_VALIDATE_SLOT_MAPPINGS

Function = TypeVar("Function", bound=Callable[..., Any])

_MARKS = "__sportello__"


@dataclass(frozen=True)
class ActionMark:
    name: str
    is_tool: bool


@dataclass(frozen=True)
class ValidatorMark:
    action: str
    slot: str


@dataclass(frozen=True)
class DependenciesMark: ...


Mark = ActionMark | ValidatorMark | DependenciesMark


class Invalid(Exception):  # noqa: N818 - an answer, not a fault
    """Raised by a validator: the slot is emptied, and the person is told why."""

    def __init__(self, text: str | None = None, *, response: str | None = None, **values: Any):
        super().__init__(text or response)
        self.text, self.response, self.values = text, response, values


@overload
def action(function: Function, /) -> Function: ...
@overload
def action(name: str | None = None, *, tool: bool = False) -> Callable[[Function], Function]: ...
def action(name: Any = None, *, tool: bool = False) -> Any:
    """Makes `def name(ctx: Context)` a custom action. Further parameters are filled from slots.

    With `tool=True` a language model may call it too: the docstring tells the model what it is
    for, and the model fills the further parameters.
    """
    if callable(name):
        return _marked(name, ActionMark(name.__name__, is_tool=False))
    return lambda function: _marked(function, ActionMark(name or function.__name__, tool))


def validator(slot: str, *, form: str | None = None) -> Callable[[Function], Function]:
    """Makes `def check(ctx: Context, value)` vet each new value of a slot.

    It raises `Invalid` to refuse the value, and may return a tidier one.
    With `form` it runs while that form does; without, whenever a message fills the slot.
    """
    if not isinstance(slot, str):
        raise TypeError('name the slot, as in @validator("amount", form="transfer_form")')
    name = f"validate_{form}" if form else ACTION_VALIDATE_SLOT_MAPPINGS
    return lambda function: _marked(function, ValidatorMark(name, slot))


def dependencies(function: Function) -> Function:
    """Runs once at start; what it returns or yields is every action's `ctx.deps`.

    Code after a `yield` runs when the assistant stops.
    """
    return _marked(function, DependenciesMark())


def marks(function: object) -> tuple[Mark, ...]:
    found: tuple[Mark, ...] = getattr(function, _MARKS, ())
    return found


def _marked(function: Function, mark: Mark) -> Function:
    setattr(function, _MARKS, (*marks(function), mark))
    return function
