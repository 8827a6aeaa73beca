"""A conversation's events as Rasa's API shows them: as a tracker, or as test stories."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from sportello.core import events as ev
from sportello.core import names
from sportello.core.domain import Domain
from sportello.core.jsontext import JsonObject, dumps, loads
from sportello.core.tracker import Tracker
from sportello.core.wire import tracker_json
from sportello.project.nlu_export import dump_yaml

Verbosity = Literal["ALL", "AFTER_RESTART", "APPLIED", "NONE"]

_IMPLIED_ACTIONS = {names.ACTION_LISTEN, names.ACTION_SESSION_START}


def up_to(events: Sequence[ev.Event], until: float | None) -> list[ev.Event]:
    return list(takewhile(lambda event: until is None or event.timestamp <= until, events))


def tracker_state(
    conversation_id: str, events: Sequence[ev.Event], domain: Domain, verbosity: Verbosity
) -> JsonObject:
    tracker = Tracker(conversation_id, events)
    if verbosity == "APPLIED":
        events = [entry.event for entry in tracker.applied]
    elif verbosity == "AFTER_RESTART":
        events = list(takewhile(lambda each: not isinstance(each, ev.Restarted), events[::-1]))[
            ::-1
        ]
    shown = None if verbosity == "NONE" else [event.to_json() for event in events]
    return tracker_json(tracker, domain) | {"events": shown}


def stories_yaml(conversation_id: str, events: Sequence[ev.Event], all_sessions: bool) -> str:
    sessions: list[list[ev.Event]] = [[]]
    for event in events:
        if isinstance(event, ev.SessionStarted | ev.Restarted):
            sessions.append([])
        sessions[-1].append(event)
    told = [steps for each in sessions[0 if all_sessions else -1 :] if (steps := [*_steps(each)])]
    stories = [
        {"story": conversation_id + (f", story {number}" if len(told) > 1 else ""), "steps": steps}
        for number, steps in enumerate(told, 1)
    ]
    return dump_yaml(loads(dumps({"version": "3.1", "stories": stories})))


def _steps(session: list[ev.Event]) -> Iterator[JsonObject]:
    for entry in Tracker("", session).applied:
        match entry.event:
            case ev.UserUttered(intent=str()) as message:
                yield _message_step(message)
            case ev.ActionExecuted(name=name) if entry.action and name not in _IMPLIED_ACTIONS:
                yield {"action": name}
            case ev.SlotSet(name=name, value=value) if not name.startswith("sportello."):
                yield {"slot_was_set": [{name: value}]}
            case ev.ActiveLoop(name=loop):
                yield {"active_loop": loop}


def _message_step(message: ev.UserUttered) -> JsonObject:
    was_typed = not (message.is_external or (message.text or "/").startswith("/"))
    entities = [{each["entity"]: each.get("value")} for each in message.entities]
    step = {"intent": message.intent, "user": was_typed and message.text, "entities": entities}
    return {key: value for key, value in step.items() if value}
