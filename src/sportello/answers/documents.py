"""Documents, and the passages that they are cut into."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

PASSAGE_BYTES = 1200
"""In UTF-8, so that a Chinese passage says about as much as an English one."""

FAQ = "faq"
WRITTEN_ANSWERS = "reviewed"
"""The folder of `documents/` that the monitor's Review page writes its answers to."""

SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b\d\.)(?=\s)|(?<=[。！？])")
_STEP = re.compile(r"^\d{1,2}[.)] ", re.M)
_BREAKS = (re.compile(r"(?<=\n\n)"), re.compile(r"(?<=\n)"), SENTENCE_END, re.compile(r"(?<= )"))


class Part(NamedTuple):
    """The text under one heading. Nested headings are joined by ` › `."""

    heading: str
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    source: str
    title: str
    url: str = ""
    type: str = ""
    origin: str = ""
    wp_id: str = ""

    @property
    def is_written_answer(self) -> bool:
        """An editor's own reply: it is said whole, and has no page to name as its source."""
        return self.source.startswith(f"{WRITTEN_ANSWERS}/")


@dataclass(frozen=True, slots=True)
class Passage:
    document: Document
    heading: str
    text: str

    @property
    def label(self) -> str:
        return " › ".join(filter(None, (self.document.title, self.heading)))


def cut(document: Document, parts: Sequence[Part]) -> list[Passage]:
    """A passage never crosses a heading."""
    return [
        Passage(document, part.heading, text.strip())
        for part in parts
        for text in _packed(part.text.strip(), _limit(document, part))
        if any(map(str.isalnum, text))
    ]


def _limit(document: Document, part: Part) -> int:
    """An FAQ's answer, or numbered steps, stay whole unless they are very long."""
    is_one_whole = document.type == FAQ or len(_STEP.findall(part.text)) >= 3
    return PASSAGE_BYTES * (3 if is_one_whole else 1)


def _packed(text: str, limit: int) -> Iterator[str]:
    """Pieces of about equal size, so that the last one is not a stray line."""
    total = _size(text)
    target = total / (total // limit + 1)
    packed, size = "", 0
    for piece in _pieces(text, limit, _BREAKS):
        if size >= target or size + _size(piece) > limit:
            yield packed
            packed, size = "", 0
        packed, size = packed + piece, size + _size(piece)
    yield packed


def _pieces(text: str, limit: int, breaks: Sequence[re.Pattern[str]]) -> Iterator[str]:
    """Breaks at paragraphs; within one that is too long at lines, then sentences, then words."""
    if _size(text) <= limit:
        yield text
    elif breaks:
        for piece in breaks[0].split(text):
            yield from _pieces(piece, limit, breaks[1:])
    else:
        step = limit // 4
        yield from (text[start : start + step] for start in range(0, len(text), step))


def _size(text: str) -> int:
    return len(text.encode())
