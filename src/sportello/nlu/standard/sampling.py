"""Chooses examples when a project has more than a method can afford."""

from collections import Counter
from collections.abc import Hashable, Sequence
from zlib import crc32

from sportello.project.examples import Example


def fair_order(examples: Sequence[Example], kinds: Sequence[Hashable]) -> list[Example]:
    """One of each kind in turn, so that any first part is a sample that leaves no kind out.

    Within a kind the order comes from the text's hash: it looks random, and is always the same.
    """
    shuffled = sorted(zip(examples, kinds, strict=True), key=lambda pair: text_seed(pair[0].text))
    seen: Counter[Hashable] = Counter()
    turns = []
    for example, kind in shuffled:
        turns.append((seen[kind], example))
        seen[kind] += 1
    return [example for _, example in sorted(turns, key=lambda turn: turn[0])]


def text_seed(text: str) -> int:
    return crc32(text.encode(errors="replace"))
