"""Entities that a message holds without giving them as values."""

import re
from dataclasses import replace

from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.dialogue.repair.acts import note
from sportello.dialogue.scene import Scene
from sportello.dialogue.stance import follows_denial

_BEFORE_PRONOUN = re.compile(
    r"(?<!make )(?<!just )\b(?:the|this|that|which|wrong|other) (?:(?!to |is |for |at )\w+ )?$",
    re.IGNORECASE,
)
_INSIDE_WORD = re.compile(r"[a-z]{2}$|(?<!\w)[a-wyz]$", re.IGNORECASE)
_ARTICLE = re.compile(r"一个(?!人)\w|uno (?:z|s[^\Waeiou])", re.IGNORECASE)
_IDIOM = re.compile(
    r"grazie mille|mille grazie|thanks a million|second thought"
    r"|one (?:sec(?:ond)?|moment)\b|(?:give me|wait) \w+ (?:min|sec)"
    r"|back (?:up )?one\b|one (?:more time|step)|[说讲复]一[次遍]|一步",
    re.I,
)
_LOOK_BACK = 40


def without_unmeant(scene: Scene, message: UserUttered) -> UserUttered:
    """Drops the Ben of "Anna, not Ben", and the numbers in "the blue one" and "SUMMER10"."""
    kept = []
    for entity in message.entities:
        if reason := _why_unmeant(entity, message):
            note(scene, "ignore_value", f"{entity.get('value')} {reason}")
        else:
            kept.append(entity)
    if len(kept) == len(message.entities):
        return message
    return replace(message, parse_data=message.parse_data | {"entities": kept})


def _why_unmeant(entity: JsonObject, message: UserUttered) -> str | None:
    before = _text_before(entity, message)
    if str(entity.get("text")).lower() == "one" and (
        _BEFORE_PRONOUN.search(before) or _closes_a_name(entity, message)
    ):
        return "stands for a thing, and is no number"
    start = entity.get("start")
    at = start if isinstance(start, int) else -1
    sayings = _IDIOM.finditer(message.text or "", max(at - _LOOK_BACK, 0), at + _LOOK_BACK)
    if any(each.start() <= at < each.end() for each in sayings):
        return "is part of a saying"
    if entity["entity"] == "number" and isinstance(start, int):
        if _INSIDE_WORD.search(before):
            return "is part of a word"
        if _ARTICLE.match(message.text or "", start):
            return "is an article, and no number"
    if follows_denial(before) and any(
        _kind(other) == _kind(entity) and not follows_denial(_text_before(other, message))
        for other in message.entities
    ):
        return "is denied in favour of another"
    return None


def _closes_a_name(one: JsonObject, message: UserUttered) -> bool:
    """As in "travel one, please", which leaves out its "the"."""
    is_last = not re.match(r" (?!please)\w", (message.text or "")[one.get("end") :])
    ends = {each["end"] + 1 for each in message.entities if isinstance(each.get("end"), int)}
    return is_last and one.get("start") in ends


def _kind(entity: JsonObject) -> tuple[object, ...]:
    return entity["entity"], entity.get("role"), entity.get("group")


def _text_before(entity: JsonObject, message: UserUttered) -> str:
    start = entity.get("start")
    return (message.text or "")[:start][-_LOOK_BACK:] if isinstance(start, int) else ""
