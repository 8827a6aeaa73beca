"""Understands a doubtful message again, without its "oh, by the way" and its slips of the finger.

A small model gives such words a weight that they do not have, and knows no "cancle".
"""

from collections.abc import Awaitable, Callable
from functools import cache

from sportello.core.jsontext import JsonObject
from sportello.core.phrases import base_language
from sportello.dialogue.asking import without_opener
from sportello.dialogue.repair.examples import WORD, words_in
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.stance import CERTAIN
from sportello.dialogue.wording import slips_of

_LONGEST = 120


async def second_look(
    parse: JsonObject,
    understand: Callable[[str], Awaitable[JsonObject]],
    settings: RepairSettings,
    language: str,
) -> JsonObject:
    """`parse`, with the intents of the tidied text where those are the surer ones."""
    text, confidence = parse["text"], parse["intent"].get("confidence", 1.0)
    if not settings.enabled or confidence >= CERTAIN or len(text) > _LONGEST:
        return parse
    tidied, greets = without_opener(text)
    if confidence < settings.confident:
        meant = _words_by_slip(base_language(language))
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
