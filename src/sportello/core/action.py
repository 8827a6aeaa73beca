"""The one interface of custom actions: typed functions, rasa-sdk classes, servers, operations."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sportello.core.domain import Domain
from sportello.core.events import Event, SlotSet
from sportello.core.identity import Identity
from sportello.core.jsontext import JsonObject
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn


class ActionRejected(Exception):  # noqa: N818 - a signal, not a fault
    """Raised by an action that declines the message, so that the policies choose another."""


@dataclass
class Context:
    """What an action can read, and where it leaves what it says and sets."""

    action_name: str
    tracker: Tracker
    domain: Domain
    turn: Turn
    language: str = "en"
    deps: Any = None
    """Whatever the project's `@dependencies` function returned."""
    idempotency_key: str = ""
    """The same when this run is repeated after a crash or a redelivery, and at no other time."""

    messages: list[JsonObject] = field(default_factory=list)
    """In the shape of an action server's `responses`."""
    events: list[Event] = field(default_factory=list)

    @property
    def conversation_id(self) -> str:
        return self.tracker.conversation_id

    @property
    def identity(self) -> Identity | None:
        """Who is signed in. Unlike `metadata` and the conversation's id, it cannot be made up."""
        return self.tracker.identity

    @cached_property
    def slots(self) -> Mapping[str, Any]:
        """The values when the action began."""
        return self.domain.slot_values(self.tracker.state.slots)

    @property
    def text(self) -> str:
        message = self.tracker.latest_message
        return (message and message.text) or ""

    @property
    def intent(self) -> str | None:
        return self.tracker.latest_message.intent if self.tracker.latest_message else None

    @property
    def entities(self) -> list[JsonObject]:
        return self.tracker.latest_message.entities if self.tracker.latest_message else []

    @property
    def metadata(self) -> JsonObject:
        return self.tracker.latest_message.metadata if self.tracker.latest_message else {}

    def say(self, text: str | None = None, **parts: Any) -> None:
        """Sends text as it is, with any of `buttons`, `image`, `attachment` and `custom`."""
        self.messages.append({"text": text, **parts})

    def respond(self, response: str, /, **values: Any) -> None:
        """Sends a response of the domain; `values` fill its placeholders before slots do."""
        self.messages.append({"response": response, **values})

    def set_slot(self, name: str, value: Any) -> None:
        self.events.append(SlotSet(name, value))

    def emit(self, *events: Event) -> None:
        self.events.extend(events)


Action = Callable[[Context], Awaitable[None]]
"""Fails by raising; `ACTION_FAILED.error(...)` gives the owner the clearest message."""
