"""Numbers as people write them in a sum: in figures, or in English, Italian or Chinese words."""

import re
from decimal import Decimal


def _counted(words: str, start: int = 0, step: int = 1) -> dict[str, int]:
    groups = enumerate(words.split())
    return {word: start + index * step for index, group in groups for word in group.split("/")}


_VALUES = {
    **_counted("zero one two three four five six seven eight nine ten eleven twelve thirteen"),
    **_counted("fourteen fifteen sixteen seventeen eighteen nineteen", 14),
    **_counted("twenty thirty forty fifty sixty seventy eighty ninety hundred", 20, 10),
    **_counted("zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici"),
    **_counted("quattordici quindici sedici diciassette diciotto diciannove", 14),
    **_counted("venti trenta quaranta cinquanta sessanta settanta ottanta novanta cento", 20, 10),
    **_counted("零/〇 一 二/两 三 四 五 六 七 八 九"),
    **dict.fromkeys(("thousand", "mille", "mila"), 10**3),
    **dict.fromkeys(("million", "milione", "milioni"), 10**6),
    **dict.fromkeys(("billion", "miliardo", "miliardi"), 10**9),
    **{"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8},
}
_SMALL_FACTORS = {"hundred", "cento", "cent", "十", "百", "千"}
"""These multiply the number just before them; thousands and millions, all that came before."""

# Italian drops a vowel before "uno" and "otto": ventuno, centottanta.
_ELIDED = {word[:-1]: value for word, value in _VALUES.items() if re.search("nt[aio]$", word)}
_PART = re.compile(
    "|".join(sorted(_VALUES, key=len, reverse=True)).replace("cento", "cento(?!tt)")
    + f"|(?:{'|'.join(_ELIDED)})(?=uno|ott)"
)
_WORD = f"(?:(?>{_PART.pattern}))+(?![a-z])"
_JOINT = r"(?:(?<=hundred) and |(?<=thousand) and |(?<=ty)-| )"
_WORDS = f"{_WORD}(?:{_JOINT}{_WORD})*"
_FIGURES = r"(?:[0-9]+(?:[.,][0-9]+)*|(?<![a-z])\.[0-9]+)(?:e[+-]?[0-9]{1,3}(?![0-9]))?"
_SCALE = "|".join(word for word, value in _VALUES.items() if value >= 1000)

NUMBER = (
    f"{_FIGURES}(?: ?(?:{_SCALE})(?![a-z]))?"
    f"|(?<![a-z]){_WORDS}(?: ?(?:point|virgola|点) ?{_WORDS})?"
)
"""The pattern of one number, in text that is in lower case and has no accents."""


def number_value(text: str, decimal_mark: str) -> Decimal:
    """The value of a match of `NUMBER`. Raises `ValueError` for one such as "1.2.3"."""
    if figures := re.match(_FIGURES, text):
        scale = _VALUES.get(text[figures.end() :].strip(), 1)
        return Decimal(_plain(figures[0], decimal_mark)) * scale
    whole, *fraction = re.split("point|virgola|点", text)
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
        elif index == len(parts) - 1 > 0 and parts[index - 1] in ("百", "千", "万"):
            value *= _VALUES[parts[index - 1]] // 10  # 三百五 is 350.
        if terms and terms[-1] % 10 ** len(str(value)) and value:
            raise ValueError(" ".join(parts))  # "two three" is not a number.
        terms += [value] if value else []
    return sum(terms)
