"""A message, with what the classifier and the tagger both need to know about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sportello.nlu.joint import Lesson, Span
from sportello.nlu.patterns import Patterns
from sportello.nlu.settings import PatternSettings
from sportello.text.encoder import Encoder, Encoding
from sportello.text.tokens import Token, tokenize

_BATCH = 1000


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    tokens: Sequence[Token]
    matches: Sequence[Span]
    """Where the project's regexes and lookups match."""
    encoding: Encoding | None


@dataclass(frozen=True)
class Reader:
    patterns: Patterns
    encoder: Encoder | None

    @classmethod
    def for_lesson(cls, lesson: Lesson) -> "Reader":
        patterns = Patterns.build(lesson.data.regexes, lesson.data.lookups, PatternSettings())
        return cls(patterns, lesson.encoders.get(lesson.encoder) if lesson.encoder else None)

    def read(self, text: str, tokens: Sequence[Token]) -> Reading:
        encoding = self.encoder.read(text) if self.encoder else None
        return Reading(text, tokens, self.patterns.find(text, tokens), encoding)

    def read_examples(self, texts: Sequence[str]) -> Iterator[Reading]:
        """A batch at a time: the token vectors of a large project would fill the memory."""
        for start in range(0, len(texts), _BATCH):
            batch = texts[start : start + _BATCH]
            encodings = self.encoder.encode_tokens(batch) if self.encoder else [None] * len(batch)
            for text, encoding in zip(batch, encodings, strict=True):
                tokens = tokenize(text)
                yield Reading(text, tokens, self.patterns.find(text, tokens), encoding)
