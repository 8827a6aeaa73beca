"""From the network's scores for a slot to its value: an option, a yes or no, or some words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz

from sportello.core.situation import Field, Option
from sportello.nlu.reader import layout
from sportello.nlu.reader.layout import Match, Message, Range, find_matches
from sportello.text.arrays import Floats

_MAX_OPTIONS = 12
_LOOKED_AT = 40
_LONG = 5
"""From so many words on, a value is free text, and a word more or less is the same value."""
_LITTLE = 2
_UNCLEAR = 0.6
_SAME_WORD = 75
_PLAUSIBLE = 0.15
_NEARLY = 0.5
_DIMENSIONS = {"email": "email", "phone": "phone-number", "money": "amount-of-money"}
_EDGES = ' \t\r\n,;:!?"“”«»，。；：！？、'
_WORD = re.compile(r"[\u2e80-\u9fff]{1,2}|[^\W_\u2e80-\u9fff]+")
_UNBROKEN = re.compile(
    r"\d+(?:[/:.]\d+)+|(?<!\w)[@#]\w+|\b\w++(?:[@#&*_]\w++)+|(?<=《)[^《》]+(?=》)", re.ASCII
)
"""A date or an hour in figures, a handle, a ticket's number, a password, a title in Chinese."""
_COUNTING = re.compile(r"\b(?:amount|number of|num|count|quantity)\b")
"""In a slot's name, which is English in most projects of any language."""
_HOURS = ("second", "minute", "hour")


class _Guess(NamedTuple):
    value: Any
    place: Range | None = None
    is_clear: bool = True


@dataclass(frozen=True)
class Fill:
    """The likeliest thing, other than nothing, that a message says of a slot."""

    field: Field
    value: Any
    """None is the wish to change it."""
    probability: float
    untouched: float
    """The probability that the message says nothing of it."""
    place: Range | None = None
    is_clear: bool = True
    """False where the grammar finds no value of the slot's kind in the words, or several."""

    @property
    def changes_nothing(self) -> bool:
        known = self.field.value
        if isinstance(known, float) and known.is_integer():
            known = int(known)
        return known is not None and words_of(str(known)) == words_of(str(self.value))

    def overlaps(self, other: "Fill") -> bool:
        return bool(self.place and other.place and overlap(self.place, other.place))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def mentions(text: str, slot: Field, label: str) -> bool:
    """Whether the text has a word of the label, perhaps mistyped, that is not the slot's own."""
    said = words_of(text)
    return any(
        (not word.isascii() and word in text)
        or any(fuzz.ratio(word, each) >= _SAME_WORD for each in said)
        for word in set(words_of(label)) - own_words(slot)
    )


def own_words(slot: Field) -> set[str]:
    """They name the slot, and so none of its values: a boat is not a rowing boat."""
    return set(words_of(f"{slot.name} {slot.description}"))


def overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def with_likely_options(slot: Field, text: str) -> Field:
    """Of a long list, the two ends, which can be chosen by place, and those nearest the text."""
    if len(slot.options) <= _MAX_OPTIONS:
        return slot
    said = text[: layout.MAX_CHARACTERS].casefold()
    nearness = [fuzz.partial_ratio(each.label.casefold(), said) for each in slot.options]
    nearness[:5], nearness[-1] = [101] * 5, 101
    kept = sorted(np.argsort(-np.array(nearness), kind="stable")[:_MAX_OPTIONS])
    return replace(slot, options=tuple(slot.options[number] for number in kept))


