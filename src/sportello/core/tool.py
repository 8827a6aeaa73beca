"""An action that its owner allows a language model to call."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from sportello.core.action import Context
from sportello.core.jsontext import JsonObject


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: JsonObject
    """A JSON Schema of the arguments."""
    call: Callable[[Context, JsonObject], Awaitable[str]]
    """Returns what the model is told. The arguments come from the model, so it validates them."""
