"""What a guard is. An owner's own subclasses `Guard`, as the built-in ones do."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from sportello.core.errors import Problems
from sportello.core.phrases import Phrase
from sportello.core.section import Section
from sportello.core.slots import Slot

Stage = Literal["input", "output"]


class Span(NamedTuple):
    start: int
    end: int
    mask: str = "[removed]"


@dataclass(frozen=True, slots=True)
class Finding:
    reason: str
    """Goes in the turn record, so it must not quote personal data."""
    spans: Sequence[Span] = ()
    """What `mask` replaces. With none, it replaces the whole text."""


@dataclass(frozen=True, slots=True)
class Subject:
    """The text to check, and what is known about it."""

    text: str
    asked: Sequence[Slot] = ()
    """On the way in: the slot that a form has just asked for, or all that it has read back."""
    sources: Sequence[str] = ()
    """On the way out: the passages and tool results behind the answer."""


@dataclass(frozen=True, slots=True)
class Setup:
    options: Section
    """The guard's own keys in config.yml, without `name` and `mode`."""
    language: str
    folder: Path
    public_contacts: Sequence[str]
    problems: Problems
    additional_languages: Sequence[str] = ()


class Guard(ABC):
    verdict: str
    stage: Stage = "input"
    refusal: Phrase | None = None
    """Said on a block, in place of the general refusal."""
    finds_personal_data = False
    """Its spans are masked in what is stored, even when another guard did the blocking."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @abstractmethod
    def check(self, subject: Subject) -> Finding | Awaitable[Finding | None] | None:
        """`None` lets the text through. It may be `async`."""


def masked(text: str, spans: Sequence[Span]) -> str:
    pieces, position = [], 0
    for span in sorted(spans or [Span(0, len(text))]):
        if span.start >= position:
            pieces += [text[position : span.start], span.mask]
        position = max(position, span.end)
    return "".join(pieces) + text[position:]
