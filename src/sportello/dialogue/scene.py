"""One turn as the dialogue engine works on it: logging events and running actions."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from sportello.core import events as ev
from sportello.core.action import ActionRejected, Context
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_LISTEN, LANGUAGE_SLOT, RESPONSE_PREFIX
from sportello.core.phrases import Phrase
from sportello.core.reasons import Reason, recorded
from sportello.core.situation import Reader
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from sportello.dialogue import phrases
from sportello.dialogue.policies.base import Choice
from sportello.dialogue.repertoire import Repertoire
from sportello.dialogue.responses import render, retrieved_response
from sportello.dialogue.stack import Stack
from sportello.dialogue.values import OWN_TYPES, CheckFailedError, Values
from sportello.dialogue.wording import spoken
from sportello.languages import closest

if TYPE_CHECKING:
    from sportello.dialogue.readers.language_model import LanguageModelReader

_REWINDS = (ev.Restarted, ev.SessionStarted, ev.UserUtteranceReverted, ev.ActionReverted)
_SAID_BY_PATTERNS = ("task", "words", "options", "corrections")

Work = tuple[str, str, int]
"""A run of a task, one of its actions, and which time that is done."""

BuiltIn = Callable[["Scene", Tracker], Awaitable[list[ev.Event]]]


class ActionFailedError(Exception):
    """A custom action failed. The turn's record already says why."""


class Outside(Protocol):
    """What the engine needs from the rest of the assistant."""

    language: str
    """The scene keeps it in step with the conversation's."""

    async def run_action(self, name: str, tracker: Tracker, work: Work | None = None) -> Context:
        """Runs a custom action. Raises `ActionRejected` or `ActionFailedError`."""

    def new_id(self) -> str:
        """Unique, and yet the same when a turn that was not stored is done again."""

    def find_values(
        self, text: str, *dimensions: str, today: date | None = None
    ) -> list[JsonObject]:
        """What the grammar finds, as entities."""

    @property
    def has_documents(self) -> bool: ...

    async def can_answer(self, tracker: Tracker) -> bool:
        """Whether the documents hold an answer to the latest message."""

    async def answers_for_sure(self, text: str, tracker: Tracker, requests: Sequence[str]) -> bool:
        """Whether they clearly answer it. `requests` ask for the task that it was taken for."""

    def is_documents_button(self, text: str, tracker: Tracker) -> bool: ...


class Readers(NamedTuple):
    """Those that come between a button's payload and the word lists."""

    given: Reader | None = None
    learned: Reader | None = None
    llm: "LanguageModelReader | None" = None


