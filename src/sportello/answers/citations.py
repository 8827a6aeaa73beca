"""Checks that a model's answer rests on the passages that it was given."""

import re
from collections.abc import Sequence

from sportello.answers.documents import Passage
from sportello.answers.terms import units_of, words_of
from sportello.core.codes import MODEL_FAILED

_MARK = re.compile(r"[\[【](\d{1,4}(?:\s?[,，]\s?\d{1,4}){0,9})[\]】]")
_QUOTED_SHARE = 0.8
_SHORTEST_QUOTE = 4


def cited_passages(
    text: str, passages: Sequence[Passage], *, used_tools: bool
) -> dict[int, Passage]:
    """By their numbers in the prompt. Raises `MODEL_FAILED` if the answer has no true source."""
    numbered = dict(enumerate(passages, 1))
    numbers = {int(each) for mark in _MARK.findall(text) for each in re.findall(r"\d+", mark)}
    if invented := sorted(numbers - numbered.keys()):
        raise MODEL_FAILED.error(f"The answer cites [{invented[0]}], which was not retrieved.")
    if numbers and not words_of(_MARK.sub("", text)):
        raise MODEL_FAILED.error("The answer is only a citation.")
    if numbers or used_tools:
        return {number: numbered[number] for number in sorted(numbers)}
    for number, passage in numbered.items():
        if _quotes(text, passage):
            return {number: passage}
    raise MODEL_FAILED.error("The answer cites no passage.")


def _quotes(text: str, passage: Passage) -> bool:
    """Small models leave the marks out. Their answer stands if it keeps to a passage's words."""
    said, written = units_of(text), set(units_of(f"{passage.label} {passage.text}"))
    added = [each for each in said if each not in written]
    is_close = len(added) <= (1 - _QUOTED_SHARE) * len(said)
    return len(said) >= _SHORTEST_QUOTE and is_close and not any(map(str.isdigit, "".join(added)))