class Filler:
    """Reads the slots of one message."""

    def __init__(self, message: Message, language: str) -> None:
        self._message = message
        self._text = message.text
        self._language = language

    def fill(self, slot: Field, shares: Floats) -> Fill:
        """Outcomes that come to the same value add up."""
        totals: dict[str, float] = defaultdict(float)
        guesses: dict[str, _Guess] = {}
        for outcome in np.argsort(-shares[1:])[:_LOOKED_AT] + 1:
            if guesses and shares[outcome] < 0.002:
                break
            guess = self._guess(slot, int(outcome))
            key = next(
                (k for k, other in guesses.items() if _is_same(slot, guess, other)), str(outcome)
            )
            first = guesses.setdefault(key, guess)
            # Of free text, a clause too many costs less than one too few.
            is_longer = len(words_of(str(guess.value))) > len(words_of(str(first.value)))
            if is_longer and slot.kind == "text" and shares[outcome] > _PLAUSIBLE * totals[key]:
                guesses[key] = guess
            totals[key] += float(shares[outcome])
        best = max(totals, key=totals.__getitem__)
        value, place, is_clear = guesses[best]
        # Where the network is torn over a word more or less, its first choice is mostly right.
        near = [k for k, e in guesses.items() if place and e.place and overlap(place, e.place)]
        probability = totals[best] + _NEARLY * sum(totals[key] for key in near if key != best)
        probability = probability if is_clear else min(probability, _UNCLEAR)
        return Fill(slot, value, probability, float(shares[layout.NOTHING]), place, is_clear)

    def widened(self, fill: Fill, others: Sequence[Fill]) -> Fill:
        """A day or an hour takes the words that the grammar reads with it: "next", "pm"."""
        if fill.field.kind not in ("date", "time") or fill.place is None or fill.field.options:
            return fill
        start, end = fill.place
        moments = (each for each in self._message.matches if kind_of(each) == fill.field.kind)
        if (within := [e for e in moments if start <= e.start and e.end <= end])[1:]:
            # Of "Wednesday, Thursday" the last is likelier, but it must be asked back.
            last, probability = within[-1][:2], min(fill.probability, _UNCLEAR)
            return replace(
                fill, value=self._text[slice(*last)], place=last, probability=probability
            )
        for match in self._message.matches:
            whole = (match.start, match.end)
            if match.dimension != "time" or not (match.start <= start and end <= match.end):
                continue
            rest = f"{self._text[match.start : start]} , {self._text[end : match.end]}"
            kinds = {kind_of(each) for each in find_matches(rest, self._language, ["time"])}
            is_taken = any(o is not fill and o.place and overlap(o.place, whole) for o in others)
            fits = kind_of(match) == fill.field.kind and kinds <= {fill.field.kind}
            if fits and not is_taken and match.info.get("type") != "interval":
                return replace(fill, value=self._text[match.start : match.end], place=whole)
        return fill

    def paired(self, fills: list[Fill], slots: Sequence[Field]) -> list[Fill]:
        """Two empty slots for days: the first is given a period whole, for the grammar to part."""
        pair = [each for each in slots if each.kind == "date"]
        given = [each for each in fills if each.field.kind == "date" and each.place]
        if len(pair) != 2 or not given or any(each.value or each.options for each in pair):
            return fills
        days = [each for each in self._message.matches if kind_of(each) == "date"]
        others = [each for each in fills if each not in given]
        if len(days) == 1 and {"from", "to"} <= days[0].info.keys():
            place, first, last = days[0][:2], *(days[0].info[e]["value"] for e in ("from", "to"))
            # "From the 20th to the 14th" may rather move something.
            if len(given) == 1 or first[8:10] < last[8:10]:
                whole = self._text[slice(*place)]
                return [*others, replace(given[0], field=pair[0], value=whole, place=place)]
        is_second = len(days) == 2 and overlap(days[1][:2], given[0].place or (0, 0))
        if len(given) == 1 and is_second and given[0].field.name == pair[0].name:
            return [*others, replace(given[0], is_clear=False)]
        return fills

    def anchored(self, fill: Fill) -> Fill:
        """ "The day after" counts from the day named before it, or from the one it corrects."""
        if fill.field.kind != "date" or fill.place is None:
            return fill
        days = [each for each in self._message.matches if each.dimension == "time"]
        named = [self._text[slice(*each[:2])] for each in days if each.end <= fill.place[0]]
        if not (anchor := named[-1] if named else fill.field.value):
            return fill
        joined = f"{fill.value} {anchor}"
        alone, start, both = (self._day(str(each)) for each in (fill.value, anchor, joined))
        today = layout.ANY_DAY.date()
        is_counted = alone and start and both and alone != today and both - start == alone - today
        return replace(fill, value=joined) if is_counted else fill

    def _day(self, words: str) -> date | None:
        found = find_matches(words, self._language, ["time"])
        value = found[0].info.get("value") if len(found) == 1 else None
        return date.fromisoformat(value[:10]) if value else None

    def unclaimed(self, fills: Sequence[Fill]) -> list[Match]:
        """The days to come, the hours and the amounts that no slot took."""
        if not any(each.dimension in ("time", "amount-of-money") for each in self._message.matches):
            return []
        rest = self._text[: layout.MAX_CHARACTERS]
        for start, end in (each.place for each in fills if each.place):
            rest = rest[:start] + "|" * (end - start) + rest[end:]
        labels = " ".join(o.label for each in fills for o in each.field.options).casefold()
        return [
            each
            for each in find_matches(rest, self._language)
            if (each.dimension == "amount-of-money" or _is_to_come(each))
            and rest[each.start : each.end].casefold() not in labels
        ]

    def _guess(self, slot: Field, outcome: int) -> _Guess:
        if outcome < layout.FIRST_OPTION:
            return _Guess({layout.TRUE: True, layout.FALSE: False}.get(outcome))
        number = outcome - layout.FIRST_OPTION
        if number < len(slot.options):
            typed = self._own_moment(slot, number) or self._own_figure(slot, number)
            return typed or _Guess(slot.options[number].value)
        start, end = self._trimmed(*self._message.characters(number - len(slot.options)))
        if option := named_option(slot, self._text[start:end]):
            return _Guess(option.value, (start, end))
        if count := self._count(slot, (start, end)):
            return count
        found = self._values_in(slot, (start, end))
        if found is not None and len(found) == 1:
            start, end = found[0].start, found[0].end
        is_clear = slot.kind != "choice" and (found is None or len(found) == 1)
        is_clear &= start < end and self._may_be_of_kind(slot, (start, end))
        return _Guess(self._text[start:end], (start, end), is_clear)

    def _count(self, slot: Field, place: Range) -> _Guess | None:
        """Projects keep many a count in a slot of text, and their actions want it in figures."""
        if slot.kind != "text" or not _COUNTING.search(layout.in_words(slot.name)):
            return None
        found = [each for each in self._numbers if place[0] <= each.start and each.end <= place[1]]
        if len(found) != 1:
            return None
        start, end, _, info = found[0]
        rest = words_of(f"{self._text[place[0] : start]} {self._text[end : place[1]]}")
        words = self._text[start:end]
        figures = words if any(map(str.isdigit, words)) else str(info["value"])
        return _Guess(figures, (start, end)) if own_words(slot).issuperset(rest) else None

    def _own_moment(self, slot: Field, number: int) -> _Guess | None:
        """The network takes any day for a day on offer, so the grammar reads one that is typed."""
        if slot.kind not in ("date", "time"):
            return None
        rest = text = self._text[: layout.MAX_CHARACTERS]
        label = set(words_of(slot.options[number].label))
        for each in find_matches(text, self._language, ["ordinal"]):
            if each.info.get("value") == number + 1:  # "The second one" is no 2nd of the month.
                rest = rest[: each.start] + "|" * (each.end - each.start) + rest[each.end :]
        left = find_matches(rest, self._language, ["time"])
        found = [
            each[:2]
            for each in self._message.matches
            if any(kind_of(e) == slot.kind and overlap(e[:2], each[:2]) for e in left)
            and each.dimension == "time"
        ]
        if not found or any(self._is_in(label, each) for each in found):
            return None
        return _Guess(text[slice(*found[0])], found[0], len(found) == 1)

    def _own_figure(self, slot: Field, number: int) -> _Guess | None:
        """Likewise 35 is not the 30 on a button."""
        kinds = ("number", "amount-of-money") if slot.kind in ("number", "money") else ()
        label = re.findall(r"\d+", slot.options[number].label)
        typed = [
            (each[:2], figures)
            for each in self._message.matches
            if each.dimension in kinds
            and (figures := re.findall(r"\d+", self._text[each.start : each.end]))
        ]
        if not (label and typed) or any(figures[0] in label for _, figures in typed):
            return None
        return _Guess(self._text[slice(*typed[0][0])], typed[0][0], len(typed) == 1)

    def _is_in(self, label: set[str], place: Range) -> bool:
        """But for a little word in front, as in "on Tuesday" and "at 10:30"."""
        first, *rest = words_of(self._text[slice(*place)]) or [""]
        is_little = bool(rest) and first.isascii() and first.isalpha() and len(first) <= _LITTLE
        return (is_little or first in label) and label.issuperset(rest)

    def _may_be_of_kind(self, slot: Field, place: Range) -> bool:
        """A sum of money is no day, and a name has letters."""
        found = {each.dimension for each in self._message.matches if overlap(each[:2], place)}
        if slot.kind in ("date", "time"):
            return "amount-of-money" not in found
        if slot.kind == "person":
            words = self._text[slice(*place)]
            return any(map(str.isalpha, words)) and "@" not in words
        return True

    def _values_in(self, slot: Field, place: Range) -> list[Match] | None:
        """None for a kind whose words are taken as the network gives them."""
        if slot.kind not in ("number", *_DIMENSIONS):
            return None
        found = [each for each in self._message.matches if overlap(each[:2], place)]
        own = [each for each in found if each.dimension == _DIMENSIONS.get(slot.kind)]
        if own or slot.kind in ("email", "phone"):
            return own or None
        return [each for each in self._numbers if overlap(each[:2], place)]

    @cached_property
    def _numbers(self) -> list[Match]:
        return find_matches(self._text[: layout.MAX_CHARACTERS], self._language, ["number"])

    def _trimmed(self, start: int, end: int) -> Range:
        words = self._text[start:end]
        start += len(words) - len(words.lstrip(_EDGES))
        words = words.strip(_EDGES)
        if words.endswith(".") and not re.search(r"\b\w\.$", words):
            words = words.rstrip(".")
        end = start + len(words)
        for whole in _UNBROKEN.finditer(self._text, 0, layout.MAX_CHARACTERS):
            if words and overlap(whole.span(), (start, end)):
                start, end = min(start, whole.start()), max(end, whole.end())
        return start, end


