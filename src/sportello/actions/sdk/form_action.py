"""`FormAction`, the base of the forms that projects wrote in Python before Rasa 2.

Subclasses override and call these methods, private ones too, so their names and parameters
are those of rasa-sdk 1.10.
"""

from inspect import signature
from typing import Any

from rasa_sdk import Action, ActionExecutionRejection
from rasa_sdk.events import ActiveLoop, SlotSet

from sportello.actions.workers import settle
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_LISTEN, REQUESTED_SLOT

Events = list[JsonObject]
Intents = str | list[str] | None

_MESSAGE_PARTS = {"text", "image", "buttons", "elements", "attachment", "template", "response"}


class FormAction(Action):  # type: ignore[misc]
    @staticmethod
    def required_slots(tracker: Any) -> list[str]:
        raise NotImplementedError("a form needs a required_slots method")

    def submit(self, dispatcher: Any, tracker: Any, domain: Any) -> Any:
        raise NotImplementedError("a form needs a submit method")

    def slot_mappings(self) -> JsonObject:
        return {}

    def from_entity(
        self,
        entity: str,
        intent: Intents = None,
        not_intent: Intents = None,
        role: str | None = None,
        group: str | None = None,
    ) -> JsonObject:
        return _mapping("from_entity", intent, not_intent, entity=entity, role=role, group=group)

    def from_intent(
        self, value: Any, intent: Intents = None, not_intent: Intents = None
    ) -> JsonObject:
        return _mapping("from_intent", intent, not_intent, value=value)

    def from_trigger_intent(
        self, value: Any, intent: Intents = None, not_intent: Intents = None
    ) -> JsonObject:
        return _mapping("from_trigger_intent", intent, not_intent, value=value)

    def from_text(self, intent: Intents = None, not_intent: Intents = None) -> JsonObject:
        return _mapping("from_text", intent, not_intent)

    def get_mappings_for_slot(self, slot_to_fill: str) -> list[JsonObject]:
        return _listed(self.slot_mappings().get(slot_to_fill, self.from_entity(slot_to_fill)))

    @staticmethod
    def intent_is_desired(mapping: JsonObject, tracker: Any) -> bool:
        intent = (tracker.latest_message.get("intent") or {}).get("name")
        if wanted := mapping.get("intent"):
            return intent in wanted
        return intent not in mapping.get("not_intent", ())

    @staticmethod
    def get_entity_value(
        name: str, tracker: Any, role: str | None = None, group: str | None = None
    ) -> Any:
        wanted = {"entity": name, "role": role, "group": group}
        values = [
            each.get("value")
            for each in tracker.latest_message.get("entities", ())
            if all(value in (None, each.get(key)) for key, value in wanted.items())
        ]
        return values[0] if len(values) == 1 else values or None

    def extract_other_slots(self, dispatcher: Any, tracker: Any, domain: Any) -> JsonObject:
        """Slots that were not asked for take only an entity that is plainly meant for them."""
        is_starting = tracker.active_loop_name != self.name()
        requested = tracker.get_slot(REQUESTED_SLOT)
        awaited = [each.get("entity") for each in self.get_mappings_for_slot(requested)]
        found: JsonObject = {}
        for slot in self.required_slots(tracker):
            mappings = [
                each
                for each in self.get_mappings_for_slot(slot)
                if (each["type"] == "from_trigger_intent" and is_starting)
                or each.get("entity") == slot
                or ((each.get("role") or each.get("group")) and each["entity"] in awaited)
            ]
            if slot != requested:
                found |= self._first_value(slot, mappings, tracker)
        return found

    def extract_requested_slot(self, dispatcher: Any, tracker: Any, *rest: Any) -> JsonObject:
        """`rest` is the domain; since rasa-sdk 2, the slot's name and then the domain."""
        slot = rest[0] if len(rest) == 2 else tracker.get_slot(REQUESTED_SLOT)
        mappings = self.get_mappings_for_slot(slot)
        answers = [each for each in mappings if each["type"] != "from_trigger_intent"]
        return self._first_value(slot, answers, tracker)

    async def validate_slots(
        self, slot_dict: JsonObject, dispatcher: Any, tracker: Any, domain: Any
    ) -> Events:
        values = dict(slot_dict)
        for slot, value in slot_dict.items():
            if check := getattr(self, f"validate_{slot}", None):
                checked = await settle(check(value, dispatcher, tracker, domain))
                values |= checked if isinstance(checked, dict) else {slot: checked}
        return [SlotSet(slot, value) for slot, value in values.items()]

    async def validate(self, dispatcher: Any, tracker: Any, domain: Any) -> Events:
        values = self.extract_other_slots(dispatcher, tracker, domain)
        if requested := tracker.get_slot(REQUESTED_SLOT):
            takes_slot = len(signature(self.extract_requested_slot).parameters) == 4
            rest = (requested, domain) if takes_slot else (domain,)
            values |= self.extract_requested_slot(dispatcher, tracker, *rest)
            if not values:
                raise ActionExecutionRejection(self.name())
        events: Events = await settle(self.validate_slots(values, dispatcher, tracker, domain))
        return events

    def request_next_slot(self, dispatcher: Any, tracker: Any, domain: Any) -> Events | None:
        for slot in self.required_slots(tracker):
            if self._should_request_slot(tracker, slot):
                values = {k: v for k, v in tracker.slots.items() if k not in _MESSAGE_PARTS}
                dispatcher.utter_message(response=f"utter_ask_{slot}", **values)
                return [SlotSet(REQUESTED_SLOT, slot)]
        return None

    def deactivate(self) -> Events:
        return [ActiveLoop(None), SlotSet(REQUESTED_SLOT, None)]

    async def run(self, dispatcher: Any, tracker: Any, domain: Any) -> Events:
        events: Events = await settle(self._activate_if_required(dispatcher, tracker, domain))
        events += await settle(self._validate_if_required(dispatcher, tracker, domain))
        if ActiveLoop(None) in events:
            return events
        filled = tracker.copy()
        filled.slots |= {each["name"]: each["value"] for each in events if each["event"] == "slot"}
        question = await settle(self.request_next_slot(dispatcher, filled, domain))
        if question is not None:
            return [*events, *question]
        events += await settle(self.submit(dispatcher, filled, domain)) or []
        return [*events, *await settle(self.deactivate())]

    async def _activate_if_required(self, dispatcher: Any, tracker: Any, domain: Any) -> Events:
        if tracker.active_loop_name == self.name():
            return []
        known = {
            slot: tracker.get_slot(slot)
            for slot in self.required_slots(tracker)
            if not self._should_request_slot(tracker, slot)
        }
        checked = await settle(self.validate_slots(known, dispatcher, tracker, domain))
        return [ActiveLoop(self.name()), *checked]

    async def _validate_if_required(self, dispatcher: Any, tracker: Any, domain: Any) -> Events:
        if tracker.latest_action_name != ACTION_LISTEN or tracker.active_loop.get("is_interrupted"):
            return []
        return list(await settle(self.validate(dispatcher, tracker, domain)))

    @staticmethod
    def _should_request_slot(tracker: Any, slot_name: str) -> bool:
        return tracker.get_slot(slot_name) is None

    def _first_value(self, slot: str, mappings: list[JsonObject], tracker: Any) -> JsonObject:
        for mapping in mappings:
            if mapping["type"] == "from_entity":
                role, group = mapping.get("role"), mapping.get("group")
                value = self.get_entity_value(mapping["entity"], tracker, role, group)
            elif mapping["type"] == "from_text":
                value = tracker.latest_message.get("text")
            else:
                value = mapping.get("value")
            if value is not None and self.intent_is_desired(mapping, tracker):
                return {slot: value}
        return {}


def _mapping(kind: str, intent: Intents, not_intent: Intents, **details: Any) -> JsonObject:
    return {"type": kind, "intent": _listed(intent), "not_intent": _listed(not_intent), **details}


def _listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]
