"""One run of a form: take the answers in, then ask the next question or finish."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from sportello.core import events as ev
from sportello.core.action import ActionRejected
from sportello.core.domain import Form
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_LISTEN, REQUESTED_SLOT
from sportello.core.phrases import Phrase
from sportello.core.situation import CONFIRMATION
from sportello.core.tracker import Tracker
from sportello.core.turn import ToolCall
from sportello.dialogue import phrases
from sportello.dialogue.notes import READ_BACK, SUBMITTED
from sportello.dialogue.readers.words.stance import is_clear_yes, says_no
from sportello.dialogue.scene import ActionFailedError, Scene, supposing
from sportello.dialogue.slot_filling import extract_slots, overriding
from sportello.dialogue.values import OWN_TYPES, CheckFailedError, checked
from sportello.dialogue.wording import readable, shown, slot_title
from sportello.languages import wording

Events = list[ev.Event]


@dataclass
class FormRun:
    """Alone it is Rasa's form. On the stack, `FormTask` drives its parts."""

    form: Form
    scene: Scene
    tracker: Tracker
    skipped: Sequence[str] = ()
    order: Sequence[str] = ()
    """Its slots together with those that only its validator has required, if there are any."""
    is_accepted: bool = False
    """A reader has heard a clear yes to the read-back."""
    status: str | None = field(default=None, init=False)
    """What it did last: `asked`, `finished` or `abandoned`."""
    _is_sorry: bool = field(default=False, init=False)

    @property
    def is_active(self) -> bool:
        return self.tracker.state.loop_name == self.form.name

    @property
    def requested(self) -> str | None:
        return self.tracker.state.slots.get(REQUESTED_SLOT) if self.is_active else None

    async def run(self) -> Events:
        events = [] if self.is_active else await self.activate({})
        if all(isinstance(event, ev.ActiveLoop) for event in events) and not _ends_form(events):
            if self._is_refused():
                title = self.form.title or readable(self.form.name)
                return [*self.abandon(), *self.scene.say(phrases.CANCELLED, task=title), _listen()]
            events += await self.take_answers()
        return await self.go_on(events)

    async def take_answers(self) -> Events:
        """Validates what the latest message set. Raises `ActionRejected` if that is nothing."""
        if not self._has_message():
            return await self.validate({})
        answers = self._answers() or self._unmapped_answer()
        events = await self.validate(answers)
        if self.requested and not (answers or is_reaction(events) or self._is_accepted()):
            raise ActionRejected
        return events

    async def validate(self, values: JsonObject, tracker: Tracker | None = None) -> Events:
        """Runs the slots' own checks, then the project's validator on what passed them."""
        tracker = tracker or self.tracker
        events, passed = self._run_checks(self._in_words(values), tracker)
        validator = f"validate_{self.form.name}"
        if validator not in self.scene.domain.actions:
            return events
        # rasa-sdk validates the slot events at the very end of the tracker.
        proposed = [ev.SlotSet(name, value) for name, value in passed.items()]
        # It would ask again for a slot that is `None`.
        slots = self.scene.slots(tracker)
        blanks = [ev.SlotSet(name, "") for name in self.skipped if slots.get(name) is None]
        trial = self._as_if_running(supposing(tracker, [*events, *blanks]), proposed)
        try:
            return events + await self.scene.perform(validator, trial)
        except ActionRejected:
            if not self.scene.repertoire.has_stack:
                raise
            unchecked = [ev.SlotSet(name, None) for name in passed]
            return [*events, *unchecked, ev.ActionExecutionRejected(self.form.name)]
        except ActionFailedError:
            unchecked = [ev.SlotSet(name, None) for name in self._answers() | passed]
            return [*events, *unchecked, *self._apologise()]

    async def go_on(self, events: Events) -> Events:
        """`events`, followed by the next question or by the end of the form."""
        if any(isinstance(event, ev.ActionExecutionRejected) for event in events):
            return events
        self.scene.turn.tools.append(ToolCall(self.form.name))
        trial = self._as_if_running(self.tracker, events)
        if _ends_form(events):
            if not self.form.confirm:
                # Rasa clears `requested_slot` once more, except on activation.
                again = [ev.SlotSet(REQUESTED_SLOT, None)] if self.is_active else []
                return [*events, *again, *self._finish(trial)]
            if trial.state.loop is None:
                return [*events, *self.abandon(), _listen()]
        elif chosen := next(filter(None, _requests(events)), None):
            return events + await self._ask(chosen, trial)
        elif slot := self.next_slot(trial):
            return [*events, ev.SlotSet(REQUESTED_SLOT, slot), *await self._ask(slot, trial)]

        values = self.values(trial)
        if self.form.confirm and not (self._is_accepted() and READ_BACK.read(trial) == values):
            self._note("asked", CONFIRMATION)
            return events + self._read_back(values, trial)
        return [*events, ev.SlotSet(REQUESTED_SLOT, None), *self._finish(trial)]

    def abandon(self) -> Events:
        self._note("abandoned", self.requested)
        slots, declared = self.scene.slots(self.tracker), self.scene.domain.slots
        cleared = [
            ev.SlotSet(name, declared[name].initial_value)
            for name in self.form.required_slots
            if name in declared and slots[name] != declared[name].initial_value
        ]
        ending = [ev.ActiveLoop(None), ev.SlotSet(REQUESTED_SLOT, None)]
        return [*ending, *cleared, *READ_BACK.erase(self.tracker)]

    def slots_in_play(self, tracker: Tracker, order: Sequence[str] = ()) -> list[str]:
        """The required slots whose `ask_if` holds."""
        slots, declared = self.scene.slots(tracker), self.scene.domain.slots
        return [
            name
            for name in order or self.form.required_slots
            if name not in declared
            or all(_is(slots.get(other), value) for other, value in declared[name].ask_if.items())
        ]

    def values(self, tracker: Tracker) -> JsonObject:
        slots, names = self.scene.slots(tracker), self.slots_in_play(tracker, self.order)
        return {name: slots[name] for name in names if slots.get(name) is not None}

    def next_slot(self, tracker: Tracker) -> str | None:
        settled = {*self.values(tracker), *self.skipped}
        return next((name for name in self.slots_in_play(tracker) if name not in settled), None)

    async def activate(self, given: JsonObject, *, reads_message: bool = True) -> Events:
        """`given` is what a reader found for it, which wins over the slots' mappings."""
        self._note("started")
        opening: Events = [ev.ActiveLoop(self.form.name), *self._stale_answers_cleared()]
        trial = supposing(self.tracker, opening)
        extracted = await extract_slots(self.scene, trial) if reads_message else []
        extracted = overriding([ev.SlotSet(*each) for each in given.items()], extracted)
        trial = supposing(trial, extracted)
        slots = self.scene.slots(trial)
        filled = {n: slots[n] for n in self.form.required_slots if slots.get(n) is not None}
        # A message from a custom mapping was already sent when the message arrived.
        slot_events = (event for event in extracted if isinstance(event, ev.SlotSet))
        return opening + overriding(await self.validate(filled, trial), slot_events)

    def _stale_answers_cleared(self) -> Events:
        """What an earlier task submitted is no answer to this one."""
        submitted = SUBMITTED.read(self.tracker) or {}
        slots, fresh = self.scene.slots(self.tracker), self._answers()
        own = dict.fromkeys((*self.form.required_slots, *filter(self._is_mapped_here, submitted)))
        stale = (name for name in own if submitted.get(name, ...) == slots.get(name))
        return [
            *(ev.SlotSet(name, None) for name in stale if name not in fresh),
            *READ_BACK.erase(self.tracker),
        ]

    def _is_mapped_here(self, name: str) -> bool:
        mappings = slot.mappings if (slot := self.scene.domain.slots.get(name)) else ()
        return any(e.active_loop == self.form.name for each in mappings for e in each.conditions)

    def _finish(self, trial: Tracker) -> Events:
        self.status = "finished"
        if not self.scene.repertoire.has_stack:  # There it is finished once it is submitted.
            self._note("finished")
        events = READ_BACK.erase(trial)
        if self.scene.repair.enabled and self.scene.repair.fresh_start:
            submitted = (SUBMITTED.read(trial) or {}) | self.values(trial)
            events.append(SUBMITTED.write(submitted))
        return [*events, ev.ActiveLoop(None)]

    def _in_words(self, values: JsonObject) -> JsonObject:
        """A slot of our own types is read from an entity's words, which say more than its value."""
        declared, message = self.scene.domain.slots, self.tracker.latest_message
        slots = [declared[name] for name in self.form.required_slots if name in declared]
        entities = [e for e in message.entities if "additional_info" in e] if message else []
        values = values | {
            slot.name: entity["text"]
            for slot in slots
            for entity in entities
            if slot.type in {"date", "time", "money"} and values.get(slot.name) == entity["value"]
        }
        twins = self.scene.values.twins(values, slots)
        return values | {twin: values[name] for twin, name in twins.items()}

    def _unmapped_answer(self) -> JsonObject:
        """With no reader, a slot of our own types takes the answer to its question."""
        slot, message = (
            self.scene.domain.slots.get(self.requested or ""),
            self.tracker.latest_message,
        )
        if slot is None or slot.mappings or slot.type not in OWN_TYPES or message is None:
            return {}
        is_typed = not (message.is_external or (message.text or "/").startswith("/"))
        return {slot.name: message.text} if is_typed else {}

    def _run_checks(self, values: JsonObject, tracker: Tracker) -> tuple[Events, JsonObject]:
        events: Events = []
        passed = {}
        for name, value in values.items():
            slot = self.scene.domain.slots.get(name)
            try:
                if slot and value is not None:
                    value = self.scene.values.of_own_type(value, slot)
                    value = checked(value, slot.check, self.scene.language) if slot.check else value
                passed[name] = value
            except CheckFailedError as failure:
                events += self.scene.refuse(name, failure, tracker)
            if name in passed and not (slot and (slot.check or slot.type in OWN_TYPES)):
                continue
            events.append(ev.SlotSet(name, passed.get(name)))
        return events, passed

    async def _ask(self, slot: str, trial: Tracker) -> Events:
        self._note("asked", slot)
        form = self.form.name
        candidates = (f"{kind}_ask_{x}" for x in (f"{form}_{slot}", slot) for kind in _ASK_KINDS)
        question = next((n for n in candidates if n in self.scene.domain.action_names), None)
        try:
            return await self.scene.perform(question, trial) if question else []
        except ActionFailedError:
            return self._apologise()

    def _read_back(self, values: JsonObject, trial: Tracker) -> Events:
        scene, colon = self.scene, wording("label_separator", self.scene.language)
        summary = "\n".join(
            f"- {slot_title(scene.domain, name)}{colon}{scene.spoken(name, each)}"
            for name, each in values.items()
        )
        own = f"utter_confirm_{self.form.name}"
        phrase = Phrase(own if own in scene.domain.responses else "utter_ask_confirm")
        question = scene.say(phrase, scene.yes_no_buttons(), trial, values=summary)
        return [ev.SlotSet(REQUESTED_SLOT, CONFIRMATION), READ_BACK.write(values), *question]

    def _apologise(self) -> Events:
        """Once, though the validator and the question both fail when their server is down."""
        was_sorry, self._is_sorry = self._is_sorry, True
        return [] if was_sorry else self.scene.say(phrases.APOLOGY)

    def _answers(self) -> JsonObject:
        """The form's slots that were set since the latest message."""
        wanted = {*self.form.required_slots, self.requested}
        since = takewhile(
            lambda event: not isinstance(event, ev.UserUttered | ev.Restarted),
            reversed(self.tracker.events),
        )
        slot_events = [event for event in since if isinstance(event, ev.SlotSet)]
        return {event.name: event.value for event in slot_events[::-1] if event.name in wanted}

    def _has_message(self) -> bool:
        state = self.tracker.state
        return not state.loop or (state.action == ACTION_LISTEN and not state.loop.is_interrupted)

    def _answers_read_back(self) -> bool:
        """Without the stack there is no reader, and a yes or a no is told by its words."""
        is_unread = not self.scene.repertoire.has_stack and self._has_message()
        return is_unread and self.requested == CONFIRMATION and not self._answers()

    def _is_accepted(self) -> bool:
        if not self._answers_read_back():
            return self.is_accepted
        values = map(shown, (READ_BACK.read(self.tracker) or {}).values())
        said = [*values, self.form.title or ""]
        return is_clear_yes(self.tracker.latest_message, self.scene.repair, said)

    def _is_refused(self) -> bool:
        message = self.tracker.latest_message
        is_no = message is not None and says_no(message, self.scene.repair)
        return self.form.confirm and self._answers_read_back() and is_no

    def _as_if_running(self, tracker: Tracker, events: list[Any]) -> Tracker:
        """What the form's validator and questions see: the form as the action in progress."""
        is_active = tracker.state.loop_name == self.form.name
        requested = tracker.state.slots.get(REQUESTED_SLOT) if is_active else None
        running = [ev.SlotSet(REQUESTED_SLOT, requested), ev.ActionExecuted(self.form.name)]
        return supposing(tracker, [*running, *events])

    def _note(self, status: str, slot: str | None = None) -> None:
        self.status = status
        self.scene.turn.note("form", self.form.name, self.form.place, status=status, slot=slot)


_ASK_KINDS = ("action", "utter")


def is_reaction(events: Events) -> bool:
    """Whether a validator has made something of the message."""
    return any(
        isinstance(event, ev.ActionExecutionRejected)
        or (isinstance(event, ev.SlotSet) and event.name != REQUESTED_SLOT)
        for event in events
    )


def _requests(events: Events) -> list[Any]:
    return [e.value for e in events if isinstance(e, ev.SlotSet) and e.name == REQUESTED_SLOT]


def _ends_form(events: Events) -> bool:
    """Whether a validator cleared `requested_slot` or the loop."""
    loops = [event.name for event in events if isinstance(event, ev.ActiveLoop)]
    return _requests(events)[-1:] == [None] or loops[-1:] == [None]


def _is(value: Any, wanted: Any) -> bool:
    options = wanted if isinstance(wanted, list) else [wanted]
    return any(str(value).casefold() == str(option).casefold() for option in options)


def _listen() -> ev.Event:
    """Keeps the form's submit rule from running after an ending that is no submission."""
    return ev.FollowupAction(ACTION_LISTEN)
