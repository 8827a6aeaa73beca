"""Everything that can happen in a conversation, with Rasa's names and JSON.

Events are immutable. A field's name is its JSON key, so one pair of functions converts them all.
"""

import time
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import cache, cached_property
from typing import Any, ClassVar
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from sportello.core.codes import BAD_EVENT
from sportello.core.errors import did_you_mean
from sportello.core.jsontext import JsonObject, dumps

_TYPES: dict[str, type["Event"]] = {}


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: ClassVar[str]

    timestamp: float = field(default_factory=time.time, compare=False, repr=False)
    metadata: JsonObject = field(default_factory=dict, repr=False)

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind = kind
        _TYPES[kind] = cls

    def to_json(self) -> JsonObject:
        data = {"event": self.kind} | {name: getattr(self, name) for name in _keys(self.kind)}
        if not self.metadata and not isinstance(self, UserUttered | BotUttered):
            del data["metadata"]
        return data

    @cached_property
    def encoded(self) -> bytes:
        """The JSON text, made once: the store and every remote action call reuse it."""
        return dumps(self.to_json())


@dataclass(frozen=True)
class UserUttered(Event, kind="user"):
    text: str | None = None
    parse_data: JsonObject = field(default_factory=dict)
    input_channel: str | None = None
    message_id: str | None = None

    def __post_init__(self) -> None:
        intent, entities = self.parse_data.get("intent") or {}, self.entities
        if not isinstance(intent, dict) or not isinstance(intent.get("name") or "", str):
            raise ValueError('parse_data.intent must be an object with a "name"')
        if not isinstance(entities, list) or not all(map(_is_entity, entities)):
            raise ValueError('parse_data.entities must be a list of objects with an "entity"')

    @property
    def intent(self) -> str | None:
        name: str | None = (self.parse_data.get("intent") or {}).get("name")
        return name

    @property
    def confidence(self) -> float:
        value = (self.parse_data.get("intent") or {}).get("confidence")
        return value if isinstance(value, int | float) else 1.0

    @property
    def entities(self) -> list[JsonObject]:
        return self.parse_data.get("entities") or []

    @property
    def is_external(self) -> bool:
        """True for a reminder or a triggered intent, which no person typed."""
        return bool(self.metadata.get("is_external"))


