"""Finds values for any of a form's slots in a message, not only for the one that was asked."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sportello.core.domain import Form
from sportello.core.events import UserUttered
from sportello.core.slots import Slot, SlotMapping
from sportello.dialogue.forms.checks import CheckFailedError, as_number, checked
from sportello.dialogue.forms.confirmation import CONFIRMATION
from sportello.dialogue.forms.moments import amended
from sportello.dialogue.mappings import Fill, wants_intent
from sportello.dialogue.scene import Scene
from sportello.dialogue.stance import follows_denial
from sportello.dialogue.wording import find_words, mentioned, shown, slot_title

_CORRECTION = re.compile(
    r"^\W*(?:(?:oh|ah|hm+|u[hm]+|ok|okay|yes|sì)\b\W*)*"
    r"(?:no+|nope|sorry|wait|oops|whoops|h(?:ang|old) on|scusa\w*|aspetta|ops)\b"
    r"|\b(?:actually|instead|rather|i meant?|make (?:it|that)|change|correct|should (?:be|have)"
    r"|second thoughts?|my (?:mistake|bad)|wrong|anzi|invece|in realtà|volevo dire|intendevo"
    r"|cambia\w*|corregg\w+|modifica\w*|facciamo|sbagliat[oa]|piuttosto|meglio)\b"
    r"|^[\W哦啊呃嗯]*不(?:[，,\s]|对|是)|其实|改|换|还是|错了|应该是|我是说|等等|等一下",
    re.IGNORECASE,
)
_NAMED_VALUE = (
    r"\s*(?:(?:is|to|should be|è|in|con|deve essere)\b|[:=：]|应该是|改成|改为|换成|是)\s*"
    r"(?:(?:actually|really|in realtà)\s+)?(?P<value>\S.*)"
)
_NO_VALUE = re.compile(
    r"(?:wrong|incorrect|not\b|off$|missp|sbagliat|errat|non\b|错|不对)", re.IGNORECASE
)
_MINE = re.compile(r"\W*(?:my|il mio|la mia|我的)\s*", re.IGNORECASE)
_LONGEST_CORRECTION = 80
_BY_WORDS = SlotMapping(type="from_text")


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
    scene: Scene
    form: Form
    message: UserUttered
    filled: dict[str, Any]
    requested: str | None = None
    is_free_text: bool = False
    """The open question accepts free text, so the message is its answer unless clearly not."""

    def __post_init__(self) -> None:
        text = self.message.text or ""
        self.repeats_answer = False
        """After `spot`: the message gives a value that its slot already has."""
        self.text = "" if text.startswith("/") or self.message.is_external else text
        is_brief = len(self.text) <= _LONGEST_CORRECTION or not self.is_free_text
        has_cue = _CORRECTION.search(self.text) or self._denied_slot()
        self.is_correction = bool(self.filled and is_brief and has_cue)

    def spot(self) -> Spotted:
        sources: dict[Hashable, list[_Candidate]] = {}
        for name in self.form.required_slots:
            if slot := self.scene.domain.slots.get(name):
                for source, candidate in self._candidates(slot):
                    sources.setdefault(source, []).append(candidate)
        # In "60, not 50", the old value is no news.
        news = [each for each in sources.values() if not all(map(self._is_known, each))]
        self.repeats_answer = len(news) < len(sources)
        chosen: dict[str, Fill] = {}
        for candidates in news:
            if fill := self._choose(candidates, chosen):
                chosen[fill.slot] = fill
        spotted = Spotted()
        for name, fill in chosen.items():
            if name not in self.filled:
                spotted.answers.append(fill)
            elif not _same(fill.value, self.filled[name]):
                value = amended(self.filled[name], fill.value, self.message.entities)
                spotted.corrections.append(fill._replace(value=value))
        return spotted

    def named_slot(self) -> str | None:
        """The one answered slot that the message calls by its title, or whose value it denies."""
        titles = {slot_title(self.scene.domain, name): name for name in self.filled}
        found = mentioned(titles, self.text)
        return titles[found[0]] if len(found) == 1 else self._denied_slot()

    def own_value(self, slot: str) -> str | None:
        """The Kim of "my name is Kim"."""
        opening = _MINE.match(self.text) if len(self.text) <= _LONGEST_CORRECTION else None
        title = slot_title(self.scene.domain, slot).casefold()
        is_about_it = opening and self.text[opening.end() :].casefold().startswith(title)
        return self._value_after_title(slot) if is_about_it else None

    def _value_after_title(self, slot: str) -> str | None:
        title = find_words(slot_title(self.scene.domain, slot), self.text)
        named = title and re.match(_NAMED_VALUE, self.text[title.end() :], re.IGNORECASE)
        return named["value"].rstrip(".!。！ ") if named else None

    def _denied_slot(self) -> str | None:
        return next((name for name, old in self.filled.items() if self._denies(shown(old))), None)

    def _denies(self, words: str) -> bool:
        found = find_words(words, self.text)
        return found is not None and follows_denial(self.text[: found.start()][-40:])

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
            is_bare = self.text.strip().isdigit() and self._asks_for_time()
            order = [*named, *asked, *unasked, *([] if empty or is_bare else sure)]
        return order[0].fill if order else None

    def _asks_for_time(self) -> bool:
        slot = self.scene.domain.slots.get(self.requested or "")
        return slot is not None and any(each.entity == "time" for each in slot.mappings)

    def _candidates(self, slot: Slot) -> Iterator[tuple[Hashable, _Candidate]]:
        for mapping in slot.mappings:
            if found := list(self._from_entities(slot, mapping)):
                yield from found
                return
        for value, is_certain in self._from_words(slot):
            fill = Fill(slot.name, value, _BY_WORDS.model_copy(update={"place": slot.place}))
            yield shown(value).casefold(), _Candidate(fill, is_certain)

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
        is_read_back = self.requested == CONFIRMATION and "?" not in text
        may_change = (self.is_correction or is_read_back) and slot.name in self.filled
        if may_change and not (check and check.date):
            named = self._value_after_title(slot.name)
            if named and not _NO_VALUE.match(named):
                yield named, True
                return
        if check is None:
            return
        plain = _CORRECTION.sub(" ", text) if self.is_correction else text
        if check.choices:
            choices = mentioned(check.choices, plain)
            yield from ((choice, False) for choice in choices if not self._denies(choice))
        elif check.pattern and (
            slot.name == self.requested or not re.fullmatch(check.pattern, "word")
        ):  # A pattern that any word fits says nothing about a slot that was not asked for.
            try:
                yield checked(plain, check, self.scene.language), False
            except CheckFailedError:
                return
        elif self.is_correction and (check.min is not None or check.max is not None):
            for entity in self.message.entities:  # The 9 of "9pm" is spoken for.
                if entity["entity"] == "time":
                    plain = plain.replace(str(entity.get("text")), " ")
            number = as_number(plain, self.scene.language)
            yield from [] if number is None else [(number, False)]

    def _is_known(self, candidate: _Candidate) -> bool:
        slot = candidate.fill.slot
        return slot in self.filled and _same(candidate.fill.value, self.filled[slot])


def _same(one: Any, other: Any) -> bool:
    return shown(one).casefold() == shown(other).casefold()
