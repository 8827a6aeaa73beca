"""The lexical features of a message."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log

from sportello.text.tokens import Token, fold

_DIGIT = re.compile(r"\d")
_CHARACTER_LENGTHS = (2, 3, 4)
_MAX_WORD = 40


def count_ngrams(tokens: Sequence[Token], patterns: Iterable[str] = ()) -> dict[str, float]:
    """Words, pairs of words, runs of characters and matched patterns, with damped counts."""
    words = [_DIGIT.sub("0", fold(token.text[:_MAX_WORD])) for token in tokens]
    ngrams = [f"w {word}" for word in words]
    ngrams += [f"w {first} {second}" for first, second in pairwise(["^", *words])]
    ngrams += [f"w <{name}>" for name in patterns]
    for word in words:
        padded = f" {word} "
        for length in _CHARACTER_LENGTHS:
            ngrams += [f"c{padded[i : i + length]}" for i in range(len(padded) - length + 1)]
    return {ngram: 1 + log(count) for ngram, count in Counter(ngrams).items()}
