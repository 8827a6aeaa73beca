"""Documents, and the passages that they are cut into."""

from dataclasses import dataclass
from typing import NamedTuple

import regex

from sportello.languages import pattern

FAQ = "faq"
WRITTEN_ANSWERS = "reviewed"
"""The folder of `documents/` that the monitor's Review page writes its answers to."""

SENTENCE_END = regex.compile(
    rf"(?<=[.!?][\"”»)]?)(?=\s+[^\s\p{{Ll}}])"
    rf"(?<!(?:^|[\s(.'’])(?:\d|\p{{Lu}}|(?i:{pattern('answers', 'abbreviation')}))\.)"
    r"|(?<=[。！？][”」）]?)(?![”」）])"
)
"""Not inside "Dr. Rossi", "John F. Kennedy" or "9 a.m. to noon": a quote would stop halfway."""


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

    @property
    def is_verbatim(self) -> bool:
        """A written answer is plain text, unless it is kept as a page."""
        return self.is_written_answer and self.source.endswith(".csv")


@dataclass(frozen=True, slots=True)
class Passage:
    document: Document
    heading: str
    text: str

    @property
    def label(self) -> str:
        return " › ".join(filter(None, (self.document.title, self.heading)))
