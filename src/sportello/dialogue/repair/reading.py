"""What a message that arrives during a form could be."""

from dataclasses import dataclass
from functools import cached_property

from sportello.core import events as ev
from sportello.core.names import NLU_FALLBACK, OUT_OF_SCOPE
from sportello.dialogue.forms.checks import CheckFailedError, checked
from sportello.dialogue.forms.confirmation import CONFIRMATION
from sportello.dialogue.forms.run import FormRun
from sportello.dialogue.forms.spotting import Spotted, Spotter
from sportello.dialogue.mappings import Fill, fills
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.repair import examples as intents
from sportello.dialogue.repair.acts import Plan, plan
from sportello.dialogue.repair.vocabulary import enabled_commands
from sportello.dialogue.scene import supposing

_BRIEF_MESSAGE, _SURE_OF_BRIEF = 30, 0.5
_MOSTLY = 0.6


@dataclass
class Reading:
    run: FormRun
    message: ev.UserUttered

    def __post_init__(self) -> None:
        self.scene, self.settings = self.run.scene, self.run.scene.repair
        found = fills(self.scene.domain, self.run.tracker.state, self.message)
        is_typed = not self.message.is_external
        self.mapped = [each for each in found if is_typed or each.mapping.type != "from_text"]
        """What the slot mappings make of it, as they would without repair."""
        self._own = next((each for each in self.mapped if each.slot == self.run.requested), None)
        slot = self.scene.domain.slots.get(self.run.requested or "")
        self._check = slot and slot.check

    @cached_property
    def takes_any_text(self) -> bool:
        return self._own is not None and self._own.mapping.type == "from_text" and not self._check

    @cached_property
    def is_confident(self) -> bool:
        is_known = self.message.intent not in {None, NLU_FALLBACK, OUT_OF_SCOPE}
        return is_known and self.message.confidence >= self.settings.confident

    @cached_property
    def spotter(self) -> Spotter:
        run = self.run
        filled = run.values(run.tracker)
        return Spotter(
            self.scene, run.form, self.message, filled, run.requested, self.takes_any_text
        )

    @cached_property
    def spotted(self) -> Spotted:
        found, requested = self.spotter.spot(), self.run.requested
        if not self.settings.early_answers:
            found.answers = [each for each in found.answers if each.slot == requested]
        if not self.settings.correct:
            found.corrections = []
        return found

    @cached_property
    def fits_question(self) -> bool:
        """It gives the kind of value that was asked for; free text does not count."""
        if any(each.slot == self.run.requested for each in self.spotted.answers):
            return True
        if self._own is None or self._own.mapping.type == "custom" or self.takes_any_text:
            return False
        try:
            if self._check:
                checked(self._own.value, self._check, self.scene.language)
        except CheckFailedError:
            return False
        return True

    @cached_property
    def is_plain_answer(self) -> bool:
        """It is little more than a value for the form, whatever intent it was taken for."""
        own, spotted = self._own, self.spotted
        if own and own.mapping.intent and (self.fits_question or self.takes_any_text):
            return True
        if spotted.corrections and self.spotter.is_correction and not self._starts_other_task:
            return True
        text = self.spotter.text.strip(" .!。！")
        given = (*spotted.answers, *spotted.corrections)
        lengths = [each.get("end", 0) - each.get("start", 0) for each in self.message.entities]
        covered = max(sum(lengths), sum(len(str(each.value)) for each in given if not lengths))
        return bool(text and (given or self.fits_question) and covered >= _MOSTLY * len(text))

    @cached_property
    def command(self) -> str | None:
        intent, run = self.message.intent, self.run
        if self.is_plain_answer:
            return None
        if run.requested == CONFIRMATION and not self.spotted.corrections:
            if intent == self.settings.no_intent and not self.slot_to_change:
                is_first_no = self.settings.correct and READ_BACK.read(run.tracker)
                return intents.CHANGE if is_first_no else intents.CANCEL
            if self.slot_to_change and not self.interruption:
                return intents.CHANGE
        if self.spotter.is_correction and self.slot_to_change and not self.spotted.corrections:
            return intents.CHANGE
        is_brief = len(self.spotter.text) <= _BRIEF_MESSAGE
        is_sure = self.is_confident or (is_brief and self.message.confidence >= _SURE_OF_BRIEF)
        may_answer = self.takes_any_text or self.fits_question or self.spotted.corrections
        if intent in enabled_commands(self.settings) and (is_sure or not may_answer):
            return intent
        return None

    @cached_property
    def slot_to_change(self) -> str | None:
        if not self.settings.correct:
            return None
        chosen = (
            e.get("value") for e in self.message.entities if e["entity"] == intents.SLOT_ENTITY
        )
        named = next(chosen, None) or self.spotter.named_slot()
        return named if named in self.run.form.required_slots else None

    @cached_property
    def is_covered_by_project(self) -> bool:
        """A rule or story was written for this very interruption of this form."""
        rejected = supposing(self.run.tracker, [ev.ActionExecutionRejected(self.run.form.name)])
        found = plan(self.scene, rejected) if self._interrupts else None
        return found is not None and found.first.names_loop

    @cached_property
    def interruption(self) -> Plan | None:
        """What the project does about the message outside forms, if it is meant that way."""
        found = self._outside_forms if self._interrupts else None
        if found is None or found.form == self.run.form.name:
            return None
        is_reply = self.message.intent in {self.settings.yes_intent, self.settings.no_intent}
        is_wanted = self.settings.switch_tasks if found.form else self.settings.questions
        return found if is_wanted and not is_reply else None

    def answers(self) -> list[Fill]:
        """Everything that the message fills, taken as an answer."""
        form, spotted = self.run.form, self.spotted
        found = {each.slot: each for each in (*spotted.answers, *spotted.corrections)}
        is_answer = self.takes_any_text or self.fits_question
        elsewhere = []
        for each in self.mapped:
            if each.slot not in form.required_slots or each.mapping.type == "custom":
                elsewhere.append(each)
            elif each.mapping.type == "from_entity" or each.slot in found:
                continue
            elif each.slot != self.run.requested:
                found.setdefault(each.slot, each)
            elif not found or (is_answer and not spotted.corrections):
                found[each.slot] = each
        return [*elsewhere, *found.values()]

    @cached_property
    def _interrupts(self) -> bool:
        if self.is_plain_answer or self.message.intent in {None, NLU_FALLBACK}:
            return False
        spotted = self.spotted
        may_answer = self.takes_any_text or self.fits_question or spotted.answers
        return self.is_confident or not (may_answer or spotted.corrections)

    @cached_property
    def _outside_forms(self) -> Plan | None:
        return plan(self.scene, supposing(self.run.tracker, [ev.ActiveLoop(None)]))

    @property
    def _starts_other_task(self) -> bool:
        found = self._outside_forms if self.is_confident else None
        return found is not None and found.form not in {None, self.run.form.name}
