"""One turn as the dialogue engine works on it: logging events and running actions."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from sportello.core import events as ev
from sportello.core.action import ActionRejected, Context
from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_LISTEN, RESPONSE_PREFIX
from sportello.core.phrases import Phrase
from sportello.core.tracker import Tracker
from sportello.core.turn import Turn
from sportello.dialogue import phrases
from sportello.dialogue.ensemble import Ensemble
from sportello.dialogue.policies.base import Choice
from sportello.dialogue.responses import render, retrieved_response
from sportello.dialogue.settings import RepairSettings

BuiltIn = Callable[["Scene", Tracker], Awaitable[list[ev.Event]]]


class ActionFailedError(Exception):
    """A custom action failed. The turn's record already says why."""


class Outside(Protocol):
    """What the engine needs from the rest of the assistant."""

    async def run_action(self, name: str, tracker: Tracker) -> Context:
        """Runs a custom action. Raises `ActionRejected` or `ActionFailedError`."""

    @property
    def has_documents(self) -> bool: ...

    def can_answer(self, tracker: Tracker) -> bool:
        """Whether the documents hold an answer to the latest message."""


@dataclass
class Scene:
    tracker: Tracker
    turn: Turn
    ensemble: Ensemble
    built_ins: Mapping[str, BuiltIn]
    outside: Outside
    language: str
    repair: RepairSettings

    @property
    def domain(self) -> Domain:
        return self.ensemble.domain

    def slots(self, tracker: Tracker | None = None) -> dict[str, Any]:
        return self.domain.slot_values((tracker or self.tracker).state.slots)

    def log(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            self.tracker.add(event)
            self.turn.events.append(event)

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
            return self.respond(name, tracker)
        context = await self.outside.run_action(name, tracker)
        return [*self._render(context.messages, tracker), *context.events]

    def respond(self, name: str, tracker: Tracker, /, **values: Any) -> list[ev.Event]:
        return self._render([{**values, "response": name}], tracker)

    def respond_if_defined(self, name: str, tracker: Tracker) -> list[ev.Event]:
        return self.respond(name, tracker) if name in self.domain.responses else []

    def say(self, phrase: Phrase, buttons: Any = None, /, **values: Any) -> list[ev.Event]:
        message = phrase.message(self.domain, self.language, buttons, **values)
        return self._render([message], self.tracker)

    def label(self, phrase: Phrase) -> str:
        """A phrase as a button's title."""
        replies = (each.text for each in self.say(phrase) if isinstance(each, ev.BotUttered))
        return next(replies, None) or phrase.text(self.language)

    def yes_no_buttons(self, yes: str | None = None, no: str | None = None) -> list[JsonObject]:
        return [
            {"title": self.label(phrases.YES), "payload": f"/{yes or self.repair.yes_intent}"},
            {"title": self.label(phrases.NO), "payload": f"/{no or self.repair.no_intent}"},
        ]

    def _render(self, messages: Iterable[JsonObject], tracker: Tracker) -> list[ev.Event]:
        slots, channel = self.slots(tracker), self.turn.channel
        if self.domain.decisions:  # Their operations set slots that nothing declares.
            slots = {**tracker.state.slots, **slots}
        return [event for each in messages for event in render(each, self.domain, slots, channel)]


def supposing(tracker: Tracker, events: Iterable[ev.Event]) -> Tracker:
    """The tracker as it would be after `events`, which stay out of the conversation."""
    if not (events := list(events)):
        return tracker
    trial = tracker.fork()
    trial.extend(events)
    return trial
