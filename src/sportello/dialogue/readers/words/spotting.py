"""Finds values for any of a form's slots in a message, not only for the one that was asked."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sportello.core.events import UserUttered
from sportello.core.situation import CONFIRMATION
from sportello.core.slots import Slot, SlotMapping
from sportello.dialogue.mappings import Fill, wants_intent
from sportello.dialogue.readers.words import free_text
from sportello.dialogue.readers.words.stance import follows_denial, is_question, says_yes
from sportello.dialogue.readers.words.view import FormView
from sportello.dialogue.repertoire import is_persons_name
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.values import (
    CheckFailedError,
    amended,
    as_number,
    bare_name,
    checked,
    nearly_named,
)
from sportello.dialogue.wording import (
    CLAUSE_END,
    HAN,
    by_words,
    expression,
    find_words,
    mentioned,
    shown,
    slot_title,
)
from sportello.languages import pattern

_LONGEST_CORRECTION = 80
_CODE = re.compile(r"[a-z]\w*\d\w*", re.IGNORECASE | re.ASCII)
_PAUSE = re.compile(rf"[{HAN}] +[{HAN}]")
_BARE_NUMBER = re.compile(r"\s*\d+(?:st|nd|rd|th)?\s*")


class _Candidate(NamedTuple):
    fill: Fill
    is_certain: bool
    """An entity, or a value given with the slot's name; not a word that merely fits."""


@dataclass
class Spotted:
    answers: list[Fill] = field(default_factory=list)
    corrections: list[Fill] = field(default_factory=list)


