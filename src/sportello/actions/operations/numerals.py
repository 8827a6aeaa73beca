"""Numbers as people write them in a sum: in figures, or in English, Italian or Chinese words."""

import re
from decimal import Decimal

from sportello.languages import LANGUAGES, all_words, pattern, table

_VALUES: dict[str, int] = {
    word: value
    for each in LANGUAGES
    for word, value in table(each, "operations")["numbers"].items()
}
_POINT = pattern("operations", "point")
_IMPLYING_UNITS = all_words("operations", "implying_units")
"""In Chinese, a last digit after one of these counts the next unit down: "3 hundred 5" is 350."""
_SMALL_FACTORS = all_words("operations", "small_factors")
"""These multiply the number just before them; thousands and millions, all that came before."""

_ELIDES, _AFTER_ELISION = (pattern("operations", each) for each in ("elides", "after_elision"))
_ELIDED = {word[:-1]: value for word, value in _VALUES.items() if re.search(_ELIDES, word)}
_PART = re.compile(
    "|".join(sorted(_VALUES, key=len, reverse=True)).replace("cento", "cento(?!tt)")
    + f"|(?:{'|'.join(_ELIDED)})(?={_AFTER_ELISION})"
)
_WORD = f"(?:(?>{_PART.pattern}))+(?![a-z])"
_JOINT = r"(?:(?<=hundred) and |(?<=thousand) and |(?<=ty)-| )"
_WORDS = f"{_WORD}(?:{_JOINT}{_WORD})*"
_FIGURES = r"(?:[0-9]+(?:[.,][0-9]+)*|(?<![a-z])\.[0-9]+)(?:e[+-]?[0-9]{1,3}(?![0-9]))?"
_SCALE = "|".join(word for word, value in _VALUES.items() if value >= 1000)

NUMBER = f"{_FIGURES}(?: ?(?:{_SCALE})(?![a-z]))?|(?<![a-z]){_WORDS}(?: ?(?:{_POINT}) ?{_WORDS})?"
"""The pattern of one number, in text that is in lower case and has no accents."""


def number_value(text: str, decimal_mark: str) -> Decimal:
    """The value of a match of `NUMBER`. Raises `ValueError` for one such as "1.2.3"."""
    if figures := re.match(_FIGURES, text):
        scale = _VALUES.get(text[figures.end() :].strip(), 1)
        return Decimal(_plain(figures[0], decimal_mark)) * scale
    whole, *fraction = re.split(_POINT, text)
    if not fraction:
        return Decimal(_whole(_PART.findall(whole)))
    parts = _PART.findall(fraction[0])
    is_spelt_out = all(_VALUES.get(part, 10) < 10 for part in parts)
    digits = "".join(str(_VALUES[part]) for part in parts) if is_spelt_out else _whole(parts)
    return Decimal(f"{_whole(_PART.findall(whole))}.{digits}")


def _plain(figures: str, decimal_mark: str) -> str:
    """Either mark can be decimal; the language settles only "1,000" and "1.000"."""
    digits, separator, exponent = figures.partition("e")
    group_mark = "," if decimal_mark == "." else "."
    for group, point in ((group_mark, decimal_mark), (decimal_mark, group_mark)):
        is_grouped = re.fullmatch(rf"[1-9]\d{{0,2}}([{group}]\d{{3}})+([{point}]\d+)?", digits)
        if is_grouped and (group == group_mark or len(re.findall("[.,]", digits)) > 1):
            digits = digits.replace(group, "")
            break
    if len(re.findall("[.,]", digits)) > 1:
        raise ValueError(figures)
    return digits.replace(",", ".") + separator + exponent


def _whole(parts: list[str]) -> int:
    terms: list[int] = []
    for index, part in enumerate(parts):
        value = _VALUES[part] if part in _VALUES else _ELIDED[part]
        if part in _SMALL_FACTORS:
            value *= terms.pop() if terms and 0 < terms[-1] < value else 1
        elif value >= 1000:
            smaller = [term for term in terms if term < value]
            terms, value = terms[: len(terms) - len(smaller)], value * (sum(smaller) or 1)
        elif index == len(parts) - 1 > 0 and parts[index - 1] in _IMPLYING_UNITS:
            value *= _VALUES[parts[index - 1]] // 10
        if terms and terms[-1] % 10 ** len(str(value)) and value:
            raise ValueError(" ".join(parts))  # "two three" is not a number.
        terms += [value] if value else []
    return sum(terms)
