"""Runs a `Decision`: fill its slots, wait for a missing one, answer by case, set slots."""

from datetime import datetime
from typing import Any

from sportello.core import events as ev
from sportello.core.decision import Decision, DecisionSlot
from sportello.core.names import REQUESTED_SLOT
from sportello.core.tracker import Tracker
from sportello.dialogue import phrases
from sportello.dialogue.forms.checks import as_number
from sportello.dialogue.repair.examples import CANCEL
from sportello.dialogue.scene import ActionFailedError, Scene, supposing
from sportello.dialogue.templates import fill
from sportello.dialogue.wording import mentioned

CANCEL_COMMANDS = frozenset({"#exit", "#annulla", "#cancel", "#abort"})

_TRUTH = dict.fromkeys(("true", "1", "yes", "y", "sì", "si", "vero", "是", "对", "好"), True)
_TRUTH |= dict.fromkeys(("false", "0", "no", "n", "falso", "否", "不", "不是"), False)


async def run_decision(decision: Decision, scene: Scene, tracker: Tracker) -> list[ev.Event]:
    message = tracker.latest_message or ev.UserUttered()
    text = (message.text or "").strip()
    is_waiting = tracker.state.loop_name == decision.name
    awaited = tracker.state.slots.get(REQUESTED_SLOT) if is_waiting else None
    ending: list[ev.Event] = [ev.SlotSet(REQUESTED_SLOT, None), ev.ActiveLoop(None)]
    gives_up = message.intent == CANCEL and message.confidence >= scene.repair.confident
    if is_waiting and (gives_up or text.lower() in CANCEL_COMMANDS):
        return [*ending, *scene.say(phrases.CANCELLED)]

    events: list[ev.Event] = []
    for slot in decision.slots:
        value, how = _entity_value(slot, message), f"entity {slot.entity}"
        if slot.name == awaited and _decides(decision, slot):
            readings = (value, *reversed(mentioned(decision.cases, text)), text)
            known = (each for each in readings if _case(decision, slot, each, scene.language))
            if (chosen := next(known, None)) is None:
                trial = supposing(tracker, [ev.SlotSet(slot.name, value or text)])
                return events + await _say(scene, decision.fallback or decision.wait, trial)
            value = chosen
        elif slot.name == awaited and value is None:
            value, how = text or None, "the whole message"
        if (value := _converted(value, slot, scene.language)) is not None:
            scene.turn.note("slot", slot.name, decision.place, value=value, mapping=how)
            events.append(ev.SlotSet(slot.name, value))

    trial = supposing(tracker, events)
    slots = scene.slots(trial)
    if missing := [s.name for s in decision.slots if s.required and slots.get(s.name) is None]:
        events += [] if is_waiting else [ev.ActiveLoop(decision.name)]
        events.append(ev.SlotSet(REQUESTED_SLOT, missing[0]))
        return events + await _say(scene, decision.wait or decision.fallback, trial)

    events += ending if is_waiting else []
    response = _response(decision, slots, scene.language)
    events += await _say(scene, response, supposing(tracker, events))
    slots = scene.slots(supposing(tracker, events))
    settings = decision.set_slots.items()
    return events + [ev.SlotSet(name, _setting(value, slots, tracker)) for name, value in settings]


def _decides(decision: Decision, slot: DecisionSlot) -> bool:
    """The cases are about the first required slot, or else the first slot."""
    return bool(decision.cases) and slot is min(decision.slots, key=lambda each: not each.required)


def _case(decision: Decision, slot: DecisionSlot, value: Any, language: str) -> str | None:
    """Compared in the slot's type, so that "sì" is the case `true` and "2,5" the case `2.5`."""
    if (value := _converted(value, slot, language)) is None:
        return None
    for key, name in decision.cases.items():
        # A key is written in a YAML file, where a number has a point in any language.
        if str(_converted(key, slot, "en")).casefold() == str(value).strip().casefold():
            return name
    return None


def _response(decision: Decision, slots: dict[str, Any], language: str) -> str | None:
    filled = [each for each in decision.slots if slots.get(each.name) is not None]
    if decision.cases and filled:
        cases = (_case(decision, each, slots[each.name], language) for each in filled)
        return next(filter(None, cases), None) or decision.fallback or decision.default
    return decision.default or decision.fallback


def _entity_value(slot: DecisionSlot, message: ev.UserUttered) -> Any:
    wanted = slot.entity.upper()
    return next((e.get("value") for e in message.entities if e["entity"].upper() == wanted), None)


def _converted(value: Any, slot: DecisionSlot, language: str) -> Any:
    if value is None or slot.type == "string":
        return value
    if slot.type == "number":
        return as_number(value, language)
    return _TRUTH.get(str(value).strip(" .!。！").casefold())


def _setting(value: Any, slots: dict[str, Any], tracker: Tracker) -> Any:
    if value == "$timestamp":
        return datetime.now().astimezone().isoformat(timespec="seconds")
    if value == "$session_id":
        return tracker.conversation_id
    if isinstance(value, str) and value[:1] + value[-1:] == "{}" and value[1:-1] in slots:
        return slots[value[1:-1]]
    return fill(value, slots)


async def _say(scene: Scene, name: str | None, tracker: Tracker) -> list[ev.Event]:
    if name is None:
        return scene.say(phrases.NOT_UNDERSTOOD)
    try:
        is_known = name in scene.domain.action_names
        return await scene.perform(name, tracker) if is_known else scene.say(phrases.APOLOGY)
    except ActionFailedError:
        return scene.say(phrases.APOLOGY)
