"""The events that a step of a story or rule stands for."""

from typing import Any

from sportello.core import events as ev
from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.dialogue.observation import UNSET
from sportello.project.stories import ActionStep, EventStep, LoopStep, SlotStep, UserStep

PlainStep = UserStep | ActionStep | SlotStep | LoopStep | EventStep

_ANY_VALUE: dict[str, Any] = {"text": "filled", "list": ["filled"]}


def step_events(step: PlainStep, domain: Domain, *, in_rule: bool = False) -> list[ev.Event]:
    """In a rule, "null" is a demand that something be unset, so it is kept as `UNSET`."""
    nothing = UNSET if in_rule else None
    match step:
        case UserStep():
            return [_message(step), *_slots_from_entities(step.entities, domain)]
        case ActionStep():
            return [ev.ActionExecuted(step.name)]
        case LoopStep():
            return [ev.ActiveLoop(step.name or nothing)]
        case SlotStep():
            filled = {
                name: _ANY_VALUE.get(domain.slots[name].type)
                for name in step.filled
                if name in domain.slots
            }
            values = (filled | step.values).items()
            return [ev.SlotSet(name, nothing if value is None else value) for name, value in values]
        case EventStep():
            return [ev.event_from_json(step.event)]


def _message(step: UserStep) -> ev.UserUttered:
    intent: JsonObject = {"name": step.intent, "confidence": 1.0}
    if step.intent and "/" in step.intent:
        intent |= {"name": step.intent.split("/")[0], "full_retrieval_intent_name": step.intent}
    return ev.UserUttered(step.text, {"intent": intent, "entities": list(step.entities)})


def _slots_from_entities(entities: tuple[JsonObject, ...], domain: Domain) -> list[ev.Event]:
    """A story need not spell out the slots that its entities fill outside forms."""
    events: list[ev.Event] = []
    for slot in domain.slots.values() if entities else ():
        values = [
            value
            for mapping in slot.mappings
            if mapping.type == "from_entity"
            and not (mapping.conditions and mapping.conditions[0].active_loop)
            for value in mapping.values_in(entities)
        ]
        if values:
            events.append(ev.SlotSet(slot.name, values if slot.type == "list" else values[-1]))
    return events
