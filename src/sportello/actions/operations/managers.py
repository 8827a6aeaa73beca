"""The session and entity managers that an operation is given: views of its conversation."""

from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sportello.core.action import Context
from sportello.core.events import BotUttered, UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT, SESSION_METADATA_SLOT


@dataclass(frozen=True)
class Entity:
    name: str
    label: str
    value: Any = None
    confidence: float = 1.0


class EntityManager:
    """The entities of this session's messages. An entity's name is its value as text."""

    def __init__(self, entities: list[Entity]) -> None:
        self._entities = entities

    def get_entity(self, name: str) -> Entity | None:
        """The latest entity with this name, or else with this label."""
        named = [each for each in self._entities if each.name.casefold() == name.casefold()]
        return next(reversed(named or self.get_entities_by_label(name)), None)

    def get_entities_by_label(self, label: str) -> list[Entity]:
        return [each for each in self._entities if each.label.casefold() == label.casefold()]

    def get_all_entities(self) -> dict[str, Entity]:
        return {each.name: each for each in self._entities}

    def has_entity(self, name: str) -> bool:
        return self.get_entity(name) is not None


@dataclass
class Session:
    session_id: str
    created_at: datetime
    updated_at: datetime
    history: list[JsonObject]
    context: JsonObject
    """The slots. What an operation changes here is kept."""
    metadata: JsonObject
    waiting_for_slot: JsonObject | None

    @property
    def agent_mode(self) -> str:
        return "inputable" if self.waiting_for_slot else "predictable"

    def get_history(self, limit: int | None = None) -> list[JsonObject]:
        return self.history[-limit:] if limit else self.history

    def get_context(self, key: str, default: Any = None) -> Any:
        return self.context.get(key, default)

    def update_context(self, key: str, value: Any) -> None:
        self.context[key] = value


@dataclass(frozen=True)
class SessionManager:
    """Has the session of the person being answered, and nobody else's."""

    session: Session
    entity_manager: EntityManager

    def get_session(self, session_id: str | None = None) -> Session | None:
        return self.session if session_id in (None, self.session.session_id) else None

    def get_active_sessions(self) -> list[str]:
        return [self.session.session_id]


class Conversation:
    """Each value that an operation can ask for by the name of a parameter."""

    def __init__(self, context: Context) -> None:
        self.ctx = context
        self.session_id = context.conversation_id
        self.intent_name = context.intent
        self.slots = deepcopy(filled_slots(context))

    @cached_property
    def entity_manager(self) -> EntityManager:
        messages = (each for each in self.ctx.tracker.events if isinstance(each, UserUttered))
        return EntityManager([_entity(each) for message in messages for each in message.entities])

    @cached_property
    def session_manager(self) -> SessionManager:
        events, now = self.ctx.tracker.events, self.ctx.turn.received_at
        session = Session(
            session_id=self.session_id,
            created_at=datetime.fromtimestamp(events[0].timestamp if events else now),
            updated_at=datetime.fromtimestamp(events[-1].timestamp if events else now),
            history=[_entry(each) for each in events if isinstance(each, UserUttered | BotUttered)],
            context=self.slots,
            metadata=deepcopy(
                (self.ctx.slots.get(SESSION_METADATA_SLOT) or {}) | self.ctx.metadata
            ),
            waiting_for_slot=self._waiting_for_slot(),
        )
        return SessionManager(session, self.entity_manager)

    def changed_slots(self) -> JsonObject:
        before = filled_slots(self.ctx)
        now = dict.fromkeys(before) | self.slots
        return {name: value for name, value in now.items() if before.get(name) != value}

    def _waiting_for_slot(self) -> JsonObject | None:
        decision = self.ctx.domain.decisions.get(self.ctx.tracker.state.loop_name or "")
        slot = self.ctx.slots.get(REQUESTED_SLOT)
        is_waiting = decision and slot and self.slots.get(slot) is None
        return {"intent": decision.intent, "slot": slot} if decision and is_waiting else None


def filled_slots(context: Context) -> JsonObject:
    """The slots that have a value, with those that only an operation knows of."""
    slots = {**context.tracker.state.slots, **context.slots}
    internal = (REQUESTED_SLOT, SESSION_METADATA_SLOT)
    return {name: v for name, v in slots.items() if v is not None and name not in internal}


def _entity(found: JsonObject) -> Entity:
    confidence = found.get("confidence_entity") or 1.0
    return Entity(str(found.get("value")), found["entity"], found.get("value"), confidence)


def _entry(message: UserUttered | BotUttered) -> JsonObject:
    asked = message if isinstance(message, UserUttered) else None
    return {
        "role": "user" if asked else "assistant",
        "content": message.text or "",
        "intent": asked.intent if asked else None,
        "entities": deepcopy(asked.entities) if asked else [],
        "timestamp": datetime.fromtimestamp(message.timestamp).isoformat(),
    }
