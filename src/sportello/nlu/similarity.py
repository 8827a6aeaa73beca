"""Vectors that put similar messages close together, in any language."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from sportello.nlu.standard.ngrams import count_ngrams
from sportello.text.arrays import Floats, unit_rows
from sportello.text.encoder import Encoder
from sportello.text.tokens import tokenize

_BUCKETS = 1024
_MAX_CHARACTERS = 1000
_ENCODER_SHARE = 0.7


def embed(texts: Sequence[str], encoder: Encoder | None = None) -> Floats:
    """A float32 unit row for each text: hashed n-grams, and the encoder's vector if there is one.

    The n-grams need no vocabulary, so they also serve words and languages never trained on.
    """
    lexical = np.zeros((len(texts), _BUCKETS), dtype=np.float32)
    for row, text in zip(lexical, texts, strict=True):
        for ngram, weight in count_ngrams(tokenize(text[:_MAX_CHARACTERS])).items():
            digest = crc32(ngram.encode(errors="replace"))
            row[digest % _BUCKETS] += weight if digest >> 31 else -weight
    if encoder is None or not texts:
        return unit_rows(lexical)
    dense = np.array([encoder.read(text).sentence for text in texts])
    parts = [dense * _ENCODER_SHARE**0.5, unit_rows(lexical) * (1 - _ENCODER_SHARE) ** 0.5]
    return unit_rows(np.hstack(parts))
