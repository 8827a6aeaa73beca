"""Puts messages that mean much the same into groups, so that each is reviewed once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from sportello.monitor.log.entries import Entry
from sportello.store.search_index import fold
from sportello.text.arrays import Floats

MAX_WORDINGS = 200
"""Only the commonest are grouped, since each must be encoded while the page waits."""
EMBEDDED_CHARACTERS = 200
SIMILAR = 0.5


@dataclass
class Wording:
    """The turns whose message is the same but for case, accents and spaces. Latest first."""

    entries: list[Entry] = field(default_factory=list)

    @property
    def latest(self) -> Entry:
        return self.entries[0]


@dataclass
class Group:
    wordings: list[Wording]

    @property
    def size(self) -> int:
        return sum(len(wording.entries) for wording in self.wordings)


def group_messages(
    entries: Iterable[Entry], embed: Callable[[Sequence[str]], Floats]
) -> list[Group]:
    """The largest group first. Each gathers around the message that has the most like it."""
    wordings = _wordings(entries)[:MAX_WORDINGS]
    if not wordings:
        return []
    texts = tuple(wording.latest.question[:EMBEDDED_CHARACTERS] for wording in wordings)
    vectors = _remembered(embed, texts)
    alike = (vectors @ vectors.T >= SIMILAR) | np.eye(len(wordings), dtype=bool)
    waiting = np.array([len(wording.entries) for wording in wordings])
    groups = []
    while waiting.any():
        centre = np.argmax((alike @ waiting) * (waiting > 0))
        members = np.flatnonzero(alike[centre] & (waiting > 0))
        groups.append(Group([wordings[member] for member in members]))
        waiting[members] = 0
    return groups


@lru_cache(maxsize=1)
def _remembered(embed: Callable[[Sequence[str]], Floats], texts: tuple[str, ...]) -> Floats:
    """The page asks again every few seconds while a training runs."""
    return embed(list(texts))


def _wordings(entries: Iterable[Entry]) -> list[Wording]:
    found: dict[str, Wording] = {}
    for entry in entries:
        if key := " ".join((fold(entry.question) or "").split()):
            found.setdefault(key, Wording()).entries.append(entry)
    return sorted(found.values(), key=lambda wording: -len(wording.entries))
