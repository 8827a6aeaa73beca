"""A sentence of the training data means what it was taught to mean."""

from collections.abc import Iterable, Sequence
from typing import Any

from sportello.nlu.joint import EntitySpan
from sportello.project.examples import Example
from sportello.text.tokens import Token, fold, tokenize

_Mark = list[Any]
"""An entity as JSON: its first and last token, its name, role and group."""


class ExactMatches:
    """Case and spacing do not matter. Where examples disagree, the model decides."""

    def __init__(self, intents: dict[str, str], entities: dict[str, list[_Mark]]) -> None:
        self.intents = intents
        self.entities = entities

    @classmethod
    def build(cls, examples: Iterable[Example]) -> "ExactMatches":
        intents: dict[str, set[str]] = {}
        marks: dict[str, list[list[_Mark] | None]] = {}
        for example in examples:
            tokens = tokenize(example.text)
            key = sentence_key(tokens)
            intents.setdefault(key, set()).add(example.intent)
            marks.setdefault(key, []).append(_marks(example, tokens))
        return cls(
            {key: min(names) for key, names in intents.items() if len(names) == 1},
            {
                key: first
                for key, (first, *others) in marks.items()
                if first is not None and all(other == first for other in others)
            },
        )

    def find(self, tokens: Sequence[Token]) -> tuple[str | None, list[EntitySpan] | None]:
        """The intent and the entities, each `None` if it is not known."""
        key = sentence_key(tokens)
        if key not in self.entities:
            return self.intents.get(key), None
        return self.intents.get(key), [
            EntitySpan(tokens[first].start, tokens[last].end, entity, role=role, group=group)
            for first, last, entity, role, group in self.entities[key]
        ]


def sentence_key(tokens: Sequence[Token]) -> str:
    return " ".join(fold(token.text) for token in tokens)


def _marks(example: Example, tokens: Sequence[Token]) -> list[_Mark] | None:
    """`None` if some mark-up cuts through a token."""
    firsts = {token.start: number for number, token in enumerate(tokens)}
    lasts = {token.end: number for number, token in enumerate(tokens)}
    if any(each.start not in firsts or each.end not in lasts for each in example.entities):
        return None
    return [
        [firsts[each.start], lasts[each.end], each.entity, each.role, each.group]
        for each in example.entities
    ]