@dataclass
class Spotter:
    view: FormView
    message: UserUttered
    settings: RepairSettings
    language: str
    is_free_text: bool = False
    """The open question accepts free text, so the message is its answer unless clearly not."""

    def __post_init__(self) -> None:
        view, text = self.view, self.message.text or ""
        self.form, self.filled, self.requested = view.form, view.filled, view.requested
        self.repeats_answer = False
        """After `spot`: the message gives a value that its slot already has."""
        self.text = "" if text.startswith("/") or self.message.is_external else text
        is_brief = len(self.text) <= _LONGEST_CORRECTION or not self.is_free_text
        has_cue = expression("<correction>").search(self.text) or self._denied_slot()
        self.is_correction = bool(self.filled and is_brief and (has_cue or view.was_refused))

    def spot(self) -> Spotted:
        sources: dict[Hashable, list[_Candidate]] = {}
        for name in self.form.required_slots:
            if slot := self.view.domain.slots.get(name):
                for source, candidate in self._candidates(slot):
                    sources.setdefault(source, []).append(candidate)
        # In "60, not 50", the old value is no news.
        adds = expression("<more>").search(self.text)
        news = [each for each in sources.values() if adds or not all(map(self._is_known, each))]
        self.repeats_answer = len(news) < len(sources)
        chosen: dict[str, Fill] = {}
        for candidates in news:
            if fill := self._choose(candidates, chosen):
                chosen[fill.slot] = fill
        if self.is_correction and not chosen and (fill := next(self._revisions(), None)):
            chosen[fill.slot] = fill
        spotted = Spotted()
        for name, fill in chosen.items():
            if name not in self.filled:
                spotted.answers.append(fill)
            elif not _same((fill := self._amended(fill)).value, self.filled[name]):
                spotted.corrections.append(fill)
        return spotted

    def named_slot(self) -> str | None:
        """The one answered slot that the message calls by its title, or whose value it denies."""
        domain = self.view.domain
        settled = self.form.required_slots if self.requested == CONFIRMATION else self.filled
        people = [n for n in settled if n in domain.slots and is_persons_name(domain.slots[n])]
        titles = (
            dict.fromkeys(pattern("dialogue", "name").split("|"), people[0])
            if len(people) == 1
            else {}
        )
        titles |= {slot_title(domain, name): name for name in settled}
        found = mentioned(titles, self.text)
        return titles[found[0]] if len(found) == 1 else self._denied_slot()

    def _revisions(self) -> Iterator[Fill]:
        """A new text for a free-text slot, as in "no, sorry, Kim Lee"."""
        intent = self.message.intent or ""
        is_command = intent.startswith("repair_") and intent != "repair_change"
        is_command = is_command or says_yes(self.message, self.settings)
        if is_command or is_question(self.text) or len(self.text) > _LONGEST_CORRECTION:
            return
        for name, old in reversed(self.filled.items()):
            slot = self.view.domain.slots.get(name)
            if slot and free_text.takes_text(slot) and isinstance(old, str):
                is_latest = name == next(reversed(self.filled))
                value = free_text.revised(old, self.text, is_latest=is_latest)
                titles = (slot_title(self.view.domain, each) for each in self.form.required_slots)
                if value and not mentioned(titles, value):
                    is_name = is_persons_name(slot)
                    yield _by_words(slot, bare_name(value) if is_name else value)

    def _amended(self, fill: Fill) -> Fill:
        old, new = self.filled[fill.slot], fill.value
        if all(type(each) in {int, float} for each in (old, new)) and self._is_added(new):
            return fill._replace(value=old + new)
        return fill._replace(value=amended(old, new, self.message.entities))

    def _is_added(self, number: float) -> bool:
        """In "one more is coming, so 5" the "more" is in another clause, and 5 is the total."""
        if not (more := expression("<more>").search(self.text)):
            return False
        entity = next((e for e in self.message.entities if e.get("value") == number), {})
        typed = find_words(shown(number), self.text) or more
        start, end = entity.get("start", typed.start()), entity.get("end", typed.end())
        between = self.text[min(start, more.start()) : max(end, more.end())]
        return not (CLAUSE_END.search(between) or _PAUSE.search(between))

    def _denied_slot(self) -> str | None:
        return next((name for name, old in self.filled.items() if self._denies(shown(old))), None)

    def _denies(self, words: str) -> bool:
        found = find_words(words, self.text)
        return found is not None and follows_denial(self.text[: found.start()])

    def _choose(self, candidates: list[_Candidate], taken: dict[str, Fill]) -> Fill | None:
        """The slot that a value is meant for, among those it fits."""
        free = [each for each in candidates if each.fill.slot not in taken] or candidates
        asked = [each for each in free if each.fill.slot == self.requested]
        empty = [each for each in free if each.fill.slot not in self.filled]
        named = [each for each in free if each.fill.slot == self.named_slot()]
        earlier = [each for each in free if each.fill.slot in self.filled][::-1]
        if self.is_correction:
            order = [*named, *earlier, *asked, *empty]
        elif self.is_free_text:
            order = [each for each in empty if each.is_certain and len(empty) == 1]
        else:
            is_answered = self.requested in taken
            unasked = empty if len(empty) == 1 or taken else []
            sure = [each for each in earlier if each.is_certain or not is_answered]
            # A bare "8" is a poor answer to "when?", not a new number of guests.
            is_bare = _BARE_NUMBER.fullmatch(self.text) and self._asks_for_time()
            order = [*named, *asked, *unasked, *([] if empty or is_bare else sure)]
        return order[0].fill if order else None

    def _asks_for_time(self) -> bool:
        slot = self.view.domain.slots.get(self.requested or "")
        return slot is not None and any(each.entity == "time" for each in slot.mappings)

    def _candidates(self, slot: Slot) -> Iterator[tuple[Hashable, _Candidate]]:
        for mapping in slot.mappings:
            if found := list(self._from_entities(slot, mapping)):
                yield from found
                return
        for value, is_certain in self._from_words(slot):
            yield shown(value).casefold(), _Candidate(_by_words(slot, value), is_certain)

    def _from_entities(
        self, slot: Slot, mapping: SlotMapping
    ) -> Iterator[tuple[Hashable, _Candidate]]:
        loops = {each.active_loop for each in mapping.conditions} or {self.form.name}
        if mapping.type != "from_entity" or self.form.name not in loops:
            return
        if not wants_intent(mapping, self.form, self.message.intent):
            return
        values = mapping.values_in(self.message.entities)
        for value in [values] if values and slot.type == "list" else values:
            source = shown(value).casefold(), mapping.role, mapping.group
            key = source if mapping.role or mapping.group else source[0]
            yield key, _Candidate(Fill(slot.name, value, mapping), is_certain=True)

    def _from_words(self, slot: Slot) -> Iterator[tuple[Any, bool]]:
        text, check = self.text, slot.check
        is_asked, is_filled = slot.name == self.requested, slot.name in self.filled
        is_read_back = self.requested == CONFIRMATION and "?" not in text
        may_change = (self.is_correction or is_read_back) and is_filled
        may_give = not (is_asked or is_filled) and free_text.takes_text(slot)
        may_name = (may_change and not (check and check.date)) or (
            may_give and (is_persons_name(slot) or self.requested)
        )
        if may_name and (named := free_text.named_value(slot, text)):
            yield named, True
            return
        if check is None:
            return
        plain = expression("<correction>").sub(" ", text) if self.is_correction else text
        if check.choices:
            words = by_words(check.choices, check.labels)
            choices = mentioned(words, plain)
            if not choices and is_asked:
                choices = self._named_beside_a_denied_one(list(words))
            if not choices and (is_asked or (self.is_correction and not self.is_free_text)):
                choices = nearly_named(list(words), plain.strip(" ,.!"))
                choices = choices if len(choices) == 1 else []
            yield from ((words[each], False) for each in choices if not self._denies(each))
        elif check.pattern and (
            is_asked or not re.fullmatch(check.pattern, "word")
        ):  # A pattern that any word fits says nothing about a slot that was not asked for.
            try:
                yield checked(plain, check, self.language), False
            except CheckFailedError:
                return
        elif check.min is None and check.max is None:
            return
        elif is_asked and expression(r"\W*<just_one>\W*").fullmatch(text):
            yield 1, False
        elif self.is_correction:
            for entity in self.message.entities:  # The 9 of "9pm" is spoken for.
                if entity["entity"] == "time":
                    plain = plain.replace(str(entity.get("text")), " ")
            number = as_number(_CODE.sub(" ", plain), self.language)
            if number is None and (digit := expression("<last_digit>").search(plain)):
                number = pattern("dialogue", "digits").index(digit[1]) + 1
            elif number is None and expression("<one_more>").search(text):
                number = 1
            yield from [] if number is None else [(number, False)]

    def _named_beside_a_denied_one(self, choices: list[str]) -> list[str]:
        """Of three doctors, "not Rossi, I'll try Verdi" picks one by a part of the label."""
        uses = Counter(word for each in choices for word in set(each.split()))
        by_word = {w: each for each in choices for w in each.split() if uses[w] == 1 and len(w) > 2}
        named = mentioned(by_word, self.text)
        left = [by_word[each] for each in named if not self._denies(each)]
        return left if len(left) == 1 < len(named) else []

    def _is_known(self, candidate: _Candidate) -> bool:
        slot = candidate.fill.slot
        return slot in self.filled and _same(candidate.fill.value, self.filled[slot])


def _by_words(slot: Slot, value: Any) -> Fill:
    return Fill(slot.name, value, SlotMapping(type="from_text", place=slot.place))


def _same(one: Any, other: Any) -> bool:
    return shown(one).casefold() == shown(other).casefold()
