"""The examples that a classifier remembers, and how alike a message is to each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.standard.reading import Reading
from sportello.text.arrays import Floats, Integers, dump_array, load_array, unit_rows

_WORD_SHARE = 0.4
"""The rest goes to runs of characters."""

_DENSE_SPEED_UP = 400
"""How many products a matrix multiplication does in the time that one takes through the index."""


class Entries(NamedTuple):
    """A sparse matrix, with a row for each message and a column for each n-gram."""

    rows: Integers
    ids: Integers
    weights: Floats

    def where(self, chosen: NDArray[Any]) -> "Entries":
        return Entries(self.rows[chosen], self.ids[chosen], self.weights[chosen])


@dataclass(frozen=True)
class Vocabulary:
    ids: dict[str, int]
    rarity: Floats
    """The root of each n-gram's inverse document frequency; last, that of an unknown one."""

    def weigh(self, readings: Sequence[Reading]) -> Entries:
        """Unit rows. Unknown n-grams count in their length, so strange words lower a likeness."""
        ngrams = [ngram for reading in readings for ngram in reading.ngrams]
        counts = [count for reading in readings for count in reading.ngrams.values()]
        rows = np.repeat(np.arange(len(readings)), [len(each.ngrams) for each in readings])
        ids = np.array([self.ids.get(ngram, -1) for ngram in ngrams], dtype=np.intp)
        is_word = np.array([ngram[0] == "w" for ngram in ngrams], dtype=bool)
        weights, parts = self.rarity[ids] * counts, 2 * rows + is_word
        shares = np.where(is_word, _WORD_SHARE, 1 - _WORD_SHARE)
        weights *= np.sqrt(shares / np.bincount(parts, weights**2)[parts])
        return Entries(rows, ids, weights.astype(np.float32)).where(ids >= 0)


@dataclass(frozen=True)
class Memory:
    """The n-grams are an inverted index: `starts` cuts `rows` and `weights` by n-gram."""

    vocabulary: Vocabulary
    starts: Integers
    rows: Integers
    weights: Floats
    centre: Floats
    vectors: Floats

    @classmethod
    def build(cls, readings: Sequence[Reading]) -> "Memory":
        counts = Counter(chain.from_iterable(reading.ngrams for reading in readings))
        rarity = np.sqrt(np.log((1 + len(readings)) / (1 + np.array([*counts.values(), 0]))) + 1)
        vocabulary = Vocabulary({ngram: i for i, ngram in enumerate(counts)}, rarity.astype("f4"))
        entries = vocabulary.weigh(readings)
        rows, _, weights = entries.where(np.argsort(entries.ids, kind="stable"))
        sentences = np.array([reading.sentence for reading in readings])
        # What all of a project's examples share says nothing about which intent is meant.
        centre = sentences.mean(axis=0)
        starts, vectors = np.cumsum([0, *counts.values()]), unit_rows(sentences - centre)
        return cls(vocabulary, starts, rows.astype(np.int32), weights, centre, vectors)

    def semantic_likeness(self, readings: Sequence[Reading]) -> Floats:
        """The cosine of each message's meaning with each example's. Zero without an encoder."""
        sentences = np.array([reading.sentence for reading in readings])
        return unit_rows(sentences - self.centre) @ self.vectors.T

    def lexical_likeness(self, readings: Sequence[Reading]) -> Floats:
        """The cosine of each message's n-grams with each example's."""
        entries, shape = self.vocabulary.weigh(readings), (len(readings), len(self.vectors))
        if len(readings) == 1:
            return self._times_index(entries, shape)
        # In training, most of the products come from a few common n-grams.
        products = np.bincount(entries.ids, minlength=len(self.starts) - 1) * np.diff(self.starts)
        is_common = products * _DENSE_SPEED_UP > shape[0] * shape[1]
        common, own = np.flatnonzero(is_common), entries.where(is_common[entries.ids])
        left = np.zeros((len(readings), len(common)), dtype=np.float32)
        left[own.rows, np.searchsorted(common, own.ids)] = own.weights
        picks = Entries(np.arange(len(common)), common, np.ones(len(common), dtype=np.float32))
        right = self._times_index(picks, (len(common), shape[1]))
        return left @ right + self._times_index(entries.where(~is_common[entries.ids]), shape)

    def _times_index(self, entries: Entries, shape: tuple[int, int]) -> Floats:
        rows, ids, weights = entries
        lengths = self.starts[ids + 1] - self.starts[ids]
        shifts = self.starts[ids] - (np.cumsum(lengths) - lengths)
        found = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        cells = self.rows[found] + np.repeat(rows * shape[1], lengths)
        products = self.weights[found] * np.repeat(weights, lengths)
        return np.bincount(cells, products, shape[0] * shape[1]).astype(np.float32).reshape(shape)

    def to_files(self) -> Files:
        return {
            "ngrams.json": dumps(list(self.vocabulary.ids)),
            "rarity.npy": dump_array(self.vocabulary.rarity),
        } | {f"{name}.npy": dump_array(getattr(self, name)) for name in _ARRAYS}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Memory":
        ids = {ngram: i for i, ngram in enumerate(loads(files["ngrams.json"]))}
        arrays = {name: load_array(files[f"{name}.npy"]) for name in _ARRAYS}
        return cls(Vocabulary(ids, load_array(files["rarity.npy"])), **arrays)


_ARRAYS = ("starts", "rows", "weights", "centre", "vectors")
