"""A question as weighted terms, and how much of it a piece of text covers."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from sportello.answers.lexicon import Lexicon
from sportello.answers.spelling import closest_word
from sportello.answers.terms import Analyzer, is_unspaced

_LONGEST_QUESTION = 1000
"""Characters searched for. The rest of a pasted log would cost time and add noise."""

_EARLIER_WEIGHT = 0.5
_CORRECTED_CREDIT = 0.8


class Keyword(NamedTuple):
    """A word that carries meaning, or one character of unspaced script."""

    term: str
    pieces: tuple[str, ...]
    """A word's four-letter pieces, or the pairs that a character is part of."""
    weight: float
    trust: float = 1.0
    is_new: bool = True
    """False for the words that a follow-up takes over from the earlier question."""

    def credit(self, terms: Set[str]) -> float:
        shared = sum(piece in terms for piece in self.pieces)
        if is_unspaced(self.term):
            return 1.0 if shared else 0.4 * (self.term in terms)
        if self.term in terms:
            return self.trust
        share = shared / len(self.pieces)
        return self.trust * share if share >= 0.5 else 0.0


@dataclass
class Question:
    text: str = ""
    """With its typos corrected, for the encoder."""
    weights: dict[str, float] = field(default_factory=dict)
    keywords: list[Keyword] = field(default_factory=list)

    def coverage(self, terms: Set[str]) -> float:
        """The share of the keywords found among `terms`; rare ones count for more."""
        return _coverage(self.keywords, terms)

    def is_followed_up_by(self, terms: Set[str]) -> bool:
        """False when only the earlier question matched: "and pizza?" must not repeat an answer."""
        new = [each for each in self.keywords if each.is_new]
        return len(new) in (0, len(self.keywords)) or _coverage(new, terms) >= 0.5

    def overlap(self, terms: Set[str]) -> float:
        """The same over all the terms, for ranking."""
        found = sum(weight for term, weight in self.weights.items() if term in terms)
        return found / (sum(self.weights.values()) or 1)


def read_question(
    text: str, earlier: str, analyzer: Analyzer, lexicon: Lexicon, stopword_share: float
) -> Question:
    question = Question()
    keywords: dict[str, Keyword] = {}
    for part, is_new in ((earlier[:_LONGEST_QUESTION], False), (text[:_LONGEST_QUESTION], True)):
        scale = 1.0 if is_new else _EARLIER_WEIGHT
        for typed in dict.fromkeys(analyzer.question_words(part)):
            word = _corrected(typed, analyzer, lexicon)
            if word != typed:
                part = part.lower().replace(typed, word)
            share = stopword_share if analyzer.is_stopword(word) else 1.0
            question.weights |= _weights(word, scale * share, analyzer, lexicon)
            for term, pieces, size in _keywords(word, analyzer):
                weight = scale * size * lexicon.rarity(term) / lexicon.highest_rarity
                trust = 1.0 if word == typed else _CORRECTED_CREDIT
                keywords[term] = Keyword(term, pieces, weight, trust, is_new)
        question.text = f"{question.text} {part}".strip()
    question.keywords = list(keywords.values())
    return question


def _coverage(keywords: list[Keyword], terms: Set[str]) -> float:
    found = sum(each.weight * each.credit(terms) for each in keywords)
    return found / (sum(each.weight for each in keywords) or 1)


def _corrected(word: str, analyzer: Analyzer, lexicon: Lexicon) -> str:
    if is_unspaced(word) or analyzer.is_stopword(word) or analyzer.terms(word)[0] in lexicon:
        return word
    return closest_word(word, lexicon.words_from(word[0])) or word


def _weights(word: str, scale: float, analyzer: Analyzer, lexicon: Lexicon) -> dict[str, float]:
    """Little words help to rank an FAQ's questions, though they are never keywords."""
    terms = analyzer.terms(word)
    if analyzer.is_stopword(word) or is_unspaced(word):
        shares = [1.0] * len(terms)
    else:
        shares = [0.5] + [0.15] * (len(terms) - 1)
    return {
        term: scale * share * lexicon.rarity(term)
        for term, share in zip(terms, shares, strict=True)
        if term in lexicon
    }


def _keywords(word: str, analyzer: Analyzer) -> Iterator[tuple[str, tuple[str, ...], float]]:
    """Each with its pieces and its size in words: a Chinese word has about two characters."""
    if is_unspaced(word):
        for at, character in enumerate(word):
            pairs = (word[max(0, at - 1) : at + 1], word[at : at + 2])
            yield character, tuple(pair for pair in pairs if len(pair) == 2) or (word,), 0.6
    elif not analyzer.is_stopword(word):
        stem, *pieces = analyzer.terms(word)
        yield stem, tuple(pieces), 1.0
