"""The checks that a slot declares in the domain, in place of a validator."""

import math
import re
from datetime import datetime, time, timedelta
from difflib import get_close_matches
from typing import Any

from sportello.core.jsontext import JsonObject
from sportello.core.phrases import Phrase, base_language
from sportello.core.slots import SlotCheck
from sportello.dialogue import phrases
from sportello.dialogue.wording import HAN, as_moment, mentioned, shown, slips_of

_NUMBER = re.compile(r"-?\d(?:[\d.,]*\d)?")
_UNSPACED = re.compile(rf"[{HAN}]{{3}}")
_WORD_ENDS = r"(?:[的吧就啊呀好]|\W|$)"
"""Without this, "北京西站" would pass for "北京南站"."""
_DECIMAL_POINT_LANGUAGES = frozenset({"en", "zh", "ja", "ko", "hi", "th", "he"})


class CheckFailedError(Exception):
    def __init__(self, phrase: Phrase, **values: Any) -> None:
        self.phrase = phrase
        self.values: JsonObject = values


def checked(value: Any, check: SlotCheck, language: str) -> Any:
    """The value in its standard form: a choice as it was declared, a number as a number."""
    if isinstance(value, list):
        return [checked(item, check, language) for item in value]
    if check.choices:
        value = _choice(str(value), check.choices, language)
    if check.min is not None or check.max is not None:
        value = _in_range(as_number(value, language), check)
    if check.pattern is not None:
        value = _matching(shown(value).strip(), check.pattern)
    if check.date:
        _check_date(value, check.date)
    return value


def as_number(value: Any, language: str) -> int | float | None:
    """The one number in a value. Separators follow the language, and must be where it puts them."""
    if isinstance(value, str) and len(found := _NUMBER.findall(value)) == 1:
        point, group = ".," if base_language(language) in _DECIMAL_POINT_LANGUAGES else ",."
        whole, _, fraction = found[0].partition(point)
        if re.fullmatch(rf"-?\d{{1,3}}(\{group}\d{{3}})+", whole):
            whole = whole.replace(group, "")
        try:
            value = float(f"{whole}.{fraction}" if fraction else whole.replace(group, "."))
        except ValueError:
            return None
    if isinstance(value, float):
        return None if not math.isfinite(value) else int(value) if value.is_integer() else value
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def nearly_named(choices: tuple[str, ...], text: str) -> list[str]:
    """The choices that the text misspells, or shortens as "珍珠的" does "珍珠奶茶"."""
    typed = text.strip().casefold()[:100]
    words = set(re.findall(r"\w+", typed))
    # Within a sentence, only long words count: "shall" is not meant for "small".
    spellings = [typed, *(word for word in words if len(word) >= 6)]
    return [
        choice
        for choice in choices
        if get_close_matches(name := choice.casefold(), spellings, 1, 0.8)
        or (len(name) > 3 and not words.isdisjoint(slips_of(name)))
        or (_UNSPACED.match(name) and re.search(name[:2] + _WORD_ENDS, typed))
    ]


def _choice(text: str, choices: tuple[str, ...], language: str) -> str:
    if len(found := mentioned(choices, text) or nearly_named(choices, text)) == 1:
        return found[0]
    comma = "、" if base_language(language) == "zh" else ", "
    raise CheckFailedError(phrases.NOT_A_CHOICE, choices=comma.join(choices))


def _in_range(number: float | None, check: SlotCheck) -> float:
    if number is None:
        raise CheckFailedError(phrases.NOT_A_NUMBER)
    if check.min is not None and number < check.min:
        raise CheckFailedError(phrases.TOO_SMALL, min=shown(check.min))
    if check.max is not None and number > check.max:
        raise CheckFailedError(phrases.TOO_LARGE, max=shown(check.max))
    return number


def _matching(text: str, pattern: str) -> str:
    """The text, or the one word in it that has the pattern, as in "it is AB1234"."""
    if re.fullmatch(pattern, text):
        return text
    words = (word.strip(".,;:!?") for word in re.findall(r"[^\s\u3000-\u9fff\uff00-\uffef]+", text))
    if len(found := {word for word in words if re.fullmatch(pattern, word)}) == 1:
        return str(found.pop())
    raise CheckFailedError(phrases.WRONG_FORMAT)


def _check_date(value: Any, direction: str) -> None:
    if isinstance(value, dict):
        ends = ("to", "from") if direction == "future" else ("from", "to")
        value = value.get(ends[0]) or value.get(ends[1])  # A period under way passes both.
    moment = as_moment(value)
    failure = phrases.NOT_IN_FUTURE if direction == "future" else phrases.NOT_IN_PAST
    if moment is None:
        raise CheckFailedError(failure)
    now = datetime.now(moment.tzinfo)
    # "Today" arrives as its midnight, and is neither over nor yet to begin.
    is_today = moment.time() == time.min and moment.date() == now.date()
    is_now = abs(moment - now) < timedelta(minutes=1)
    if not (is_today or is_now) and (moment > now) != (direction == "future"):
        raise CheckFailedError(failure)
