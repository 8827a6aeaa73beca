"""The tracker and the domain in the JSON that Rasa's clients and action servers read."""

from typing import Any

from sportello.core.domain import Domain, Intent
from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record
from sportello.core.slots import Slot
from sportello.core.tracker import Tracker

RASA_VERSION = "3.6.21"
"""The version of Rasa whose protocols these are."""


def tracker_json(tracker: Tracker, domain: Domain) -> JsonObject:
    """Everything but `events`, which callers choose and can splice in already encoded."""
    state, loop = tracker.state, tracker.state.loop
    return {
        "sender_id": tracker.conversation_id,
        "slots": domain.slot_values(state.slots),
        "latest_message": _message_json(tracker.latest_message),
        "latest_event_time": tracker.latest_event_time,
        "followup_action": state.followup,
        "paused": state.paused,
        "latest_input_channel": tracker.last_heard.input_channel if tracker.last_heard else None,
        "active_loop": {
            "name": loop.name,
            "is_interrupted": loop.is_interrupted,
            "rejected": loop.rejected,
            "trigger_message": _message_json(loop.trigger),
        }
        if loop
        else {},
        "latest_action": {"action_name": state.action} if state.action else {},
        "latest_action_name": state.action,
    }


def domain_json(domain: Domain) -> JsonObject:
    return {
        "version": "3.1",
        "intents": [_intent_json(intent) for intent in domain.intents.values()],
        "entities": [
            {name: details} if (details := _given(entity)) else name
            for name, entity in domain.entities.items()
        ],
        "slots": {name: _slot_json(slot) for name, slot in domain.slots.items()},
        "forms": {
            name: {"required_slots": list(form.required_slots)} | _given(form, "is_custom_action")
            for name, form in domain.forms.items()
        },
        "responses": {
            name: [variation.as_written() for variation in variations]
            for name, variations in domain.responses.items()
        },
        "actions": list(domain.actions),
        "session_config": domain.session_config.model_dump(),
    }


def _message_json(message: UserUttered | None) -> JsonObject:
    message = message or UserUttered()
    known = {"text": message.text, "message_id": message.message_id, "metadata": message.metadata}
    return {"intent": {}, "entities": [], **known, **message.parse_data}


def _given(record: Record, *left_out: str) -> JsonObject:
    hidden = {"name", "place", *left_out}
    return record.model_dump(mode="json", exclude_defaults=True, exclude=hidden)


def _intent_json(intent: Intent) -> Any:
    details = _given(intent)
    return {intent.name: details} if details else intent.name


def _slot_json(slot: Slot) -> JsonObject:
    return _given(slot, "mappings") | {
        "type": slot.type,
        "influence_conversation": slot.influence_conversation,
        "mappings": [_given(mapping) for mapping in slot.mappings],
    }
