"""Tells which of a few languages a message is in."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import regex

from sportello.languages import LANGUAGES, base_language, table

_LONGEST = 400
_LITTLE_WORD_ODDS = 20
"""py3langid knows runs of letters and no words, which is too little for "do I pay?"."""
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_UNSPACED_LETTER = regex.compile(f"[{_UNSPACED}]")
_WORD = regex.compile(rf"(?V1)[\p{{L}}\p{{M}}--{_UNSPACED}][\p{{L}}\p{{M}}'’--{_UNSPACED}]*")
_NOT_PROSE = regex.compile(
    r"""[\w.+-]+@\S+|\w+://\S+|\w+(?:\.[a-z]{2,}){2,}|"[^"]*"|“[^”]*”|«[^»]*»|\[[^\]]*\]""",
    regex.ASCII,
)


class Guess(NamedTuple):
    language: str
    confidence: float
    words: int
    """How many words it rests on."""


class LanguageIdentifier:
    def __init__(self, languages: Sequence[str]) -> None:
        """Of two that differ only by region, the first is found."""
        self._named = {base_language(each): each for each in reversed(languages)}
        self._model = _model(frozenset(self._named)) if len(self._named) > 1 else None
        self._little_words = _little_words(frozenset(self._named)) if self._model else {}

    def guess(self, text: str) -> Guess | None:
        if self._model is None or text.startswith("/"):
            return None
        prose, words = _prose(text[:_LONGEST])
        if not words:
            return None
        odds = {language: float(chance) for language, chance in self._model.rank(prose)}
        for word in set(prose.split()) & self._little_words.keys():
            odds[self._little_words[word]] *= _LITTLE_WORD_ODDS
        language = max(odds, key=odds.__getitem__)
        return Guess(self._named[language], odds[language] / sum(odds.values()), words)


def _little_words(languages: frozenset[str]) -> dict[str, str]:
    """Those that only one language has. None beside a language whose own are not known."""
    if not languages <= set(LANGUAGES):
        return {}
    lists = {each: set(table(each, "answers").get("stopwords", "").split()) for each in languages}
    return {
        word: language
        for language, words in lists.items()
        for word in words.difference(*(lists[each] for each in languages - {language}))
    }


def _prose(text: str) -> tuple[str, int]:
    """The person's own words, and how many: no names, addresses, numbers or quotations."""
    text = _NOT_PROSE.sub(" ", text.lower() if text.isupper() else text)
    words, unspaced = _WORD.findall(text), _UNSPACED_LETTER.findall(text)
    opens_with_name = len(words) > 1 and len(words[1]) > 1 and words[1].istitle()
    common = [
        word.lower()
        for number, word in enumerate(words)
        if not word[0].isupper() or len(word) == 1 or (number == 0 and not opens_with_name)
    ]
    # A Chinese name has up to three characters, and so counts as two words, like most others.
    if len(unspaced) - 1 > len(common):
        return "".join(unspaced), len(unspaced) - 1
    return " ".join(common), len(common)


@cache
def _model(languages: frozenset[str]) -> Any:
    from py3langid import langid

    model = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)
    if len(known := languages.intersection(model.labels)) < 2:
        return None
    model.set_languages(known)
    return model
