"""Finds the word that a typo stands for."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA


def closest_word(typed: str, known: Sequence[str]) -> str | None:
    """One slip is forgiven, or two in a long word."""
    if len(typed) < 3 or not typed.isalpha():
        return None
    slips = 2 if len(typed) >= 9 else 1
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips, limit=10)
    return next((word for word, _, _ in near if _is_plausible(typed, word)), None)


def _is_plausible(typed: str, word: str) -> bool:
    """In a short word, another letter usually makes another word: "cake" is not "case"."""
    if typed[0] != word[0]:
        return False
    is_swapped = sorted(typed) == sorted(word)
    return is_swapped or len(typed) > 5 or (len(typed) != len(word) and len(word) > 3 < len(typed))
