"""Messages that state their own meaning, as buttons send them: `/intent@0.9{"entity": 1}`."""

import re
from collections.abc import Container
from dataclasses import dataclass

from sportello.core.jsontext import JsonObject, loads

_PAYLOAD = re.compile(
    r"/(?P<intent>[^{@]+)(?:@(?P<confidence>[0-9.]+))?(?P<entities>\{.+\})?", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class Payload:
    intent: str
    confidence: float
    entities: list[JsonObject]

    def entities_among(self, known: Container[str]) -> list[JsonObject]:
        return [each for each in self.entities if each["entity"] in known]


def sets_slots(text: str) -> bool:
    """`/SetSlots(size=large)` has no intent to find: the dialogue reads it."""
    return text.lstrip().startswith("/SetSlots(")


def read_payload(text: str) -> Payload | None:
    """Offsets count from the slash, and whatever follows the payload is ignored, as in Rasa."""
    match = _PAYLOAD.match(text.strip())
    if match is None:
        return None
    start, end = match.span("entities")
    where = {"start": start, "end": end, "extractor": "RegexMessageHandler"}
    entities = [
        {"entity": name, "value": value} | where
        for name, values in _read_object(match["entities"] or "{}").items()
        for value in (values if isinstance(values, list) else [values])
    ]
    return Payload(match["intent"].strip(), _read_confidence(match["confidence"]), entities)


def _read_confidence(text: str | None) -> float:
    try:
        return min(float(text or 1), 1.0)
    except ValueError:
        return 0.0


def _read_object(text: str) -> JsonObject:
    """Domains double the braces of a payload to keep them from `{slot}` filling."""
    for candidate in (text, text[1:-1], text.replace("{{", "{").replace("}}", "}")):
        try:
            value = loads(candidate)
        except (ValueError, TypeError):  # A lone surrogate is a TypeError.
            continue
        if isinstance(value, dict):
            return value
    return {}
