"""Rasa's action protocol: the request that describes a conversation, and the reply to it."""

from dataclasses import replace
from typing import Any

from sportello.core import events as ev
from sportello.core.action import Context
from sportello.core.codes import ACTION_FAILED
from sportello.core.domain import Domain
from sportello.core.errors import SportelloError
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.wire import RASA_VERSION, domain_json, tracker_json


class RequestEncoder:
    """Splices requests together from parts that are encoded once: each event, and the domain."""

    def __init__(self, *, for_sdk_1: bool = False) -> None:
        self._for_sdk_1 = for_sdk_1
        self._domain: tuple[Domain, bytes] | None = None

    def encode(self, context: Context) -> bytes:
        events = context.tracker.events
        encoded = map(_encoded_for_sdk_1, events) if self._for_sdk_1 else map(_encoded, events)
        call = {
            "next_action": context.action_name,
            "sender_id": context.conversation_id,
            "version": RASA_VERSION,
            "language": context.language,
            "tracker": _tracker_for_any_sdk(context),
        }
        left_open = dumps(call).removesuffix(b"}}")
        parts = (left_open, b",".join(encoded), self._encoded_domain(context.domain))
        return b'%b,"events":[%b]},"domain":%b}' % parts

    def _encoded_domain(self, domain: Domain) -> bytes:
        if self._domain is None or self._domain[0] is not domain:
            data = domain_json(domain)
            if self._for_sdk_1 or any(form.is_custom_action for form in domain.forms.values()):
                data["templates"] = data["responses"]
            self._domain = domain, dumps(data)
        return self._domain[1]


def apply_reply(context: Context, reply: Any) -> None:
    """Takes over the reply's messages and events: all of them, or none if one is faulty."""
    name = context.action_name
    if not isinstance(reply, dict):
        raise _bad_reply(name, "it is not a JSON object.")
    messages, events = reply.get("responses") or [], reply.get("events") or []
    if not isinstance(events, list):
        raise _bad_reply(name, '"events" is not a list.')
    if not isinstance(messages, list) or not all(isinstance(each, dict) for each in messages):
        raise _bad_reply(name, '"responses" is not a list of objects.')
    try:
        context.emit(*(_read_event(each, context.domain) for each in events))
    except SportelloError as error:
        fault = error.problems[0]
        raise _bad_reply(name, f"{fault.message} {fault.fix}".strip()) from None
    context.messages.extend(messages)


def _read_event(data: Any, domain: Domain) -> ev.Event:
    event = ev.event_from_json(data)
    # Code written for rasa-sdk 1.x passes a reminder's action where its intent now goes.
    if isinstance(event, ev.ReminderScheduled) and (
        event.intent in domain.action_names - domain.intent_names
    ):
        return replace(event, intent=None, action=event.intent)
    return event


def _bad_reply(name: str, reason: str) -> SportelloError:
    message = f'The reply of "{name}" cannot be used, so none of it was applied: {reason}'
    return ACTION_FAILED.error(message, fix="Return a list of events from rasa_sdk.events.")


def _tracker_for_any_sdk(context: Context) -> JsonObject:
    data = tracker_json(context.tracker, context.domain)
    loop = data["active_loop"]
    # What rasa-sdk 1.x reads in place of `active_loop`; later versions pass over it.
    data["active_form"] = loop and loop | {"validate": not loop["is_interrupted"]}
    return data


def _encoded(event: ev.Event) -> bytes:
    return event.encoded


def _encoded_for_sdk_1(event: ev.Event) -> bytes:
    match event:
        case ev.ActiveLoop():
            return dumps(event.to_json() | {"event": "form"})
        case ev.LoopInterrupted():
            renamed = {"event": "form_validation", "validate": not event.is_interrupted}
            return dumps(event.to_json() | renamed)
    return event.encoded
