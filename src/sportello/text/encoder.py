"""A frozen sentence encoder: a transformer with its own pooling and prefixes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sportello.text.arrays import Floats, unit_rows
from sportello.text.codes import BAD_ENCODER
from sportello.text.conversion import ModelFiles, checksum
from sportello.text.parallel import in_parallel
from sportello.text.tokens import tokenize
from sportello.text.transformer import MAX_PIECES, Transformer
from sportello.text.vector_cache import VectorCache
from sportello.version import __version__

_SENTENCE = "sentence"
_PASSAGE = "passage"
_ROWS = "tokens"
_PASSAGE_PIECES = 128
"""The default encoders were trained on no more, and twice as many take 2.5 times as long."""


class Encoding(NamedTuple):
    sentence: Floats
    """A unit vector for the whole text."""
    tokens: Floats
    """A unit row for each of `tokenize(text)`, as far as the encoder read."""


class Encoder:
    """Messages and questions are read as queries; only `encode` can read passages."""

    def __init__(self, name: str, files: ModelFiles, cache: Path | None = None) -> None:
        self.name = name
        self.file = files
        self._cache = VectorCache(cache / "vectors.db") if cache else None
        self._transformer = Transformer(name, files)
        if self._transformer.is_scorer:
            message = f'The model "{name}" scores texts, and gives no vectors.'
            raise BAD_ENCODER.error(message, fix="Name a sentence encoder, or set `encoder: none`.")
        usage = self._transformer.usage
        self._pools_first = usage.get("pooling") == "first"
        self._query_prefix = usage.get("query_prefix", "")
        self._passage_prefix = usage.get("passage_prefix", "")
        self.dimensions = len(self.read("a").sentence)

    def read(self, text: str) -> Encoding:
        """Encodes one message. Nothing is cached, so nothing about it reaches the disk."""
        rows = self._rows(text)
        return Encoding(rows[0], rows[1:])

    def encode(self, texts: Sequence[str], *, as_passages: bool = False) -> Floats:
        """A float32 unit row for each text."""
        prefix = self._passage_prefix if as_passages else self._query_prefix
        texts = [prefix + text for text in texts]
        kind, limit = (_PASSAGE, _PASSAGE_PIECES) if as_passages else (_SENTENCE, MAX_PIECES)
        found = self._recall(kind, texts)
        unknown = (text for text in texts if text not in found)
        fresh = _compute_all(lambda text: self._sentence(text, limit), unknown)
        self._remember(kind, fresh)
        found |= fresh
        vectors = np.array([found[text] for text in texts], dtype=np.float32)
        return vectors.reshape(len(texts), self.dimensions)

    def encode_tokens(self, texts: Sequence[str]) -> list[Encoding]:
        """What `read` gives, for many texts."""
        found = self._recall(_ROWS, texts)
        fresh = _compute_all(self._rows, (text for text in texts if text not in found))
        self._remember(_ROWS, fresh)
        self._remember(
            _SENTENCE, {self._query_prefix + text: rows[0] for text, rows in fresh.items()}
        )
        found |= fresh
        blocks = (found[text].reshape(-1, self.dimensions) for text in texts)
        return [Encoding(rows[0], rows[1:]) for rows in blocks]

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to be one piece of the encoder's vocabulary."""
        return int((self._transformer.cut(word).texts == 0).sum()) == 1

    def _sentence(self, text: str, limit: int) -> Floats:
        return unit_rows(self._pooled(self._transformer.read([text], limit)[0].vectors))

    def _rows(self, text: str) -> Floats:
        """The sentence's vector, then each token's: the mean of the pieces that overlap it."""
        vectors, pieces = self._transformer.read([self._query_prefix + text])[0]
        starts, ends = (pieces.offsets - len(self._query_prefix)).clip(0).T
        spans = np.array([token[1:] for token in tokenize(text[: ends.max()])]).reshape(-1, 2)
        overlaps = (starts < spans[:, 1:]) & (ends > spans[:, :1])
        return unit_rows(np.vstack([self._pooled(vectors), overlaps.astype(np.float32) @ vectors]))

    def _pooled(self, vectors: Floats) -> Floats:
        pooled: Floats = vectors[0] if self._pools_first else vectors.mean(axis=0)
        return pooled

    def _recall(self, kind: str, texts: Sequence[str]) -> dict[str, Floats]:
        return self._cache.read(f"{self._fingerprint} {kind}", texts) if self._cache else {}

    def _remember(self, kind: str, vectors: Mapping[str, Floats]) -> None:
        if self._cache and vectors:
            self._cache.write(f"{self._fingerprint} {kind}", vectors)

    @cached_property
    def _fingerprint(self) -> str:
        return f"{__version__} {checksum(self.file)}"


def _compute_all(compute: Callable[[str], Floats], texts: Iterable[str]) -> dict[str, Floats]:
    unique = list(dict.fromkeys(texts))
    return dict(zip(unique, in_parallel(compute, unique), strict=True))