def named_option(slot: Field, words: str) -> Option | None:
    """The option with that label or, failing that, the only one with those words in its label."""
    said = words_of(words)
    exact = [each for each in slot.options if words_of(each.label) == said]
    partly = [each for each in slot.options if set(said) <= set(words_of(each.label))]
    partly *= not own_words(slot).issuperset(said) or len(said) > 1
    return next((found[0] for found in (exact, partly) if said and len(found) == 1), None)


def kind_of(match: Match) -> str:
    if match.dimension != "time":
        return "money"
    grain = match.info.get("grain") or match.info.get("from", match.info.get("to", {})).get("grain")
    return "time" if grain in _HOURS else "date"


def _is_to_come(match: Match) -> bool:
    """What is past tells a story, and "now" or "today" asks for nothing special."""
    moment = str(match.info.get("value") or "")
    if match.dimension != "time" or match.info.get("grain") == "second":
        return False
    return moment[:16] > layout.ANY_DAY.isoformat()[:16]


def _is_same(slot: Field, one: _Guess, other: _Guess) -> bool:
    if not (one.place and other.place):
        return bool(one.value == other.value)
    if slot.kind in ("date", "time"):  # The grammar reads "at 5" as it reads "5".
        return overlap(one.place, other.place) and one.is_clear == other.is_clear
    mine, theirs = (words_of(str(each.value)) for each in (one, other))
    is_long = min(len(mine), len(theirs)) >= _LONG
    return mine == theirs or (is_long and overlap(one.place, other.place))
