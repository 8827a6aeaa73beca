"""BM25 over posting lists. Searching needs NumPy alone, which keeps SciPy out of the server."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from sportello.answers.documents import Passage
from sportello.answers.terms import Analyzer, is_unspaced, words_of
from sportello.core.jsontext import Files, dumps, loads
from sportello.text.arrays import Floats, Integers, dump_array, load_array

K1, B = 1.2, 0.75
TITLE_WEIGHT = 2
_NO_POSTINGS = slice(0, 0)
_ARRAYS = ("starts", "passages", "strengths")
_LEVELS = 255
"""A posting's saturated frequency lies between 0 and 1, and is kept in one byte."""


@dataclass(frozen=True)
class Lexicon:
    size: int
    terms: list[str]
    """Sorted. The postings of term `n` lie between `starts[n]` and `starts[n + 1]`."""
    words: list[str]
    """Sorted: the spellings that a typo may be corrected to."""
    starts: Integers
    passages: Integers
    strengths: Integers

    def __contains__(self, term: str) -> bool:
        return self._postings(term) != _NO_POSTINGS

    def rarity(self, term: str) -> float:
        """Inverse document frequency. An unknown term is as rare as one seen once."""
        span = self._postings(term)
        count = max(1, span.stop - span.start)
        return log(1 + (self.size - count + 0.5) / (count + 0.5))

    @cached_property
    def highest_rarity(self) -> float:
        return self.rarity("")

    def scores(self, weights: Mapping[str, float]) -> Floats:
        """Each passage's BM25 score, as a share of the highest possible."""
        scores = np.zeros(self.size, dtype=np.float32)
        for term, weight in weights.items():
            span = self._postings(term)
            np.add.at(scores, self.passages[span], self.strengths[span] * np.float32(weight))
        return scores / np.float32(_LEVELS * (sum(weights.values()) or 1))

    def words_from(self, letter: str) -> list[str]:
        after = chr(ord(letter) + 1)
        return self.words[bisect_left(self.words, letter) : bisect_left(self.words, after)]

    def _postings(self, term: str) -> slice:
        at = bisect_left(self.terms, term)
        if at == len(self.terms) or self.terms[at] != term:
            return _NO_POSTINGS
        return slice(int(self.starts[at]), int(self.starts[at + 1]))

    def to_files(self) -> Files:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        lists = {"size": self.size, "terms": self.terms, "words": self.words}
        return {"lexicon.json": dumps(lists)} | {
            f"{name}.npy": dump_array(values) for name, values in arrays.items()
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Lexicon":
        arrays = {name: load_array(files[f"{name}.npy"]) for name in _ARRAYS}
        return cls(**loads(files["lexicon.json"]) | arrays)


def build_lexicon(passages: Iterable[Passage], analyzer: Analyzer) -> Lexicon:
    """Each distinct word is analysed once, and each use of it then stands for its terms."""
    used, passage_ends, words = _numbered(
        words_of(passage.text) + TITLE_WEIGHT * words_of(passage.label) for passage in passages
    )
    meant, word_ends, terms = _numbered(map(analyzer.terms, words))
    order = sorted(range(len(terms)), key=terms.__getitem__)
    ranks, size = np.argsort(order), len(passage_ends) - 1
    found, counts = array("i"), array("f")
    sizes = np.zeros(size, dtype=np.int64)
    lengths = np.zeros(size, dtype=np.float32)
    for at in range(size):
        own = used[passage_ends[at] : passage_ends[at + 1]]
        widths = word_ends[own + 1] - word_ends[own]
        lengths[at] = total = widths.sum()
        spots = np.repeat(word_ends[own + 1] - widths.cumsum(), widths) + np.arange(total)
        distinct, times = np.unique(ranks[meant[spots]], return_counts=True)
        sizes[at] = len(distinct)
        found.frombytes(distinct.astype(np.intc).tobytes())
        counts.frombytes(times.astype(np.float32).tobytes())
    damping = (K1 * (1 - B + B * lengths / lengths.mean())).astype(np.float32)
    strengths = _saturated(np.asarray(counts), np.repeat(damping, sizes))
    del counts  # At 100,000 passages each of these arrays takes 200 MB.
    starts = np.concatenate(([0], np.bincount(found, minlength=len(terms)).cumsum()))
    by_term = np.argsort(found, kind="stable")
    del found
    return Lexicon(
        size=size,
        terms=[terms[at] for at in order],
        words=sorted(word for word in words if word.isalpha() and not is_unspaced(word)),
        starts=starts.astype(np.int64),
        passages=np.repeat(np.arange(size, dtype=np.int32), sizes)[by_term],
        strengths=strengths[by_term],
    )


def _saturated(counts: Floats, damping: Floats) -> NDArray[np.uint8]:
    return np.ceil(counts / (counts + damping) * _LEVELS).astype(np.uint8)


def _numbered(
    rows: Iterable[Iterable[str]],
) -> tuple[NDArray[np.int32], NDArray[np.int32], list[str]]:
    """All the rows' items as numbers, where each row ends, and the item of each number."""
    numbers: dict[str, int] = {}
    items, ends = array("i"), array("i", [0])
    for row in rows:
        items.extend([numbers.setdefault(each, len(numbers)) for each in row])
        ends.append(len(items))
    return np.asarray(items), np.asarray(ends), list(numbers)
