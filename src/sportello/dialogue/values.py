"""From a person's words to a slot's value: by the options on offer, its type, and its `check:`."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from sportello.core.jsontext import JsonObject
from sportello.core.phrases import Phrase
from sportello.core.situation import Field, Option
from sportello.core.slots import Slot, SlotCheck
from sportello.core.spelling import closest_word, most_alike, slips_of
from sportello.dialogue.wording import (
    HAN,
    as_moment,
    by_words,
    expression,
    mentioned,
    shown,
    whole_words,
)
from sportello.languages import table, wording
from sportello.values.figures import read_figures
from sportello.values.locales import Locale

OWN_TYPES = frozenset({"date", "time", "money", "person", "email", "phone"})

_NUMBER = re.compile(r"-?\d(?:[\d.,]*\d)?")
_CLOCK = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d")
_PIECE = re.compile(rf"\d+(?:[:.,]\d+)*|[{HAN}]|[^\W\d{HAN}]+")
_LONG_WORD = re.compile(r"[^\W\d]{6,}")
_TIME_OF_DAY = frozenset({"hour", "minute", "second"})
_CURRENCY_SIGNS = {"$": "USD CAD AUD NZD HKD SGD TWD MXN CNY", "£": "GBP", "¥": "CNY JPY"}
_FIRST_HOUR = 8
"""With nothing else to go by, "at 8" is in the morning and "at 7" in the evening."""
_LONGEST_NAME = 6


class CheckFailedError(Exception):
    def __init__(self, response: str, **values: Any) -> None:
        self.phrase = Phrase(response)
        self.values: JsonObject = values


@dataclass
class Values:
    language: str
    find: Callable[..., list[JsonObject]]
    """The grammar: the entities of some dimensions in a text."""

    def read(self, value: Any, field: Field, slot: Slot | None = None) -> Any:
        """The value in its standard form, which reads the same again. `field.value` is the old."""
        if isinstance(value, list):
            return [self.read(each, field, slot) for each in value]
        if value is None:
            return None
        if isinstance(value, str) and (option := self.picked(field, value)):
            value = option.value
        match field.kind:
            case "bool":
                return as_truth(value)
            case "choice" if slot and slot.values:
                return _choice(str(value), slot.values, slot.labels, self.language)
            case "number":
                number = self._number(value)
                return float(number) if slot and slot.type == "float" else number
        return self.of_own_type(value, slot, field.value) if slot else value

    def of_own_type(self, value: Any, slot: Slot, old: Any = None) -> Any:
        # Words that the slot takes beside its type, as "minimum" for a sum.
        words = by_words(slot.values, slot.labels)
        if slot.type in OWN_TYPES and (named := mentioned(words, str(value))):
            return words[named[0]]
        match slot.type:
            case "date":
                return self._date(value)
            case "time":
                return self._time(value, old)
            case "money":
                return self._money(value, slot.currency)
            case "email":
                return self._only(value, "email", "utter_invalid_email")["value"]
            case "phone":
                return self._only(value, "phone-number", "utter_invalid_phone")["value"]
            case "person":
                return _person(str(value))
        return value

    def picked(self, field: Field, text: str) -> Option | None:
        """The option that the text names, by its label, a part of that, or its position."""
        options, typed = field.options, text.strip(" .!。！").casefold()
        for each in options:
            if typed in {each.label.casefold(), str(each.value).casefold()}:
                return each
        if not options or len(text) > 60:
            return None
        core = whole_words("<around_option>|<polite>").sub(" ", typed).strip(" ,#")
        pieces = _pieces(core)
        found = [each for each in options if pieces and pieces <= _pieces(each.label)]
        # Beside the options 2, 4 and 6, a "3" is no position.
        is_count = field.kind in {"number", "money", "date", "time"} or any(
            _NUMBER.search(each.label) for each in options
        )
        place = self._position(core, sum(each.is_shown for each in options))
        if place and not (is_count and core.isdigit()) and options[place - 1] not in found:
            found.append(options[place - 1])
        return found[0] if len(found) == 1 else None

    def twins(self, given: JsonObject, slots: Sequence[Slot]) -> dict[str, str]:
        """ "13 January at 3pm" fills the day and the hour: the other slot, and the one given."""
        found = {}
        for slot in slots:
            others = [e.name for e in slots if {e.type, slot.type} == {"date", "time"}]
            words = len(others) == 1 and others[0] not in given and given.get(slot.name)
            if isinstance(words, str) and self._has_other_half(words, slot.type):
                found[others[0]] = slot.name
        return found

    def ends(self, given: JsonObject, slots: Sequence[Slot]) -> dict[str, str]:
        """ "From 3 to 7 June", given for the first of two days, fills both."""
        pair = [each.name for each in slots if each.type == "date"]
        words = len(pair) == 2 and pair[1] not in given and given.get(pair[0])
        found = self.find(words, "time") if isinstance(words, str) else []
        period = _details(found[0]) if len(found) == 1 else {}
        first, after = (period.get(each, {}) for each in ("from", "to"))
        if not (first.get("grain") == after.get("grain") == "day"):
            return {}
        last = date.fromisoformat(after["value"][:10]) - timedelta(days=1)
        return {pair[0]: first["value"][:10], pair[1]: last.isoformat()}

    def _has_other_half(self, words: str, kind: str) -> bool:
        """An hour in what was given as a day, or a day in what was given as an hour."""
        found = self.find(words, "time")
        if len(found) != 1 or not self._names_hour(found[0]):
            return False
        return kind == "date" or not _fits_every_day(found[0])

    def _names_hour(self, moment: JsonObject) -> bool:
        """As in Duckling, "in three days" has an hour too, but it is only the present one."""
        grain, text = _details(moment).get("grain"), moment["text"]
        for each in self.find(text, "duration") if grain == "hour" else ():
            rest = self.find(text.replace(each["text"], ""), "time")
            return any(_details(other).get("grain") in {"hour", "minute"} for other in rest)
        return grain in _TIME_OF_DAY

    def _position(self, text: str, count: int) -> int | None:
        if end := expression("(?P<first><first>)|<last>").fullmatch(text):
            return 1 if end["first"] and count else count
        if expression("<middle>").fullmatch(text):
            return (count + 1) // 2 if count % 2 else None
        found = [each for each in self.find(text, "ordinal") if each["text"] == text]
        place = int(text) if text.isdecimal() else found[0]["value"] if found else 0
        return place if 1 <= place <= count else None

    def _only(self, value: Any, dimension: str, refusal: str) -> JsonObject:
        found = self.find(str(value), dimension)
        if len({str(each["value"]) for each in found}) != 1:
            raise CheckFailedError(refusal)
        return found[0]

    def _number(self, value: Any) -> int | float:
        if not isinstance(value, str) and (number := as_number(value, self.language)) is not None:
            return number
        return self._only(value, "number", "utter_invalid_number")["value"]  # type: ignore[no-any-return]

    def _money(self, value: Any, currency: str | None) -> int | float:
        if not (isinstance(value, str) and self.find(value, "amount-of-money")):
            return self._number(value)
        found = self._only(value, "amount-of-money", "utter_invalid_number")
        unit, amount = str(_details(found).get("unit", "unknown")), found["value"]
        if isinstance(amount, dict):
            raise CheckFailedError("utter_invalid_number")
        fits = unit in {"unknown", "cent"} or currency in _CURRENCY_SIGNS.get(unit, unit).split()
        if currency and not fits:
            raise CheckFailedError("utter_invalid_currency", currency=currency)
        return amount / 100 if unit == "cent" else amount  # type: ignore[no-any-return]

    def _date(self, value: Any) -> str:
        if moment := as_moment(value):
            return moment.date().isoformat()
        if not isinstance(value, dict):
            found = self._moment(str(value), "date")
            if _details(found).get("grain") in {"week", "month", "quarter", "year"}:
                raise CheckFailedError("utter_narrow_date")
            if _fits_every_day(found):
                raise CheckFailedError("utter_invalid_date")
            value = found["value"]
        if not isinstance(value, dict):
            return str(value)[:10]
        start, end = as_moment(value.get("from")), as_moment(value.get("to"))
        if not (start and end) or end - start > timedelta(days=1):
            raise CheckFailedError("utter_narrow_date")
        return start.date().isoformat()  # A part of one day, as "tomorrow evening" is.

    def _time(self, value: Any, old: Any) -> str:
        if _CLOCK.fullmatch(text := str(value).strip()):
            return text
        if "T" in text and (moment := as_moment(text)):
            return f"{moment:%H:%M}"
        found = self._moment(text, "time")
        if not self._names_hour(found):
            raise CheckFailedError("utter_invalid_time")
        clocks = {each.time() for each in _readings(found)}
        if expression("<bare_hour>").fullmatch(found["text"]):
            clocks |= {each.replace(hour=each.hour + 12) for each in clocks if 0 < each.hour < 12}
        if _CLOCK.fullmatch(str(old)):
            return f"{nearest(clocks, time.fromisoformat(old)):%H:%M}"
        return f"{min(clocks, key=lambda each: (each.hour - _FIRST_HOUR) % 24):%H:%M}"

    def _moment(self, text: str, kind: str) -> JsonObject:
        """A bare "20" or "7" is a day or an hour only because one was asked for."""
        found = self.find(text, "time")
        if not found and kind == "date":
            respelt = _with_days_respelt(text, self.language)
            found = self.find(respelt, "time") if respelt != text else []
        is_bare = not (found or self.find(_NUMBER.sub("", text), "time"))  # Unlike "31 February".
        for candidate in (text, *_NUMBER.findall(text)[:1]) if is_bare else ():
            completed = wording(f"bare_{kind}", self.language).format(candidate)
            if found := self.find(completed, "time"):
                break
        if len(found) > 1:  # A day and an hour may stand apart, and only one is wanted.
            is_hour = kind == "time"
            found = [e for e in found if (_details(e).get("grain") in _TIME_OF_DAY) == is_hour]
        if len(found) != 1:
            raise CheckFailedError(f"utter_invalid_{kind}")
        return found[0]


def amended(old: Any, new: Any, entities: list[JsonObject]) -> Any:
    """In a slot for a whole moment, "make it 9pm" keeps the day and "no, Friday" the hour."""
    found = next((e for e in entities if e["entity"] == "time" and e.get("value") == new), {})
    was, moment = as_moment(old), as_moment(new)
    if was is None or moment is None or not found:
        return new
    if _details(found).get("grain") == "day":
        moment = datetime.combine(moment.date(), was.time(), moment.tzinfo)
    elif _fits_every_day(found):
        clock = nearest({each.time() for each in _readings(found)}, was.time())
        moment = datetime.combine(was.date(), clock, was.tzinfo)
    else:
        return new
    return moment.isoformat(timespec="milliseconds")


def nearest(clocks: set[time], old: time) -> time:
    """ "At 7" is read as 7:00 and as 19:00; the one nearer to the old time is meant."""
    return min(sorted(clocks), key=lambda each: abs(each.hour - old.hour))


def checked(value: Any, check: SlotCheck, language: str) -> Any:
    """The value in its standard form: a choice as it was declared, a number as a number."""
    if isinstance(value, list):
        return [checked(item, check, language) for item in value]
    if check.choices:
        value = _choice(str(value), check.choices, check.labels, language)
    if check.min is not None or check.max is not None:
        value = _in_range(as_number(value, language), check)
    if check.pattern is not None:
        value = _matching(shown(value).strip(), check.pattern)
    if check.date:
        _check_date(value, check.date)
    return value


def as_truth(value: Any) -> bool:
    text = str(value).strip(" .!。！")
    if not expression("<truth>|<falsehood>").fullmatch(text):
        raise CheckFailedError("utter_invalid_bool")
    return bool(expression("<truth>").fullmatch(text))


def bare_name(text: str) -> str:
    """The Kim of "it's Kim, thanks"."""
    if len(text) > 80:
        return text
    text = expression(r"^(?:<before_name>(?=\w))+").sub("", text)
    return expression(r"<after_name>?\W*$").sub("", text)


def as_number(value: Any, language: str) -> int | float | None:
    """The one number that a value has in figures."""
    if isinstance(value, str) and len(found := _NUMBER.findall(value)) == 1:
        number = read_figures(found[0], Locale.parse(language).has_decimal_comma)
        value = None if number is None else float(number)
    if isinstance(value, float):
        return None if not math.isfinite(value) else int(value) if value.is_integer() else value
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def nearly_named(choices: Sequence[str], text: str) -> list[str]:
    """The choices that the text misspells or, in Chinese, shortens to their first word."""
    typed = text.strip().casefold()[:100]
    words = set(re.findall(r"\w+", typed))
    # Within a sentence, only long words count: "shall" is not meant for "small".
    spellings = [typed, *(word for word in words if len(word) >= 6)]
    return [
        choice
        for choice in choices
        if most_alike(name := choice.casefold(), spellings, 0.8)
        or (len(name) > 3 and not words.isdisjoint(slips_of(name)))
        or (
            re.match(f"[{HAN}]{{3}}", name)
            and expression(rf"{name[:2]}(?:<word_end>|\W|$)").search(typed)
        )
    ]


def _choice(text: str, choices: Sequence[str], labels: Mapping[str, str], language: str) -> str:
    words = by_words(choices, labels)
    whole = mentioned(words, text) or nearly_named(list(words), text)
    for named in (whole, (each for each in words if set() < _pieces(text) <= _pieces(each))):
        if len(found := {words[each] for each in named}) == 1:
            return found.pop()
    comma = wording("list_separator", language)
    said = comma.join(labels.get(each, each) for each in choices)
    raise CheckFailedError("utter_invalid_choice", choices=said)


def _in_range(number: float | None, check: SlotCheck) -> float:
    if number is None:
        raise CheckFailedError("utter_invalid_number")
    if check.min is not None and number < check.min:
        raise CheckFailedError("utter_invalid_min", min=shown(check.min))
    if check.max is not None and number > check.max:
        raise CheckFailedError("utter_invalid_max", max=shown(check.max))
    return number


def _matching(text: str, pattern: str) -> str:
    """The text, or the one word in it that has the pattern, as in "it is AB1234"."""
    if re.fullmatch(pattern, text):
        return text
    words = (word.strip(".,;:!?") for word in re.findall(r"[^\s\u3000-\u9fff\uff00-\uffef]+", text))
    if len(found := {word for word in words if re.fullmatch(pattern, word)}) == 1:
        return str(found.pop())
    raise CheckFailedError("utter_invalid_format")


def _check_date(value: Any, direction: str) -> None:
    if isinstance(value, dict):
        ends = ("to", "from") if direction == "future" else ("from", "to")
        value = value.get(ends[0]) or value.get(ends[1])  # A period under way passes both.
    moment = as_moment(value)
    failure = f"utter_invalid_{direction}"
    if moment is None:
        raise CheckFailedError(failure)
    now = datetime.now(moment.tzinfo)
    # "Today" arrives as its midnight, and is neither over nor yet to begin.
    is_today = moment.time() == time.min and moment.date() == now.date()
    is_now = abs(moment - now) < timedelta(minutes=1)
    if not (is_today or is_now) and (moment > now) != (direction == "future"):
        raise CheckFailedError(failure)


def _with_days_respelt(text: str, language: str) -> str:
    days = str(table(language, "dialogue").get("days", "")).split("|")
    return _LONG_WORD.sub(lambda word: closest_word(word[0].casefold(), days) or word[0], text[:80])


def _person(text: str) -> str:
    introduced = expression("<introduction>").search(text[:200])
    name = bare_name(text[introduced.end() :] if introduced else text).strip()
    if not name or len(name.split()) > _LONGEST_NAME or re.search(r"[\d?？]", name):
        raise CheckFailedError("utter_invalid_person")
    return name


def _pieces(text: str) -> set[str]:
    """Words and numbers, so that "the 20th" is a part of "Monday 20 January"."""
    plain = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text.casefold())
    return {each.lstrip("0") or each for each in _PIECE.findall(plain)}


def _details(entity: JsonObject) -> JsonObject:
    return entity.get("additional_info") or {}


def _readings(entity: JsonObject) -> list[datetime]:
    values = (each.get("value") for each in (entity, *_details(entity).get("values", ())))
    return [moment for each in values if (moment := as_moment(each))]


def _fits_every_day(entity: JsonObject) -> bool:
    readings = sorted(set(_readings(entity)))
    recurs = len({each.time() for each in readings}) < len(readings)
    return recurs and readings[-1] - readings[0] < timedelta(days=3)
