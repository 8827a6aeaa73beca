"""The examples that a classifier remembers, and how alike a message is to each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sportello.core.jsontext import Files, dumps, loads
from sportello.nlu.standard.ngrams import count_ngrams
from sportello.nlu.standard.reading import Reading
from sportello.text.arrays import Floats, Integers, dump_array, load_array, unit_rows

_MAX_TOKENS = 256
"""An intent shows in the first words; the rest of a pasted page would only drown them."""

_WORD_SHARE = 0.4
"""The rest goes to runs of characters."""


@dataclass(frozen=True)
class Vocabulary:
    ids: dict[str, int]
    rarity: Floats
    """The root of each n-gram's inverse document frequency; last, that of an unknown one."""

    def weigh(self, ngrams: Mapping[str, float]) -> tuple[Integers, Floats]:
        """A unit vector. Unknown n-grams count in its length, so strange words lower a likeness."""
        ids = np.array([self.ids.get(ngram, -1) for ngram in ngrams], dtype=np.intp)
        weights = np.fromiter(ngrams.values(), np.float32) * self.rarity[ids]
        is_word = np.array([ngram[0] == "w" for ngram in ngrams], dtype=bool)
        for part, share in ((is_word, _WORD_SHARE), (~is_word, 1 - _WORD_SHARE)):
            weights[part] = unit_rows(weights[part]) * share**0.5
        return ids[ids >= 0], weights[ids >= 0]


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
        documents = [_ngrams(reading) for reading in readings]
        counts = Counter(ngram for document in documents for ngram in document)
        rarity = np.sqrt(np.log((1 + len(documents)) / (1 + np.array([*counts.values(), 0]))) + 1)
        vocabulary = Vocabulary({ngram: i for i, ngram in enumerate(counts)}, rarity.astype("f4"))
        ids, weights = zip(*map(vocabulary.weigh, documents), strict=True)
        rows = np.repeat(np.arange(len(documents)), [len(each) for each in ids])
        order = np.argsort(np.concatenate(ids), kind="stable")
        sentences = np.array([reading.sentence for reading in readings])
        # What all of a project's examples share says nothing about which intent is meant.
        centre = sentences.mean(axis=0)
        return cls(
            vocabulary,
            starts=np.cumsum([0, *counts.values()]),
            rows=rows[order].astype(np.int32),
            weights=np.concatenate(weights)[order],
            centre=centre,
            vectors=unit_rows(sentences - centre),
        )

    def lexical_likeness(self, reading: Reading) -> Floats:
        """The cosine of the message's n-grams with those of each example."""
        ids, weights = self.vocabulary.weigh(_ngrams(reading))
        lengths = self.starts[ids + 1] - self.starts[ids]
        shifts = self.starts[ids] - (np.cumsum(lengths) - lengths)
        entries = np.arange(lengths.sum()) + np.repeat(shifts, lengths)
        products = self.weights[entries] * np.repeat(weights, lengths)
        return np.bincount(self.rows[entries], products, len(self.vectors)).astype(np.float32)

    def vector(self, reading: Reading) -> Floats:
        """Its dot product with `vectors` is the likeness in meaning. Empty without an encoder."""
        return unit_rows(reading.sentence - self.centre)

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


def _ngrams(reading: Reading) -> dict[str, float]:
    patterns = dict.fromkeys(span.entity for span in reading.matches)
    return count_ngrams(reading.tokens[:_MAX_TOKENS], patterns)
