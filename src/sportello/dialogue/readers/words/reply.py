"""What a message that arrives during a task could be."""

from dataclasses import dataclass
from functools import cached_property

from sportello.core import events as ev
from sportello.core.names import (
    ACTION_ANSWER,
    ACTION_HANDOFF,
    ACTION_SERVICE_STATUS,
    NLU_FALLBACK,
    OUT_OF_SCOPE,
)
from sportello.dialogue.mappings import Fill, fills
from sportello.dialogue.readers.words import stance
from sportello.dialogue.readers.words.free_text import looks_like_name, named_value, own_value
from sportello.dialogue.readers.words.spotting import Spotted, Spotter
from sportello.dialogue.readers.words.view import FormView
from sportello.dialogue.repertoire import Purpose, is_persons_name
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.values import CheckFailedError, bare_name, checked
from sportello.dialogue.wording import CLAUSE_END, expression, find_words, shown

_MOSTLY = 0.6
ARTICLE = 5
_SHORT_NAME = 3
_LOOK_UPS = frozenset({ACTION_ANSWER, ACTION_SERVICE_STATUS})


@dataclass
class Reply:
    view: FormView
    message: ev.UserUttered
    settings: RepairSettings
    language: str
    purpose: Purpose | None
    """What the project does about its intent outside tasks."""

    def __post_init__(self) -> None:
        found = fills(self.view.domain, self.view.state, self.message)
        self.slot = self.view.domain.slots.get(self.view.requested or "")
        self._check = self.slot and self.slot.check
        is_typed = not (self.message.is_external or (self.message.text or "/").startswith("/"))
        self.text = (self.message.text or "") if is_typed else ""
        self.asks_name = self.slot is not None and is_persons_name(self.slot)
        self.is_question = stance.is_question(self.text)
        # "Do you have a code?" is not answered by a yes.
        only_has_one = self.slot and self.slot.optional and stance.is_bare_yes(self.message)
        is_no_answer = not is_typed or only_has_one or (self.asks_name and self.is_question)
        self.mapped = [e for e in found if not (is_no_answer and e.mapping.type == "from_text")]
        """What the slot mappings make of it, as they would without repair."""
        self._own = next((each for each in self.mapped if each.slot == self.view.requested), None)

    @cached_property
    def takes_any_text(self) -> bool:
        return self._own is not None and self._own.mapping.type == "from_text" and not self._check

    @cached_property
    def is_free_text(self) -> bool:
        """Any text is a real answer, and not merely the last resort of a slot with an entity."""
        mappings = self.slot.mappings if self.slot else ()
        return self.takes_any_text and all(each.type != "from_entity" for each in mappings)

    @cached_property
    def is_yes_or_no(self) -> bool:
        is_either = stance.says_yes(self.message, self.settings) or stance.says_no(
            self.message, self.settings
        )
        return is_either and (self.is_confident or not self.is_question)

    @cached_property
    def is_confident(self) -> bool:
        is_known = self.message.intent not in {None, NLU_FALLBACK, OUT_OF_SCOPE}
        return is_known and self.message.confidence >= self.settings.confident

    @cached_property
    def spotter(self) -> Spotter:
        is_open = self.is_free_text and not self._is_about_earlier_slots
        return Spotter(self.view, self.message, self.settings, self.language, is_open)

    @property
    def _is_no_name(self) -> bool:
        if not (self.slot and self.asks_name) or named_value(self.slot, self.text):
            return False
        return len(bare_name(self.text).split()) > _SHORT_NAME and not looks_like_name(self.text)

    @property
    def _is_about_earlier_slots(self) -> bool:
        """Its values count though free text was asked: it is no name, or it orders anew."""
        if self.asks_name:
            has_number = any(each["entity"] == "number" for each in self.message.entities)
            is_known = self.message.intent != NLU_FALLBACK and not looks_like_name(self.text)
            return is_known or self._is_no_name or (has_number and len(self.text) > _SHORT_NAME)
        found = self.purpose if self.is_confident else None
        return found is not None and found.task == self.view.form.name

    @cached_property
    def spotted(self) -> Spotted:
        found, requested = self.spotter.spot(), self.view.requested
        if not self.settings.early_answers:
            found.answers = [each for each in found.answers if each.slot == requested]
        if not self.settings.correct:
            found.corrections = []
        return found

    @cached_property
    def fits_question(self) -> bool:
        """It gives the kind of value that was asked for; free text does not count."""
        if any(each.slot == self.view.requested for each in self.spotted.answers):
            return True
        if self._own is None or self._own.mapping.type == "custom" or self.takes_any_text:
            return False
        try:
            if self._check:
                checked(self._own.value, self._check, self.language)
        except CheckFailedError:
            return False
        return True

    @cached_property
    def is_plain_answer(self) -> bool:
        """It is little more than a value for the form, whatever intent it was taken for."""
        own, spotted = self._own, self.spotted
        if own and own.mapping.intent and (self.fits_question or self.takes_any_text):
            return True
        changed = (self.view.domain.slots[each.slot] for each in spotted.corrections)
        is_meant = self.spotter.is_correction or any(named_value(e, self.text) for e in changed)
        if spotted.corrections and is_meant and not self._starts_other_task:
            return True
        if (
            self.asks_name
            and looks_like_name(self.text)
            and self.message.confidence < stance.CERTAIN
        ):
            return self.takes_any_text and not stance.calls_off(self.message, "")
        if self._check and self.fits_question and self.text.isascii() and self.text.isalpha():
            return True
        text = self.text.strip(" .!。！")
        given = (*spotted.answers, *spotted.corrections)
        marked = sum(each.get("end", 0) - each.get("start", 0) for each in self.message.entities)
        values = [str(each.value) for each in given]
        covered = max(marked, sum(len(each) for each in values if each.lower() in text.lower()))
        return bool(text and (given or self.fits_question) and covered >= _MOSTLY * len(text))

    @property
    def gives_value(self) -> bool:
        return bool(self.fits_question or self.spotted.answers or self.spotted.corrections)

    @cached_property
    def interruption(self) -> Purpose | None:
        """What the project does about the message outside forms, if it is meant that way."""
        found = self.purpose if self.interrupts else None
        if found is None or found.task == self.view.form.name:
            return None
        # Asked "what is the problem?", people describe one, in the words of a help-desk question.
        is_look_up = found.action in _LOOK_UPS
        if self.is_free_text and is_look_up and not stance.has_question_mark(self.text):
            return None
        is_sure = self.is_confident or expression("<talking>").search(self.text)
        if found.action == ACTION_HANDOFF and not is_sure:
            return None
        is_wanted = self.settings.switch_tasks if found.task else self.settings.questions
        return found if is_wanted and not self.is_yes_or_no else None

    @cached_property
    def may_be_for_documents(self) -> bool:
        if not self.settings.questions or self.is_yes_or_no:
            return False
        if self.is_plain_answer or self.is_free_text:
            return False
        return self.is_question or not (self.gives_value or self.takes_any_text)

    def answers(self) -> list[Fill]:
        """Everything that the message fills, taken as an answer."""
        form, spotted = self.view.form, self.spotted
        found = {each.slot: each for each in (*spotted.answers, *spotted.corrections)}
        is_answer = self.is_free_text or self.fits_question
        for each in self.mapped:
            if each.slot not in form.required_slots or each.mapping.type == "custom":
                continue
            if each.mapping.type == "from_entity" or each.slot in found:
                continue
            if each.slot != self.view.requested:
                found.setdefault(each.slot, each)
            elif not found or (is_answer and not spotted.corrections):
                own = self.slot and self.is_free_text and own_value(self.slot, self.text)
                found[each.slot] = each._replace(value=own or each.value)
        return list(found.values())

    def answer_before_question(self) -> list[Fill]:
        """The 20 of "20, and is there a fee?"."""
        end = CLAUSE_END.search(self.text)
        opening = self.text[: end.start()] if end else ""
        return [
            each
            for each in self.spotted.answers
            if each.slot == self.view.requested
            and find_words(shown(each.value), opening)
            and len(opening) <= len(shown(each.value)) + 2 * ARTICLE
        ]

    @cached_property
    def interrupts(self) -> bool:
        if self.is_plain_answer or self.message.intent in {None, NLU_FALLBACK}:
            return False
        spotted = self.spotted
        # Where any text is only the last resort of a slot, a question is hardly meant for it.
        is_text = self.is_free_text or (self.takes_any_text and not self.is_question)
        may_answer = (is_text and not self._is_no_name) or self.fits_question or spotted.answers
        return self.is_confident or not (may_answer or spotted.corrections)

    @property
    def _starts_other_task(self) -> bool:
        found = self.purpose if self.is_confident else None
        return found is not None and found.task not in {None, self.view.form.name}
