"""A message, with what the classifier and the tagger both need to know about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sportello.nlu.joint import EntitySpan, Lesson
from sportello.nlu.patterns import Patterns
from sportello.nlu.settings import PatternSettings
from sportello.nlu.standard.ngrams import count_ngrams
from sportello.text.arrays import Floats
from sportello.text.encoder import Encoder
from sportello.text.tokens import Token, tokenize

_NO_VECTOR = np.zeros(0, dtype=np.float32)

_MAX_TOKENS = 256
"""An intent shows in the first words; the rest of a pasted page would only drown them."""

_INTENT_ENCODER_SHARE = 0.7
"""Of the likeness of two sentences, when both encoders read them."""


@dataclass(frozen=True)
class Reading:
    text: str
    tokens: Sequence[Token]
    matches: Sequence[EntitySpan]
    """Where the project's regexes and lookups match."""
    sentence: Floats
    """The encoders' vectors for the text, end to end; empty without an encoder."""
    token_vectors: Floats

    @cached_property
    def ngrams(self) -> dict[str, float]:
        patterns = dict.fromkeys(span.entity for span in self.matches)
        return count_ngrams(self.tokens[:_MAX_TOKENS], patterns)


@dataclass(frozen=True)
class Reader:
    patterns: Patterns
    encoder: Encoder | None
    language: str
    intent_encoder: Encoder | None = None

    @classmethod
    def for_lesson(cls, lesson: Lesson) -> "Reader":
        patterns = Patterns.build(lesson.data.regexes, lesson.data.lookups, PatternSettings())
        names = lesson.encoder, lesson.intent_encoder
        encoder, for_intents = (lesson.encoders.get(each) if each else None for each in names)
        return cls(patterns, encoder, lesson.language, for_intents)

    @property
    def reads_meaning(self) -> bool:
        return bool(self.encoder or self.intent_encoder)

    def read(self, text: str, tokens: Sequence[Token]) -> Reading:
        sentence, rows = self.encoder.read(text) if self.encoder else (_NO_VECTOR, _NO_VECTOR)
        if self.intent_encoder:
            sentence = _joined(sentence, self.intent_encoder.read(text).sentence)
        return Reading(text, tokens, self.patterns.find(text, tokens), sentence, rows)

    def read_for_intents(self, texts: Sequence[str]) -> list[Reading]:
        """Without token vectors, which for a large project would fill the memory."""
        sentences = self.encoder.encode(texts) if self.encoder else [_NO_VECTOR] * len(texts)
        if self.intent_encoder:
            sentences = list(map(_joined, sentences, self.intent_encoder.encode(texts)))
        pairs = zip(texts, sentences, strict=True)
        return [self._reading(text, sentence, _NO_VECTOR) for text, sentence in pairs]

    def read_for_entities(self, texts: Sequence[str]) -> list[Reading]:
        if self.encoder is None:
            return [self._reading(text, _NO_VECTOR, _NO_VECTOR) for text in texts]
        pairs = zip(texts, self.encoder.encode_tokens(texts), strict=True)
        return [self._reading(text, *vectors) for text, vectors in pairs]

    def _reading(self, text: str, sentence: Floats, token_vectors: Floats) -> Reading:
        tokens = tokenize(text)
        return Reading(text, tokens, self.patterns.find(text, tokens), sentence, token_vectors)


def _joined(own: Floats, for_intents: Floats) -> Floats:
    share = _INTENT_ENCODER_SHARE
    return np.concatenate([own * (1 - share) ** 0.5, for_intents * share**0.5])
