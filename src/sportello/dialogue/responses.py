"""Turns a response's name, or a message from an action, into the events of saying it."""

import logging
import random
from collections.abc import Mapping, Sequence
from typing import Any

from sportello.core.conditions import holds
from sportello.core.domain import Domain, Variation
from sportello.core.events import BotUttered, Event, SlotSet, UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.names import LANGUAGE_SLOT, RESPONSE_PREFIX
from sportello.dialogue.templates import fill, fill_jinja

logger = logging.getLogger(__name__)

_PARTS = ("elements", "quick_replies", "buttons", "attachment", "image", "custom")
_FILLED = frozenset({"text", *_PARTS})


def render(
    message: JsonObject,
    domain: Domain,
    slots: Mapping[str, Any],
    channel: str,
    spoken: Mapping[str, str] | None = None,
) -> list[Event]:
    """`message` has the shape of an action server's: parts, or a `response` and its values.

    Among the values, `context` is what a flow or a pattern offers to conditions and templates.
    `spoken` holds slots as a person would say them, for the text alone.
    """
    given = dict(message)
    name = given.pop("response", None) or given.get("template")
    content: JsonObject = {}
    sets_slots: Mapping[str, Any] = {}
    if name:
        context = given.pop("context") if isinstance(given.get("context"), Mapping) else {}
        variation = choose_variation(domain.responses.get(name, ()), slots, channel, context)
        if variation is None:
            if name not in domain.responses:
                logger.warning('Nothing was said for "%s": the domain has no such response.', name)
            return []
        values, sets_slots = {**slots, **given}, variation.sets_slots
        if variation.unset_as is not None:
            values |= {key: variation.unset_as for key, each in values.items() if each is None}
        filled = fill
        if variation.is_jinja:
            filled, values = fill_jinja, values | {"slots": slots, "context": context}
        written = _translated(variation.as_written(), slots.get(LANGUAGE_SLOT))
        content = {
            key: filled(part, values) if key in _FILLED else part for key, part in written.items()
        }
        if spoken and "text" in written:
            content["text"] = filled(written["text"], {**values, **spoken, **given})
        content["utter_action"] = name
    if buttons := given.pop("buttons", None):
        content["buttons"] = [*(content.get("buttons") or ()), *buttons]
    content |= {key: value for key, value in given.items() if value}
    return [_reply(content), *(SlotSet(slot, value) for slot, value in sets_slots.items())]


def choose_variation(
    variations: Sequence[Variation],
    slots: Mapping[str, Any],
    channel: str,
    context: Mapping[str, Any] | None = None,
) -> Variation | None:
    """The channel's own variations come first, and within those, the conditional ones."""
    fitting = [
        each
        for each in variations
        if each.channel in {None, channel}
        and all(_equal(slots.get(name), value) for name, value in each.condition.items())
        and (each.predicate is None or holds(each.predicate, {"slots": slots, "context": context}))
    ]
    best = max(map(_preference, fitting), default=None)
    return random.choice([e for e in fitting if _preference(e) == best]) if fitting else None


def retrieved_response(action: str, message: UserUttered | None) -> str | None:
    """For `utter_faq`, the `utter_faq/...` that understanding picked for the message."""
    selectors = (message and message.parse_data.get("response_selector")) or {}
    selected = selectors.get(action.removeprefix(RESPONSE_PREFIX)) or selectors.get("default") or {}
    key = (selected.get("response") or {}).get("intent_response_key")
    if message and not key:
        key = message.parse_data["intent"].get("full_retrieval_intent_name")
    return f"{RESPONSE_PREFIX}{key}" if key else None


def _translated(part: JsonObject, language: Any) -> JsonObject:
    """A variation's `translation:` gives its text by language, and a button's its fields."""
    found = part.get("translation")
    own = found.get(str(language)) if isinstance(found, dict) else None
    part = {key: value for key, value in part.items() if key != "translation"}
    if buttons := part.get("buttons"):
        part["buttons"] = [_translated(each, language) for each in buttons]
    return part | (own if isinstance(own, dict) else {"text": own} if own else {})


def _preference(variation: Variation) -> tuple[bool, bool]:
    return variation.channel is not None, bool(variation.condition or variation.predicate)


def _equal(value: Any, wanted: Any) -> bool:
    if isinstance(value, str) and isinstance(wanted, str):
        return value.casefold() == wanted.casefold()
    return bool(value == wanted)


def _reply(content: JsonObject) -> BotUttered:
    text = content.pop("text", None)
    data = {part: content.pop(part, None) for part in _PARTS}
    # Rasa logs an image as the attachment too, and clients read either.
    data["attachment"] = data["attachment"] or data["image"]
    return BotUttered(None if text is None else str(text), data, metadata=content)
