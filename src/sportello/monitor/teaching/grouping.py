"""Puts messages that mean much the same into groups, so that each is reviewed once."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from sportello.monitor.log.entries import LoggedTurn
from sportello.store.trigrams import fold
from sportello.text.arrays import Floats

Embed = Callable[[Sequence[str]], Floats]

MAX_WORDINGS = 200
"""Only the commonest are grouped, since each must be encoded while the page waits."""
ENCODING_SECONDS = 0.4
"""Of the processor, for one page. The next page goes on from where this one stopped."""
EMBEDDED_CHARACTERS = 200
SIMILAR = 0.5


@dataclass
class Wording:
    """The turns whose message is the same but for case, accents and spaces. Latest first."""

    entries: list[LoggedTurn] = field(default_factory=list)

    @property
    def latest(self) -> LoggedTurn:
        return self.entries[0]


@dataclass
class Group:
    wordings: list[Wording]

    @property
    def size(self) -> int:
        return sum(len(wording.entries) for wording in self.wordings)


def group_messages(entries: Iterable[LoggedTurn], embed: Embed) -> tuple[list[Group], int]:
    """The groups, largest first, and the number of wordings that there was no time for."""
    wordings = _wordings(entries)[:MAX_WORDINGS]
    vector_of, deadline = _remembering(embed), time.thread_time() + ENCODING_SECONDS
    vectors = []
    for wording in wordings:
        vectors.append(vector_of(wording.latest.question[:EMBEDDED_CHARACTERS]))
        if time.thread_time() >= deadline:
            break
    groups = _groups(wordings[: len(vectors)], np.array(vectors)) if vectors else []
    return groups, len(wordings) - len(vectors)


def _groups(wordings: list[Wording], vectors: Floats) -> list[Group]:
    """Each gathers around the message that has the most like it."""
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
def _remembering(embed: Embed) -> Callable[[str], Floats]:
    """For the model in use, since the page is opened again after each click."""
    return lru_cache(maxsize=5 * MAX_WORDINGS)(lambda text: embed([text])[0])


def _wordings(entries: Iterable[LoggedTurn]) -> list[Wording]:
    found: dict[str, Wording] = {}
    for entry in entries:
        if key := " ".join((fold(entry.question) or "").split()):
            found.setdefault(key, Wording()).entries.append(entry)
    return sorted(found.values(), key=lambda wording: -len(wording.entries))
