"""A declared action that picks its response from the slots, and waits for any that is missing."""

from typing import Any, Literal

from sportello.core.errors import Place
from sportello.core.record import Record


class DecisionSlot(Record):
    name: str
    entity: str
    type: Literal["string", "number", "boolean"] = "string"
    required: bool = False


class Decision(Record):
    """Each of `wait`, `cases`, `fallback` and `default` names a response or a custom action."""

    name: str
    intent: str | None = None
    slots: tuple[DecisionSlot, ...] = ()
    wait: str | None = None
    cases: dict[str, str] = {}
    fallback: str | None = None
    default: str | None = None
    set_slots: dict[str, Any] = {}
    """A constant, `{OTHER_SLOT}`, `$timestamp` or `$session_id` for each slot."""
    place: Place | None = None

    @property
    def deciding_slot(self) -> DecisionSlot | None:
        """The cases are about the first required slot, or else the first slot."""
        slots = self.slots if self.cases else ()
        return min(slots, key=lambda each: not each.required, default=None)
