"""What the engine remembers between turns, such as the stack of tasks.

A note is a slot that no domain declares. So it is folded from events like all other state,
survives restarts and rewinds, and stays out of users' slots.
"""

from dataclasses import dataclass
from typing import Any

from sportello.core.events import Event, SlotSet
from sportello.core.tracker import Tracker

_PREFIX = "sportello."


@dataclass(frozen=True, slots=True)
class Note:
    name: str

    def read(self, tracker: Tracker) -> Any:
        return tracker.state.slots.get(_PREFIX + self.name)

    def write(self, value: Any) -> SlotSet:
        return SlotSet(_PREFIX + self.name, value)

    def erase(self, tracker: Tracker) -> list[Event]:
        return [self.write(None)] if self.read(tracker) else []


def is_note(slot: str) -> bool:
    return slot.startswith(_PREFIX)


STACK = Note("stack")
"""See `dialogue.stack`."""
READ_BACK = Note("read_back")
"""The values that the active form last asked the person to confirm."""
SUBMITTED = Note("submitted")
"""The values with which forms have finished, by slot."""
WITH_OPERATOR = Note("with_operator")
"""True from a hand-over until the conversation is given back."""

FIRST_STACK = {name: Note(name) for name in ("tasks", "skipped", "offer", "options", "misses")}
"""Release 1.0 wrote these, and `Stack.load` still reads them."""
