"""A knowledge rule: fill its slots, wait for a missing one, answer by case, set slots."""

from datetime import datetime
from typing import Any

from sportello.core import events as ev
from sportello.core.decision import Decision, DecisionSlot
from sportello.core.jsontext import JsonObject
from sportello.core.names import REQUESTED_SLOT
from sportello.core.reasons import Reason
from sportello.core.tracker import Tracker
from sportello.dialogue import phrases
from sportello.dialogue.scene import ActionFailedError, Scene, supposing
from sportello.dialogue.stack import Frame
from sportello.dialogue.tasks.base import LoopTask, frame_for_policies
from sportello.dialogue.templates import fill
from sportello.dialogue.values import CheckFailedError, as_number, as_truth
from sportello.dialogue.wording import mentioned


async def run_decision(decision: Decision, scene: Scene, tracker: Tracker) -> list[ev.Event]:
    """The rule as the action that its intent leads to. It stays on the stack only if it waits."""
    message = tracker.latest_message or ev.UserUttered()
    task = RuleTask(scene, frame_for_policies(scene, "rule", decision.name))
    found = {each.name: _entity_value(each, message) for each in decision.slots}
    values = {name: each for name, each in found.items() if each is not None} | task.frame.given
    task.frame.given = {}
    return await task.decide(task.converted(values))


class RuleTask(LoopTask, kind="rule"):
    @property
    def decision(self) -> Decision:
        return self.scene.domain.decisions[self.frame.task]

    @property
    def own_slots(self) -> list[str]:
        """None: what one rule has learned serves the others."""
        return []

    def settled(self) -> list[str]:
        return [name for name, value in self.values().items() if value is not None]

    async def take(self, values: JsonObject) -> None:
        decision, scene, slot = self.decision, self.scene, self.decision.deciding_slot
        if slot and (value := values.get(slot.name)) is not None:
            readings = (value, *reversed(mentioned(decision.cases, str(value))))
            known = (each for each in readings if _case(decision, slot, each, scene.language))
            if (chosen := next(known, None)) is None:
                trial = supposing(scene.tracker, [ev.SlotSet(slot.name, value)])
                self.log_run(await _say(scene, decision.fallback or decision.wait, trial))
                self.frame.is_waiting = True
                return
            values = values | {slot.name: chosen}
        scene.log(self.converted(values))

    def converted(self, values: JsonObject) -> list[ev.Event]:
        events: list[ev.Event] = []
        for slot in (each for each in self.decision.slots if each.name in values):
            value = _converted(values[slot.name], slot, self.scene.language)
            if value is not None or values[slot.name] is None:
                place = self.decision.place
                self.scene.turn.note(
                    "slot", slot.name, place, value=value, mapping=Reason("by_message")
                )
                events.append(ev.SlotSet(slot.name, value))
        return events

    async def advance(self) -> None:
        frame, is_first = self.frame, self.frame.status == "new"
        given, frame.given = frame.given, {}
        with self.scene.turn.step("action", frame.task):
            self.log_run(await self.decide(self.converted(given)), is_first=is_first)
        if not frame.is_waiting:
            self.scene.stack.frames.append(Frame("policies"))

    async def decide(self, events: list[ev.Event]) -> list[ev.Event]:
        decision, scene, frame = self.decision, self.scene, self.frame
        trial = supposing(scene.tracker, events)
        slots = scene.slots(trial)
        if missing := [s.name for s in decision.slots if s.required and slots.get(s.name) is None]:
            events += [ev.ActiveLoop(decision.name)] if frame.status == "new" else []
            events.append(ev.SlotSet(REQUESTED_SLOT, missing[0]))
            events += await _say(scene, decision.wait or decision.fallback, trial)
            frame.status = "open"
            self.has_asked(missing[0], events)
            return events

        scene.stack.remove(frame)
        events += self.leaving()
        response = _response(decision, slots, scene.language)
        events += await _say(scene, response, supposing(scene.tracker, events))
        slots, settings = scene.slots(supposing(scene.tracker, events)), decision.set_slots.items()
        return events + [ev.SlotSet(n, _setting(each, slots, trial)) for n, each in settings]

    def note(self, status: str) -> None:
        """A question is no task in the monitor's figures."""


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
    try:
        return as_truth(value)
    except CheckFailedError:
        return None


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
