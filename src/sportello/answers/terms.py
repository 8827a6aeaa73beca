"""Text as the index sees it: words, and the terms that each word is found by."""

import unicodedata
from functools import lru_cache

import regex
import Stemmer

from sportello.languages import LANGUAGES, base_language, table
from sportello.text.tokens import UNSPACED, fold

STOPWORDS = {each: tuple(table(each, "answers")["stopwords"].split()) for each in LANGUAGES}
LITTLE_CHARACTERS = frozenset(table("zh", "answers")["little_characters"])

_WORD = regex.compile(rf"{UNSPACED}+|[[\p{{L}}\p{{N}}\p{{M}}]--{UNSPACED}]+", regex.VERSION1)
_UNSPACED = regex.compile(UNSPACED)
_CHINESE_STOPWORD = regex.compile("|".join(STOPWORDS["zh"]))
_SHORT_COMPOUND = regex.compile(r"\b([a-z]{1,2})[-‐‑](?=[a-z]{2})")
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_GRAM = 4


def words_of(text: str) -> list[str]:
    """In lower case. "Wi-Fi" and "e-mail" are one word, and so is a run of unspaced script."""
    return _WORD.findall(_SHORT_COMPOUND.sub(r"\1", fold(text)))


def units_of(text: str) -> list[str]:
    """Words, or the characters of unspaced script."""
    return [unit for word in words_of(text) for unit in (word if is_unspaced(word) else [word])]


def is_unspaced(word: str) -> bool:
    return not word.isascii() and _UNSPACED.match(word) is not None


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", word)))


class Analyzer:
    def __init__(self, language: str) -> None:
        language = base_language(language)
        self._is_chinese = language == "zh"
        self._stopwords = frozenset(() if self._is_chinese else STOPWORDS.get(language, ()))
        self._all_stopwords = frozenset[str]().union(*STOPWORDS.values())
        try:
            # Latin words in Chinese text are nearly always English.
            self._stemmer = Stemmer.Stemmer("en" if language == "zh" else language)
        except KeyError:
            self._stemmer = None
        self.terms = lru_cache(maxsize=50_000)(self._terms)

    def is_stopword(self, word: str) -> bool:
        return unaccented(word) in self._stopwords

    def is_foreign(self, word: str) -> bool:
        """Whether only another language has it as a little word, or writes in its script."""
        if is_unspaced(word):
            return not self._is_chinese
        return not self.is_stopword(word) and unaccented(word) in self._all_stopwords

    def question_words(self, text: str) -> list[str]:
        """Like `words_of`, with Chinese question words and particles cut out."""
        return words_of(_CHINESE_STOPWORD.sub(" ", text))

    def terms_in(self, text: str) -> set[str]:
        return set[str]().union(*map(self.terms, words_of(text)))

    def _terms(self, word: str) -> tuple[str, ...]:
        """The stem, then the word's four-letter pieces, which survive typos and compounding.

        Unspaced script gives its characters, then each pair of them.
        """
        if is_unspaced(word):
            return (*word, *(word[at : at + 2] for at in range(len(word) - 1)))
        stem = unaccented(self._stemmer.stemWord(word) if self._stemmer else word)
        if self.is_stopword(word):
            return (stem,)
        marked = f"<{unaccented(word)[:40]}>"
        starts = range(max(1, len(marked) - _GRAM + 1))
        return (stem, *(f"#{marked[at : at + _GRAM]}" for at in starts))
