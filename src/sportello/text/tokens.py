"""Splits text in any script into words, with no dictionary and no language setting."""

import unicodedata
from typing import NamedTuple

import regex

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]"
"""A character of a script that is written without spaces between words."""

# Marks and joiners belong to their word: Hindi vowel signs, Persian's zero-width non-joiner.
_WORD = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}\u200c\u200d]--{UNSPACED}]*"
_TOKEN = regex.compile(rf"{_WORD}|(?=[^\s\p{{Cc}}\p{{Cf}}\p{{Cs}}])\X", regex.VERSION1)


class Token(NamedTuple):
    """Offsets count code points, and `end` is exclusive."""

    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Words and numbers whole; signs, emoji and the characters of unspaced scripts one by one."""
    return [Token(match[0], *match.span()) for match in _TOKEN.finditer(text)]


def fold(text: str) -> str:
    """The text without differences of case, character width or Unicode composition."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
