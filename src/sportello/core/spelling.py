"""Typos: how alike two spellings are, and which known word a slip stands for.

rapidfuzz is imported at its first use, since most starts meet no typo.
"""

from collections.abc import Iterable, Sequence


def likeness(one: str, other: str) -> float:
    """The share of their letters that the two have in common, in order: from 0 to 1."""
    from rapidfuzz.distance import LCSseq

    return 2 * LCSseq.similarity(one, other) / (len(one) + len(other)) if one or other else 1.0


def most_alike(typed: str, known: Iterable[str], at_least: float) -> str | None:
    share, best = max(((likeness(typed, each), each) for each in known), default=(0, None))
    return best if share >= at_least else None


def within_slips(typed: str, known: Sequence[str], slips: int) -> list[str]:
    """The nearest first. A slip is a letter added, dropped or changed, or two swapped."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips, limit=10)
    return [word for word, _, _ in near]


def closest_word(typed: str, known: Sequence[str]) -> str | None:
    """One slip is forgiven, or two in a long word."""
    if len(typed) < 3 or not typed.isalpha():
        return None
    near = within_slips(typed, known, 2 if len(typed) >= 9 else 1)
    return next((word for word in near if _is_plausible(typed, word)), None)


def slips_of(word: str) -> set[str]:
    """The word with two neighbours swapped, or with a letter doubled or no longer doubled."""
    pairs = [(word[:at], word[at], word[at + 1], word[at + 2 :]) for at in range(len(word) - 1)]
    slips = {head + (a if a == b else b + a) + tail for head, a, b, tail in pairs}
    return slips | {word[:at] + word[at - 1 :] for at in range(1, len(word) + 1)}


def _is_plausible(typed: str, word: str) -> bool:
    """In a short word, another letter usually makes another word: "cake" is not "case"."""
    if typed[0] != word[0]:
        return False
    is_swapped = sorted(typed) == sorted(word)
    return is_swapped or len(typed) > 5 or (len(typed) != len(word) and len(word) > 3 < len(typed))
