"""Entities as a tag for each token: `B-city` begins one, `I-city` goes on, `O` is outside."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from sportello.text.tokens import Token

OUTSIDE = "O"


class Marked(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def entity(self) -> str: ...


def covered(tokens: Sequence[Token], span: Marked) -> list[int]:
    """The positions of the tokens that the span touches."""
    return [
        i for i, token in enumerate(tokens) if token.start < span.end and span.start < token.end
    ]


def is_marked(part: Token | Marked, spans: Iterable[Marked]) -> bool:
    return any(span.start < part.end and part.start < span.end for span in spans)


def to_tags(tokens: Sequence[Token], spans: Iterable[Marked]) -> list[str]:
    tags = [OUTSIDE] * len(tokens)
    for span in spans:
        for number, position in enumerate(covered(tokens, span)):
            tags[position] = f"{'I' if number else 'B'}-{span.entity}"
    return tags


def from_tags(tags: Sequence[str]) -> list[tuple[str, range]]:
    """Each entity's name and token positions. A stray `I-` begins an entity too."""
    runs: list[tuple[str, range]] = []
    for position, tag in enumerate(tags):
        if tag == OUTSIDE:
            continue
        name = tag[2:]
        if tag[0] == "I" and runs and runs[-1][0] == name and runs[-1][1].stop == position:
            runs[-1] = (name, range(runs[-1][1].start, position + 1))
        else:
            runs.append((name, range(position, position + 1)))
    return runs
