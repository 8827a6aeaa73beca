"""What `Assistant.handle()` can be asked to do with a conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sportello.core.commands import Command
from sportello.core.events import Event
from sportello.core.identity import Identity
from sportello.core.jsontext import JsonObject


@dataclass(frozen=True, kw_only=True)
class Request:
    channel: str | None = None
    """By default the channel that the person last wrote on, else `rest`."""
    push: bool = False
    """Queue the replies for delivery on the channel, since no caller will pass them on."""
    message_id: str | None = None
    """The sender's id for this request. A repeat runs nothing and returns the first turn."""


@dataclass(frozen=True)
class Message(Request):
    """Something that the person wrote."""

    text: str
    metadata: JsonObject = field(default_factory=dict)
    parse_data: JsonObject | None = None
    """A ready-made understanding of the text, used in place of the model's."""
    log_only: bool = False
    """Record the message and fill slots, but run no action."""
    identity: Identity | None = field(default=None, kw_only=True)
    """Who wrote it. Give one only after checking the proof: it is trusted as it is."""
    commands: Sequence[Command] = field(default=(), kw_only=True)
    """For tests: what the text means, in place of what the readers would make of it."""


@dataclass(frozen=True)
class TriggerIntent(Request):
    """Act as if the person had expressed an intent."""

    intent: str
    entities: JsonObject | list[JsonObject] | None = None


@dataclass(frozen=True)
class RunAction(Request):
    """Run one action, whatever the policies would choose."""

    action: str
    policy: str | None = None
    confidence: float | None = None
    go_on: bool = False
    """Then let the policies finish the turn."""


@dataclass(frozen=True)
class AppendEvents(Request):
    events: list[Event]
    replace: bool = False
    """Put the events in place of the whole conversation."""


@dataclass(frozen=True)
class FireReminder(Request):
    """Fire the conversation's earliest reminder. If none is due, the turn is empty."""