@dataclass(frozen=True)
class BotUttered(Event, kind="bot"):
    """A reply. `data` may hold buttons, quick_replies, elements, image, attachment and custom."""

    text: str | None = None
    data: JsonObject = field(default_factory=dict)

    @property
    def buttons(self) -> list[JsonObject]:
        """An action can send anything as a button; only objects count."""
        given = self.data.get("buttons") or self.data.get("quick_replies")
        return [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []

    @property
    def response(self) -> str | None:
        """The name of the response that this was rendered from."""
        return self.metadata.get("utter_action")

    @property
    def is_verbatim(self) -> bool:
        """An operator or an editor typed it, so it is not Markdown."""
        return "operator" in self.metadata or self.metadata.get("verbatim") is True


@dataclass(frozen=True)
class AgentUttered(Event, kind="agent"):
    """Said by a person on the assistant's side."""

    text: str | None = None
    data: Any = None


@dataclass(frozen=True)
class ActionExecuted(Event, kind="action"):
    name: str
    policy: str | None = None
    confidence: float | None = None
    action_text: str | None = None
    hide_rule_turn: bool = False


@dataclass(frozen=True)
class ActionExecutionRejected(Event, kind="action_execution_rejected"):
    name: str
    policy: str | None = None
    confidence: float | None = None


@dataclass(frozen=True)
class SlotSet(Event, kind="slot"):
    name: str
    value: Any = None


@dataclass(frozen=True)
class ActiveLoop(Event, kind="active_loop"):
    name: str | None = None


@dataclass(frozen=True)
class LoopInterrupted(Event, kind="loop_interrupted"):
    is_interrupted: bool = False


@dataclass(frozen=True)
class FollowupAction(Event, kind="followup"):
    name: str


@dataclass(frozen=True)
class EntitiesAdded(Event, kind="entities"):
    entities: list[JsonObject] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not all(map(_is_entity, self.entities)):
            raise ValueError('each entity must be an object with an "entity"')


@dataclass(frozen=True)
class UserFeaturization(Event, kind="user_featurization"):
    use_text_for_featurization: bool = False


@dataclass(frozen=True)
class ReminderScheduled(Event, kind="reminder"):
    """Triggers `intent` at `date_time`. Actions written for Rasa 1.x name an `action` instead."""

    intent: str | None = None
    date_time: str = ""
    entities: Any = None
    name: str = field(default_factory=lambda: uuid4().hex)
    kill_on_user_msg: bool = True
    action: str | None = None

    def __post_init__(self) -> None:
        if not (self.intent or self.action):
            raise ValueError("a reminder needs an intent")
        try:
            _ = self.due_at
        except (ValueError, OverflowError, OSError):
            raise ValueError("date_time must be an ISO 8601 date and time") from None

    @cached_property
    def due_at(self) -> float:
        return datetime.fromisoformat(self.date_time).timestamp()

    def to_json(self) -> JsonObject:
        data = super().to_json()
        if self.action is None:
            del data["action"]
        return data


@dataclass(frozen=True)
class ReminderCancelled(Event, kind="cancel_reminder"):
    """Cancels the reminders that match every field given; with none given, all of them."""

    name: str | None = None
    intent: str | None = None
    entities: Any = None

    def cancels(self, reminder: ReminderScheduled) -> bool:
        return all(
            not getattr(self, key) or getattr(self, key) == getattr(reminder, key)
            for key in ("name", "intent", "entities")
        )


@dataclass(frozen=True)
class Identified(Event, kind="identity"):
    """Who is signed in, and the slots that this fixes. Only the engine's own takes effect."""

    subject: str | None = None
    claims: JsonObject = field(default_factory=dict)
    slots: JsonObject = field(default_factory=dict)


@dataclass(frozen=True)
class StoryExported(Event, kind="export"):
    path: str | None = None


class SessionStarted(Event, kind="session_started"): ...


class Restarted(Event, kind="restart"): ...


class AllSlotsReset(Event, kind="reset_slots"): ...


class ConversationPaused(Event, kind="pause"): ...


class ConversationResumed(Event, kind="resume"): ...


class UserUtteranceReverted(Event, kind="rewind"): ...


class ActionReverted(Event, kind="undo"): ...


def event_from_json(data: Any) -> Event:
    """Reads an event as Rasa 1.x to 3.x and their SDKs write it."""
    if not isinstance(data, dict) or not isinstance(data.get("event"), str):
        raise BAD_EVENT.error('An event must be an object with an "event" field.')
    data = _modernised(data)
    kind = data["event"]
    if kind not in _TYPES:
        raise BAD_EVENT.error(f'Unknown event type "{kind}".', fix=did_you_mean(kind, _TYPES))
    given = {key: value for key, value in data.items() if value is not None}
    try:
        return _adapter(kind).validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, (kind, *fault["loc"])))
        raise BAD_EVENT.error(f"Event {where}: {fault['msg']}.") from None


def _modernised(data: JsonObject) -> JsonObject:
    if data["event"] == "form":
        return data | {"event": "active_loop"}
    if data["event"] == "form_validation":
        return data | {"event": "loop_interrupted", "is_interrupted": not data.get("validate")}
    if data["event"] == "action" and not data.get("name") and data.get("action_text"):
        return data | {"name": data["action_text"]}
    if data["event"] == "user" and isinstance(data.get("parse_data"), dict):
        return data | {"parse_data": {"text": data.get("text")} | data["parse_data"]}
    return data


def _is_entity(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("entity"), str)


@cache
def _keys(kind: str) -> tuple[str, ...]:
    return tuple(each.name for each in fields(_TYPES[kind]))


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(_TYPES[kind])
