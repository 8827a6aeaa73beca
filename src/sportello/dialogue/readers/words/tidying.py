"""Tidies what the project's model made of a message, before any reader sees it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cache

from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.spelling import slips_of
from sportello.dialogue.readers.words.stance import CERTAIN, follows_denial, without_opener
from sportello.dialogue.readers.words.vocabulary import WORD, words_in
from sportello.dialogue.scene import Scene
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.wording import expression

_INSIDE_WORD = re.compile(r"[a-z]{2}$|(?<!\w)[a-wyz]$", re.IGNORECASE)
_LOOK_BACK = 40
_LONGEST = 120

_Kind = tuple[str, str, str]


def without_unmeant(scene: Scene, message: UserUttered) -> UserUttered:
    """Drops the Ben of "Anna, not Ben", and the numbers in "the blue one" and "SUMMER10"."""
    kept = []
    ends = {each["end"] for each in message.entities if isinstance(each.get("end"), int)}
    undenied = {_kind(e) for e in message.entities if not follows_denial(_text_before(e, message))}
    for entity in message.entities:
        if reason := _why_unmeant(entity, message, ends, undenied):
            scene.note("ignore_value", reason, value=entity.get("value"))
        else:
            kept.append(entity)
    if len(kept) == len(message.entities):
        return message
    return replace(message, parse_data=message.parse_data | {"entities": kept})


def _why_unmeant(
    entity: JsonObject, message: UserUttered, ends: set[int], undenied: set[_Kind]
) -> str | None:
    before = _text_before(entity, message)
    if expression("<pronoun>").fullmatch(str(entity.get("text"))) and (
        expression("<before_pronoun>$").search(before) or _closes_a_name(entity, message, ends)
    ):
        return "pronoun"
    start = entity.get("start")
    at = start if isinstance(start, int) else -1
    sayings = expression("<idiom>").finditer(
        message.text or "", max(at - _LOOK_BACK, 0), at + _LOOK_BACK
    )
    if any(each.start() <= at < each.end() for each in sayings):
        return "saying"
    if entity["entity"] == "number" and isinstance(start, int):
        if _INSIDE_WORD.search(before):
            return "inside_word"
        if expression("<article>").match(message.text or "", start):
            return "article"
    if follows_denial(before) and _kind(entity) in undenied:
        return "denied"
    return None


def _closes_a_name(one: JsonObject, message: UserUttered, ends: set[int]) -> bool:
    """As in "travel one, please", which leaves out its "the"."""
    is_last = not re.match(r" (?!please)\w", (message.text or "")[one.get("end") :])
    return is_last and (one.get("start") or 0) - 1 in ends


def _kind(entity: JsonObject) -> _Kind:
    return entity["entity"], str(entity.get("role")), str(entity.get("group"))


def _text_before(entity: JsonObject, message: UserUttered) -> str:
    start = entity.get("start")
    return (message.text or "")[:start][-_LOOK_BACK:] if isinstance(start, int) else ""


async def second_look(
    parse: JsonObject,
    understand: Callable[[str], Awaitable[JsonObject]],
    settings: RepairSettings,
    language: str,
) -> JsonObject:
    """`parse`, with the intents of the tidied text where those are the surer ones.

    A small model gives "oh, by the way" a weight that it does not have, and knows no "cancle".
    """
    text, confidence = parse["text"], parse["intent"].get("confidence", 1.0)
    if not settings.enabled or confidence >= CERTAIN or len(text) > _LONGEST:
        return parse
    tidied, greets = without_opener(text)
    if confidence < settings.confident:
        meant = _words_by_slip(language)
        tidied = WORD.sub(lambda word: meant.get(word[0].lower(), word[0]), tidied)
    if tidied == text or not tidied or tidied.startswith("/"):
        return parse
    second = await understand(tidied)
    # What follows a greeting is what the message is for.
    if second["intent"]["confidence"] <= min(confidence, settings.confident if greets else 1.0):
        return parse
    return second | {"text": text, "entities": parse["entities"]}


@cache
def _words_by_slip(language: str) -> dict[str, str]:
    words = words_in(language)
    return {slip: word for word in sorted(words) for slip in slips_of(word) if slip not in words}
