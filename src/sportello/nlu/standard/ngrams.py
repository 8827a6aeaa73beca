"""The lexical features of a message."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log

from sportello.text.tokens import Token, fold

_DIGIT = re.compile(r"\d")
_ACCENT = re.compile("[\u0300-\u036f]")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_CHARACTER_LENGTHS = (2, 3, 4)
_MAX_WORD = 40


def count_ngrams(tokens: Sequence[Token], patterns: Iterable[str] = ()) -> dict[str, float]:
    """Damped counts. Words, their pairs and patterns start with `w`; runs of characters, `c`."""
    every = [_plain(token.text[:_MAX_WORD]) for token in tokens]
    # People punctuate as they please, so a sign counts once and does not part two words.
    words = [word for word in every if word and unicodedata.category(word[0])[0] != "P"]
    ngrams = [f"w {each}" for each in every]
    ngrams += [f"w {first} {second}" for first, second in pairwise(["^", *words])]
    ngrams += [f"w <{name}>" for name in patterns]
    for word in words:
        padded = f" {word} "
        for length in _CHARACTER_LENGTHS:
            ngrams += [f"c{padded[i : i + length]}" for i in range(len(padded) - length + 1)]
    return {ngram: 1 + log(count) for ngram, count in Counter(ngrams).items()}


def _plain(word: str) -> str:
    """`Perchééé` as `perche`, and `42` as `00`."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", fold(word)))
    return _DIGIT.sub("0", _DRAWN_OUT.sub(r"\1", bare))
