"""Finds values for any of a form's slots in a message, not only for the one that was asked."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sportello.core.domain import Form
from sportello.core.events import UserUttered
from sportello.core.slots import Slot, SlotMapping
from sportello.dialogue.forms.checks import CheckFailedError, as_number, checked
from sportello.dialogue.mappings import Fill, wants_intent
from sportello.dialogue.scene import Scene
from sportello.dialogue.wording import find_words, mentioned, shown, slot_title

_CORRECTION = re.compile(
    r"^\W*(?:(?:oh|ah|hm+|ok|okay|yes|sì)\b\W*)*(?:no+|nope|sorry|wait|oops|scusa\w*|aspetta|ops)\b"
    r"|\b(?:actually|instead|rather|i meant?|make (?:it|that)|change|correct|should (?:be|have)"
    r"|second thoughts?|my (?:mistake|bad)|wrong|anzi|invece|in realtà|volevo dire|intendevo"
    r"|cambia\w*|corregg\w+|modifica\w*|facciamo|sbagliat[oa]|piuttosto)\b"
    r"|^\W*不(?:[，,\s]|对|是)|其实|改|换|还是|错了|应该是|我是说|等等|等一下",
    re.IGNORECASE,
)
_NAMED_VALUE = (
    r"\s*(?:(?:is|to|should be|è|in|con|deve essere)\b|[:=：]|应该是|改成|改为|换成|是)\s*"
    r"(?:(?:actually|really|in realtà)\s+)?(?P<value>\S.*)"
)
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
        self.is_correction = bool(self.filled and is_brief and _CORRECTION.search(self.text))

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
                spotted.corrections.append(fill)
        return spotted

    def named_slot(self) -> str | None:
        """The one answered slot that the message calls by its title."""
        titles = {slot_title(self.scene.domain, name): name for name in self.filled}
        found = mentioned(titles, self.text)
        return titles[found[0]] if len(found) == 1 else None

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
            order = [*named, *asked, *unasked, *([] if empty else sure)]
        return order[0].fill if order else None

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
        if self.is_correction and slot.name in self.filled and not (check and check.date):
            title = find_words(slot_title(self.scene.domain, slot.name), text)
            if title and (named := re.match(_NAMED_VALUE, text[title.end() :], re.IGNORECASE)):
                yield named["value"].rstrip(".!。！ "), True
                return
        if check is None:
            return
        plain = _CORRECTION.sub(" ", text) if self.is_correction else text
        if check.choices:
            yield from ((choice, False) for choice in mentioned(check.choices, plain))
        elif check.pattern and (
            slot.name == self.requested or not re.fullmatch(check.pattern, "word")
        ):  # A pattern that any word fits says nothing about a slot that was not asked for.
            try:
                yield checked(plain, check, self.scene.language), False
            except CheckFailedError:
                return
        elif self.is_correction and (check.min is not None or check.max is not None):
            number = as_number(plain, self.scene.language)
            yield from [] if number is None else [(number, False)]

    def _is_known(self, candidate: _Candidate) -> bool:
        slot = candidate.fill.slot
        return slot in self.filled and _same(candidate.fill.value, self.filled[slot])


def _same(one: Any, other: Any) -> bool:
    return shown(one).casefold() == shown(other).casefold()
