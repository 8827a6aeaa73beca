"""What every source is turned into: tasks, and labelled messages about them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

READ_BACK = "confirm"
OFFER = "offer"


class Part(NamedTuple):
    """A stretch of a message. An option whose words are not known has an empty `text`."""

    text: str
    slot: str | None = None
    option: str | None = None


@dataclass(eq=False)
class Slot:
    name: str
    kind: str
    """A `ValueKind`, or `free` for a text that is kept whole."""
    wordings: list[tuple[str, str]]
    """Ways to name and describe it."""
    questions: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    """All the options of a choice. For other kinds, examples."""
    pieces: list[str] = field(default_factory=list)
    """Words around a value, `{}`, that tell which slot it is for."""


@dataclass(eq=False)
class Job:
    """A task of some bot."""

    name: str
    wordings: list[tuple[str, str]]
    language: str = "en"
    slots: dict[str, Slot] = field(default_factory=dict)
    bot: list["Job"] = field(default_factory=list, repr=False)
    """All the tasks of that bot, this one included."""
    topic: str = ""
    """Tasks of one topic are so alike that either may be what a message asks for."""
    examples: list[str] = field(default_factory=list)
    openers: list[str] = field(default_factory=list)
    """Requests that hold no value."""


@dataclass(eq=False)
class Case:
    job: Job
    asked: str | None
    """A slot, `READ_BACK`, `OFFER`, or None when no task is open."""
    parts: list[Part]
    acts: frozenset[str] = frozenset()
    unlabelled: frozenset[str] = frozenset()
    """Acts and slots about which the source says nothing."""
    starts: tuple[Job, ...] = ()
    question: str = ""
    known: dict[str, str] = field(default_factory=dict)
    options: tuple[str, ...] = ()
    """The buttons under the question."""
    second: int | None = None
    """The part at which a second request begins."""
    is_written: bool = False
    is_ambiguous: bool = False
    """It fits each of `starts` as well as the others."""

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


def parts_of(text: str, spans: list[tuple[int, int, str]]) -> list[Part]:
    parts, done = [], 0
    for start, end, slot in sorted(spans):
        if start >= done:
            parts += [Part(text[done:start]), Part(text[start:end], slot)]
            done = end
    return [*parts, Part(text[done:])]


def plain(text: str) -> str:
    """What two sentences have in common if they are the same but for case and punctuation."""
    return " ".join(re.findall(r"\w+", text.lower()))