@dataclass
class Scene:
    tracker: Tracker
    turn: Turn
    repertoire: Repertoire
    built_ins: Mapping[str, BuiltIn]
    outside: Outside
    languages: Sequence[str]
    """The main one first."""
    readers: Readers

    def __post_init__(self) -> None:
        self.ensemble, self.repair = self.repertoire.ensemble, self.repertoire.repair
        self.speak(self._named(self.tracker.state.slots.get(LANGUAGE_SLOT)) or self.languages[0])
        self.work: Work | None = None
        """Set while a task's own actions run, so that a second try has the first's key."""
        self.stack = self._stored_stack()

    @property
    def is_last_straw(self) -> bool:
        """This message was not understood, and neither were enough before it to offer a person."""
        wanted = self.repair.enabled and self.repair.offer_person and self.turn.fell_back
        return wanted and self.stack.misses + 1 >= self.repair.misses

    @property
    def running_flows(self) -> set[str | None]:
        frame = self.stack.current
        return {name for name, _ in frame.path} if frame else set()

    def speak(self, language: str) -> None:
        """From here on, values are read, and sentences and titles said, in this language."""
        self.language = self.outside.language = language
        self.repertoire = self.repertoire.in_language(language)
        self.domain = self.repertoire.domain
        self.values = Values(language, self.outside.find_values)

    def slots(self, tracker: Tracker | None = None) -> dict[str, Any]:
        slots = self.domain.slot_values((tracker or self.tracker).state.slots)
        return slots | {LANGUAGE_SLOT: self.language} if len(self.languages) > 1 else slots

    def log(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            self.tracker.add(event)
            self.turn.events.append(event)
            if isinstance(event, ev.SlotSet) and event.name == LANGUAGE_SLOT:
                self.speak(self._named(event.value) or self.language)
            elif isinstance(event, _REWINDS):
                voting = [each for each in self.stack.frames[-1:] if each.kind == "policies"]
                self.stack = self._stored_stack()
                self.stack.frames += voting
                self.stack.offer = None

    def note(self, kind: str, code: str | None = None, /, **values: Any) -> None:
        """Records a repair, and why it was made."""
        self.turn.note("repair", kind, **recorded(Reason(code or kind, **values)))

    def log_action(self, choice: Choice, events: Iterable[ev.Event] = ()) -> None:
        """Logs an action that has run, with the events that it returned."""
        self.log(choice.events)
        executed = ev.ActionExecuted(
            choice.action, choice.policy, choice.confidence, hide_rule_turn=choice.hide_rule_turn
        )
        self.log([executed, *events, *choice.effects])

    async def run(self, choice: Choice) -> list[ev.Event]:
        """Runs and logs an action. As in Rasa, one that fails counts as run, with no events."""
        if choice.action == ACTION_LISTEN and ACTION_LISTEN not in self.domain.actions:
            self.log_action(choice)
            return []
        with self.turn.step("action", choice.action) as step:
            try:
                events = await self.perform(choice.action, supposing(self.tracker, choice.events))
            except ActionFailedError:
                events = []
            except ActionRejected:
                events = [
                    ev.ActionExecutionRejected(choice.action, choice.policy, choice.confidence)
                ]
        if any(isinstance(event, ev.ActionExecutionRejected) for event in events):
            step.detail["rejected"] = True
            self.log(events)
        else:
            self.log_action(choice, events)
        return events

    async def perform(self, name: str, tracker: Tracker) -> list[ev.Event]:
        """The events of an action of any kind, not yet logged."""
        if name in self.built_ins:
            return await self.built_ins[name](self, tracker)
        if name.removeprefix(RESPONSE_PREFIX) in self.domain.retrieval_intents:
            return self.respond(retrieved_response(name, tracker.latest_message) or name, tracker)
        if name in self.domain.responses or name.startswith(RESPONSE_PREFIX):
            return self._respond_in_flow(name, tracker)
        context = await self.outside.run_action(name, tracker, self.work)
        return [*self._render(context.messages, tracker), *context.events]

    def respond(self, name: str, tracker: Tracker, /, **values: Any) -> list[ev.Event]:
        return self._render([{**values, "response": name}], tracker)

    def respond_if_defined(self, name: str, tracker: Tracker) -> list[ev.Event]:
        return self.respond(name, tracker) if name in self.domain.responses else []

    def say(
        self, phrase: Phrase, buttons: Any = None, tracker: Tracker | None = None, /, **values: Any
    ) -> list[ev.Event]:
        message = phrase.message(self.domain, self.language, buttons, **values)
        return self._render([message], tracker or self.tracker)

    def refuse(self, name: str, failure: CheckFailedError, tracker: Tracker) -> list[ev.Event]:
        """Says why a value is not taken: in the project's words for the slot, if it has any."""
        slot = self.domain.slots[name]
        self.turn.note("slot", name, slot.place, value=None, mapping=Reason("failed_check"))
        own = (slot.check and slot.check.response) or f"utter_invalid_{name}"
        calms = f"utter_{slot.type}{'ean' * (slot.type == 'bool')}_slot_rejection"
        if slot.check or slot.type in OWN_TYPES or not self.repertoire.as_in_calm:
            said = self.respond_if_defined(own, tracker)
            return said or self.say(failure.phrase, **failure.values)
        text = failure.phrase.text(self.language, **failure.values)
        by_default = self._render([{"text": text, "utter_action": calms}], tracker)
        return self.respond_if_defined(calms, tracker) or by_default

    def label(self, phrase: Phrase) -> str:
        """A phrase as a button's title."""
        replies = (each.text for each in self.say(phrase) if isinstance(each, ev.BotUttered))
        return next(replies, None) or phrase.text(self.language)

    def yes_no_buttons(self, yes: str | None = None, no: str | None = None) -> list[JsonObject]:
        return [
            {"title": self.label(phrases.YES), "payload": f"/{yes or self.repair.yes_intent}"},
            {"title": self.label(phrases.NO), "payload": f"/{no or self.repair.no_intent}"},
        ]

    def spoken(self, slot: str, value: Any) -> str:
        return spoken(value, self.domain.slots.get(slot), self.language)

    def _respond_in_flow(self, name: str, tracker: Tracker) -> list[ev.Event]:
        """In a flow, a response that the project lacks may be one of the engine's own."""
        frame = self.stack.top
        if frame is None or frame.kind != "flow":
            return self.respond(name, tracker)
        values = {key: frame.context[key] for key in _SAID_BY_PATTERNS if key in frame.context}
        if name in self.domain.responses or not (phrase := phrases.built_in(name)):
            return self.respond(name, tracker, **values)
        text = phrase.text(self.language, **dict.fromkeys(_SAID_BY_PATTERNS, "") | values)
        return self._render([{"text": text, "utter_action": name}], tracker)

    def _named(self, language: object) -> str | None:
        return closest(language, self.languages) if len(self.languages) > 1 else None

    def _stored_stack(self) -> Stack:
        return Stack.load(self.tracker, self.domain) if self.repertoire.has_stack else Stack()

    def _render(self, messages: Iterable[JsonObject], tracker: Tracker) -> list[ev.Event]:
        slots, channel = self.slots(tracker), self.turn.channel
        if self.domain.decisions:  # Their operations set slots that nothing declares.
            slots = {**tracker.state.slots, **slots}
        said = {
            name: self.spoken(name, slots[name])
            for name in self.repertoire.spoken_slots
            if slots[name] is not None
        }
        if (frame := self.stack.top) and frame.kind == "flow":
            messages = (
                {"context": frame.context} | e if e.get("response") else e for e in messages
            )
        return [e for each in messages for e in render(each, self.domain, slots, channel, said)]


def supposing(tracker: Tracker, events: Iterable[ev.Event]) -> Tracker:
    """The tracker as it would be after `events`, which stay out of the conversation."""
    if not (events := list(events)):
        return tracker
    trial = tracker.fork()
    trial.extend(events)
    return trial
