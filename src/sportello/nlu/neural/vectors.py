"""FastText's word vectors without FastText: a table of words, and one of hashed subwords."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from sportello.core.jsontext import Files, dumps, loads
from sportello.text.arrays import Floats, Integers, dump_array, load_array
from sportello.text.tokens import Token, fold

MAX_WORD = 50
"""Characters that are read of a token."""

_ARRAYS = ("word_rows", "bucket_ids", "bucket_rows")


def words_of(tokens: Sequence[Token]) -> list[str]:
    # Folding can put a space into a token, and the word2vec format splits on spaces.
    return ["_".join(fold(token.text[:MAX_WORD]).split()) for token in tokens]


@dataclass
class WordVectors:
    words: list[str]
    subword_lengths: tuple[int, int]
    buckets: int
    word_rows: Floats
    bucket_ids: Integers
    """The buckets that training reached. The others count as zero."""
    bucket_rows: Floats

    def vector(self, word: str) -> Floats:
        """A known word's own vector; for any other, the mean of its subwords'."""
        if word in self._row_of_word:
            return np.array(self.word_rows[self._row_of_word[word]], dtype=np.float32)
        hashes = [each % self.buckets for each in self._subword_hashes(word)]
        rows = [self._row_of_bucket[each] for each in hashes if each in self._row_of_bucket]
        total: Floats = self.bucket_rows[rows].sum(axis=0, dtype=np.float32)
        return total / max(len(hashes), 1)

    def to_word2vec(self) -> str:
        """The known words in word2vec's text format."""
        lines = (
            " ".join([word, *(f"{value:.5g}" for value in row.tolist())])
            for word, row in zip(self.words, self.word_rows, strict=True)
        )
        return "\n".join(["{} {}".format(*self.word_rows.shape), *lines, ""])

    def to_files(self) -> Files:
        described = {"words.json": dumps((self.words, self.subword_lengths, self.buckets))}
        return described | {f"{name}.npy": dump_array(getattr(self, name)) for name in _ARRAYS}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Self:
        words, (shortest, longest), buckets = loads(files["words.json"])
        arrays = (load_array(files[f"{name}.npy"]) for name in _ARRAYS)
        return cls(words, (shortest, longest), buckets, *arrays)

    @cached_property
    def _row_of_word(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _row_of_bucket(self) -> dict[int, int]:
        return {bucket: row for row, bucket in enumerate(self.bucket_ids.tolist())}

    def _subword_hashes(self, word: str) -> Iterator[int]:
        """32-bit FNV-1a, which FastText feeds with bytes that it reads as signed."""
        shortest, longest = self.subword_lengths
        characters = [each.encode(errors="replace") for each in f"<{word}>"]
        for start in range(len(characters)):
            value = 2166136261
            for length, character in enumerate(characters[start : start + longest], 1):
                for byte in character:
                    value = (value ^ (byte - 256 if byte > 127 else byte)) * 16777619 & 0xFFFFFFFF
                if length >= shortest:
                    yield value
