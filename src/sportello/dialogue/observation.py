"""What policies see of a state: the part that the domain lets influence the dialogue."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from sportello.core.domain import Domain
from sportello.core.events import UserUttered
from sportello.core.names import ACTION_LISTEN
from sportello.core.slots import Slot
from sportello.core.state import State
from sportello.core.tracker import Applied

UNSET = "<unset>"
"""In a rule, the slot or the loop that must not be set."""

SlotFeatures = tuple[tuple[str, str], ...]


class Observation(NamedTuple):
    action: str | None = None
    intent: str | None = None
    entities: tuple[str, ...] = ()
    slots: SlotFeatures = ()
    loop: str | None = None

    @property
    def cue(self) -> str:
        """What has just happened: a message, or an action."""
        return f"user {self.intent}" if self.action == ACTION_LISTEN else f"bot {self.action}"

    @classmethod
    def from_json(cls, data: list[Any]) -> "Observation":
        action, intent, entities, slots, loop = data
        return cls(action, intent, tuple(entities), tuple(map(tuple, slots)), loop)


class Observer:
    """Turns states into situations."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        # Memos outlive a replaced model, so their key must not keep it in memory.
        self._memo_key = object()
        self._slots = sorted(
            (slot for slot in domain.slots.values() if slot.influence_conversation),
            key=lambda slot: slot.name,
        )

    def situation(self, state: State, *, initial_values: bool = True) -> Observation:
        message = state.message
        return Observation(
            state.action,
            message.intent if message else None,
            self._entities(message) if message and message.entities else (),
            self._slot_features(state.slots, initial_values),
            state.loop_name,
        )

    def before(self, entry: Applied) -> Observation:
        """The situation before an event, worked out once."""
        if self._memo_key not in entry.memo:
            entry.memo[self._memo_key] = self.situation(entry.before)
        return cast(Observation, entry.memo[self._memo_key])

    def _slot_features(self, values: Mapping[str, Any], initial_values: bool) -> SlotFeatures:
        features = []
        for slot in self._slots:
            value = values.get(slot.name, slot.initial_value if initial_values else None)
            if value is not None and (feature := slot_feature(slot, value)) is not None:
                features.append((slot.name, feature))
        return tuple(features)

    def _entities(self, message: UserUttered) -> tuple[str, ...]:
        intent = self._domain.intents.get(message.intent or "")
        labels = set()
        for found in message.entities:
            entity = self._domain.entities.get(found["entity"])
            if entity is None or (intent and entity.name in intent.ignore_entities):
                continue
            chosen = intent.use_entities if intent else None
            if not entity.influence_conversation or (
                chosen is not None and entity.name not in chosen
            ):
                continue
            labels.add(entity.name)
            for key, declared in (("role", entity.roles), ("group", entity.groups)):
                if found.get(key) in declared:
                    labels.add(f"{entity.name}#{found[key]}")
        return tuple(sorted(labels))


def slot_feature(slot: Slot, value: Any) -> str | None:
    """The value as far as the slot's type tells values apart; `None` counts as not set."""
    if slot.type == "any":
        return None
    if value == UNSET:
        return UNSET
    match slot.type:
        case "bool":
            return _truth(value)
        case "categorical":
            text = str(value).lower()
            return text if any(text == known.lower() for known in slot.values) else "<other>"
        case "float":
            try:
                return str(float(max(slot.min_value, min(slot.max_value, float(value)))))
            except (TypeError, ValueError, OverflowError):
                return None
        case "list" if value == []:
            return None
    return "set"


def _truth(value: Any) -> str | None:
    if isinstance(value, str):
        text = value.strip().lower()
        if not text.isdecimal():
            return text if text in {"true", "false"} else None
        value = float(text)
    return str(value == 1).lower() if isinstance(value, int | float) else None
