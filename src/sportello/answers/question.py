"""A question as weighted terms, and how much of it a piece of text covers."""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from sportello.answers.lexicon import Lexicon
from sportello.answers.terms import LITTLE_CHARACTERS, Analyzer, is_unspaced, words_of
from sportello.core.spelling import closest_word, slips_of

_LONGEST_QUESTION = 1000
"""Characters searched for. The rest of a pasted log would cost time and add noise."""

_EARLIER_WEIGHT = 0.5
_CORRECTED_CREDIT = 0.8
_LONG_WORD = 6
_STOPWORD_SHARE = 0.25
"""Without vectors to outvote them, "I want" and "my" would decide: few pages have them."""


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
    is_foreign: bool = False
    """It is in another language than the pages, so its words prove little."""

    def coverage(self, terms: Set[str]) -> float:
        """The share of the keywords found among `terms`; rare ones count for more."""
        return _coverage(self.keywords, terms)

    def new_coverage(self, terms: Set[str]) -> float | None:
        """The same for what a follow-up adds to the earlier question, if both have keywords."""
        new = [each for each in self.keywords if each.is_new]
        return _coverage(new, terms) if 0 < len(new) < len(self.keywords) else None

    def overlap(self, terms: Set[str]) -> float:
        """The same over all the terms, for ranking."""
        found = sum(weight for term, weight in self.weights.items() if term in terms)
        return found / (sum(self.weights.values()) or 1)


def read_question(
    text: str,
    earlier: str,
    analyzer: Analyzer,
    lexicon: Lexicon,
    is_word: Callable[[str], bool] | None = None,
) -> Question:
    """`is_word` is an encoder's knowledge that "poster" is no typo for the pages' "posted"."""
    question = Question(is_foreign=_is_foreign(text[:_LONGEST_QUESTION], analyzer, lexicon))
    stopword_share = 1.0 if is_word else _STOPWORD_SHARE
    keywords: dict[str, Keyword] = {}
    for part, is_new in ((earlier[:_LONGEST_QUESTION], False), (text[:_LONGEST_QUESTION], True)):
        scale = 1.0 if is_new else _EARLIER_WEIGHT
        for typed in dict.fromkeys(analyzer.question_words(part)):
            word = _corrected(typed, analyzer, lexicon)
            if word != typed and is_word and (question.is_foreign or is_word(typed)):
                word = typed
            if word != typed:
                part = part.lower().replace(typed, word)
            share = stopword_share if analyzer.is_stopword(word) else 1.0
            question.weights |= _weights(word, scale * share, analyzer, lexicon)
            for term, pieces, size in _keywords(word, analyzer, lexicon):
                weight = scale * size * lexicon.rarity(term) / lexicon.highest_rarity
                trust = 1.0 if word == typed else _CORRECTED_CREDIT
                keywords[term] = Keyword(term, pieces, weight, trust, is_new)
        question.text = f"{question.text} {part}".strip()
    question.keywords = list(keywords.values())
    return question


def _is_foreign(text: str, analyzer: Analyzer, lexicon: Lexicon) -> bool:
    words = words_of(text)
    unknown = [word for word in words if analyzer.terms(word)[0] not in lexicon]
    own = [word for word in words if analyzer.is_stopword(word) or is_unspaced(word)]
    own = [word for word in own if len(word) > 1 and not analyzer.is_foreign(word)]
    is_all_unknown = not own and len(unknown) == len(words) >= 3
    return is_all_unknown or sum(map(analyzer.is_foreign, unknown)) > len(own)


def _coverage(keywords: list[Keyword], terms: Set[str]) -> float:
    found = sum(each.weight * each.credit(terms) for each in keywords)
    return found / (sum(each.weight for each in keywords) or 1)


def _corrected(word: str, analyzer: Analyzer, lexicon: Lexicon) -> str:
    if is_unspaced(word) or analyzer.is_stopword(word) or analyzer.terms(word)[0] in lexicon:
        return word
    known = lexicon.words_from(word[0])
    if found := closest_word(word, known):
        return found
    # The pages may have only another form of the word: "connect", for "conecting".
    repaired = (each for each in sorted(slips_of(word)) if analyzer.terms(each)[0] in lexicon)
    return next(repaired, word) if len(word) >= _LONG_WORD else word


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


def _keywords(
    word: str, analyzer: Analyzer, lexicon: Lexicon
) -> Iterator[tuple[str, tuple[str, ...], float]]:
    """Each with its pieces and its size in words: a Chinese word has about two characters."""
    if is_unspaced(word):
        for at, character in enumerate(word):
            around = (word[max(0, at - 1) : at + 1], word[at : at + 2])
            pairs = tuple(pair for pair in around if len(pair) == 2)
            # A few short pages lack "can" and "not", which would then weigh as much as the subject.
            if character not in LITTLE_CHARACTERS or any(pair in lexicon for pair in pairs):
                yield character, pairs or (word,), 0.6
    elif not analyzer.is_stopword(word):
        stem, *pieces = analyzer.terms(word)
        yield stem, tuple(pieces), 1.0
