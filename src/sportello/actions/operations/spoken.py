"""Finds the calculation in a message and turns its words into signs."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from sportello.languages import pattern
from sportello.values.chart import Chart
from sportello.values.figures import read_figures
from sportello.values.parser import LANGUAGES, load_grammar

Token = Decimal | str


# Entries of `operations.toml` with their signs. A phrase comes before any word that it begins with.
_PHRASES = {
    "filler": "", "squared": "^ 2", "cubed": "^ 3", "fourth": "^ 4",
    "fifth": "^ 5", "sixth": "^ 6", "seventh": "^ 7", "eighth": "^ 8",
    "ninth": "^ 9", "tenth": "^ 10", "rooted": "^ 0.5", "power": "^",
    "cube_root": "cbrt", "square_root": "sqrt", "square_of": "square", "cube_of": "cube",
    "half": "0.5 of", "double": "2 of", "triple": "3 of", "modulo": "mod",
    "percent": "%", "percent_before": "percent", "plus": "+", "minus": "-",
    "times": "*", "over": "/", "open": "(", "close": ")",
    "of": "of", "per": "per", "and": "and", "from": "from",
    "add": "verb+", "subtract": "verb-", "multiply": "verb*", "divide": "verb/",
    "unsupported": "unsupported",
}  # fmt: skip
_SIGNS = [signs.split() for signs in _PHRASES.values()]
_EDGE = r"(?:(?<![a-z])|(?![a-z]))"
_FIGURES = (
    r"(?P<figures>[0-9]+(?:[.,][0-9]+)*|(?<![a-z])\.[0-9]+)(?P<power>e[+-]?[0-9]{1,3}(?![0-9]))?"
)
_TOKEN = re.compile(
    "|".join(f"{_EDGE}({pattern('operations', name)}){_EDGE}" for name in _PHRASES)
    + rf"|{_FIGURES}|{pattern('operations', 'after_exponent')}|(?P<word>[a-z]+|\w)"
)
_ONLY_WORDS = re.compile(r"[^\W\d]+(?:[ -][^\W\d]+)*")
"""The grammar reads "twenty - one" as 21, but in a sum that dash is a minus."""
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")
_CONNECTIVES = ("of", "per", "and", "from")
_UNKNOWN = "?"
_ALSO_WORDS = (1, 6)
"""As in "one more: 2 + 2" and "sei capace di fare 2 + 2"."""


class _Spelled(NamedTuple):
    end: int
    value: Decimal
    is_scale: bool


def read_tokens(text: str, decimal_mark: str) -> list[Token]:
    """The numbers and signs of the one calculation in `text`; `ValueError` if that is in doubt."""
    tokens = _scan(text, decimal_mark)
    runs = [run for run in map(_trimmed, _runs(tokens)) if Decimal in map(type, run)]
    sums = [run for run in runs if len(run) > 1]
    has_stray_number = any(run[0] not in _ALSO_WORDS for run in runs if len(run) == 1)
    if "unsupported" in tokens or len(sums) != 1 or has_stray_number:
        raise ValueError(text)
    return _without_verb(sums[0])


def _scan(text: str, decimal_mark: str) -> list[Token]:
    text = unicodedata.normalize("NFKD", _SUPERSCRIPT.sub(r"^\g<0>", text)).casefold()
    text = " ".join("".join(each for each in text if not unicodedata.combining(each)).split())
    text = text.replace("’", "'").replace("⁄", "/")
    spelled = _spelled_numbers(text)
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.search(text, at):
        at, number = found.end(), spelled.get(found.start())
        if found["figures"]:
            value = _figures(found, decimal_mark)
            if (scale := spelled.get(at + text.startswith(" ", at))) and scale.is_scale:
                at, value = scale.end, value * scale.value
            tokens.append(value)
        # A number may begin with what is otherwise a filler: "un milione".
        elif number and (found["word"] or (found[1] and number.end > at)):
            at = number.end
            tokens.append(number.value)
        elif found["word"]:
            tokens.append(_UNKNOWN)
        elif found.lastindex:
            signs = _SIGNS[found.lastindex - 1]
            tokens += [Decimal(sign) if sign[0].isdigit() else sign for sign in signs]
    return tokens


def _figures(found: re.Match[str], decimal_mark: str) -> Decimal:
    value = read_figures(re.sub(r"^\.", "0.", found["figures"]), decimal_mark == ",")
    if value is None:
        raise ValueError(found[0])
    return Decimal(f"{value:f}{found['power'] or ''}")


def _spelled_numbers(text: str) -> dict[int, _Spelled]:
    """The longest number in words, of any language, that starts at each place."""
    found = [
        (start, end, -cost, kind, meaning)
        for language in LANGUAGES
        for start, end, cost, kind, meaning in Chart(
            load_grammar(language, frozenset({"number"})), text
        ).found(frozenset({"number", "scale"}), doubtful_too=True)
        if _ONLY_WORDS.fullmatch(text, start, end)
    ]
    # "A few" is a number to the grammar, but starts with no number's word.
    starts = {
        start
        for start, _, _, kind, meaning in found
        if kind == "scale" or meaning.is_spelled or not text[start].isascii()
    }
    return {
        start: _Spelled(end, Decimal(str(each if kind == "scale" else each.value)), kind == "scale")
        for start, end, _, kind, each in sorted(found, key=lambda each: each[:4])
        if start in starts
    }


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Splits at unknown words, but for a unit between a number and a sign: "5 euro + 3"."""
    runs: list[list[Token]] = [[]]
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token != _UNKNOWN:
            runs[-1].append(token)
        elif not (isinstance(before, Decimal) and after in ("+", "-", "*", "/", "per", ")")):
            runs.append([])
    return runs


def _trimmed(run: list[Token]) -> list[Token]:
    kept = [index for index, token in enumerate(run) if token not in _CONNECTIVES]
    return run[kept[0] : kept[-1] + 1] if kept else []


def _without_verb(run: list[Token]) -> list[Token]:
    """Turns "divide 10 by 2" into 10 / 2, and "subtract 2 from 5" into 5 - 2."""
    verb, *rest = run
    if not (isinstance(verb, str) and verb.startswith("verb")):
        return ["*" if token == "per" else token for token in run]
    if "from" in rest:
        index = rest.index("from")
        rest = [*rest[index + 1 :], "and", "(", *rest[:index], ")"]
    joints = ("and",) if "and" in rest else ("per",)
    return [verb[-1] if each in joints else "*" if each == "per" else each for each in rest]
