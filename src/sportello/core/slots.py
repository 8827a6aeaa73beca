"""Slots: their types, how messages fill them, and what a form accepts for them."""

from collections.abc import Iterable
from typing import Any, Literal

from sportello.core.errors import Place
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record

SlotType = Literal["text", "bool", "categorical", "float", "list", "any"]
MappingType = Literal["from_entity", "from_text", "from_intent", "from_trigger_intent", "custom"]


class MappingCondition(Record):
    active_loop: str | None = None
    requested_slot: str | None = None


class SlotMapping(Record):
    type: MappingType
    entity: str | None = None
    role: str | None = None
    group: str | None = None
    intent: tuple[str, ...] = ()
    not_intent: tuple[str, ...] = ()
    value: Any = None
    action: str | None = None
    conditions: tuple[MappingCondition, ...] = ()
    place: Place | None = None

    def values_in(self, entities: Iterable[JsonObject]) -> list[Any]:
        """The values of the entities with this mapping's very name, role and group."""
        wanted = (self.entity, self.role, self.group)
        return [
            each.get("value")
            for each in entities
            if (each["entity"], each.get("role"), each.get("group")) == wanted
        ]


class SlotCheck(Record):
    """`check:` on a slot: what a form accepts without a validator in Python."""

    choices: tuple[str, ...] = ()
    min: float | None = None
    max: float | None = None
    pattern: str | None = None
    date: Literal["future", "past"] | None = None
    response: str | None = None
    """Said when the check fails; by default `utter_invalid_<slot>`, else a built-in sentence."""


class Slot(Record):
    name: str
    type: SlotType = "any"
    initial_value: Any = None
    influence_conversation: bool = False
    values: tuple[str, ...] = ()
    min_value: float = 0.0
    max_value: float = 1.0
    mappings: tuple[SlotMapping, ...] = ()

    title: str | None = None
    """What the assistant calls the slot when it reads values back."""
    check: SlotCheck | None = None
    ask_if: dict[str, Any] = {}
    """A form asks only while each named slot has the given value, or one of a list of them."""
    optional: bool = False
    """A form asks for the slot, but the person may skip it."""
    place: Place | None = None
