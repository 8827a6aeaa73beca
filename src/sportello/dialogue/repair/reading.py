"""What a message that arrives during a form could be."""

from dataclasses import dataclass
from functools import cached_property

from sportello.core import events as ev
from sportello.core.names import ACTION_ANSWER, ACTION_SERVICE_STATUS, NLU_FALLBACK, OUT_OF_SCOPE
from sportello.dialogue.forms.checks import CheckFailedError, checked
from sportello.dialogue.forms.confirmation import CONFIRMATION
from sportello.dialogue.forms.run import FormRun
from sportello.dialogue.forms.spotting import Spotted, Spotter
from sportello.dialogue.mappings import Fill, fills
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.repair import examples as intents
from sportello.dialogue.repair.acts import Plan, plan
from sportello.dialogue.repair.cues import best_guess, has_cue, is_sure_to_cancel
from sportello.dialogue.repair.tasks import task_title
from sportello.dialogue.repair.vocabulary import enabled_commands
from sportello.dialogue.scene import supposing
from sportello.dialogue.stance import (
    CLAUSE_END,
    calls_off,
    declines,
    opens_by_calling_off,
    refuses_to_cancel,
    says_no,
    says_yes,
)
from sportello.dialogue.wording import find_words, shown, slot_title

_BRIEF_MESSAGE = 30
_MOSTLY = 0.6
_ARTICLE = 5
_LOOK_UPS = frozenset({ACTION_ANSWER, ACTION_SERVICE_STATUS})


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
        self._slot = self.scene.domain.slots.get(self.run.requested or "")
        self._check = self._slot and self._slot.check
        self.is_question = (self.message.text or "").rstrip().endswith(("?", "？"))

    @cached_property
    def takes_any_text(self) -> bool:
        return self._own is not None and self._own.mapping.type == "from_text" and not self._check

    @cached_property
    def is_free_text(self) -> bool:
        """Any text is a real answer, and not merely the last resort of a slot with an entity."""
        mappings = self._slot.mappings if self._slot else ()
        return self.takes_any_text and all(each.type != "from_entity" for each in mappings)

    @cached_property
    def is_yes_or_no(self) -> bool:
        return says_yes(self.message, self.settings) or says_no(self.message, self.settings)

    @cached_property
    def is_confident(self) -> bool:
        is_known = self.message.intent not in {None, NLU_FALLBACK, OUT_OF_SCOPE}
        return is_known and self.message.confidence >= self.settings.confident

    @cached_property
    def spotter(self) -> Spotter:
        run = self.run
        filled = run.values(run.tracker)
        return Spotter(self.scene, run.form, self.message, filled, run.requested, self.is_free_text)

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
        marked = sum(each.get("end", 0) - each.get("start", 0) for each in self.message.entities)
        values = [str(each.value) for each in given]
        covered = max(marked, sum(len(each) for each in values if each.lower() in text.lower()))
        return bool(text and (given or self.fits_question) and covered >= _MOSTLY * len(text))

    @cached_property
    def command(self) -> str | None:
        """The repair intent to obey, among those that are switched on."""
        wanted = None if self.is_plain_answer else self._meant_command()
        return wanted if wanted in enabled_commands(self.settings) else None

    def _meant_command(self) -> str | None:
        message, run, spotted = self.message, self.run, self.spotted
        gives_value = self.fits_question or spotted.corrections or spotted.answers
        if calls_off(message, task_title(run.form)):
            return intents.CANCEL
        if opens_by_calling_off(message) and not (gives_value or self.interruption):
            is_other_command = self.is_confident and message.intent in enabled_commands(
                self.settings
            )
            return message.intent if is_other_command else intents.CANCEL
        if run.requested == CONFIRMATION and says_yes(message, self.settings):
            return None
        if self._names_slot_to_change:
            return intents.CHANGE
        asks_why = has_cue(intents.EXPLAIN, message) and find_words(self._asked, self.spotter.text)
        if asks_why and not (gives_value or self._asks_for_else):
            return intents.EXPLAIN
        guess = self._guessed_command(gives_value=bool(gives_value))
        if guess == intents.SKIP and run.requested == CONFIRMATION:
            return self._meant_by_no() if self.is_confident else None
        is_no = not gives_value and (
            says_no(message, self.settings) or declines(message, self.settings, self._asked)
        )
        return guess or (self._meant_by_no() if is_no else None)

    def _guessed_command(self, *, gives_value: bool) -> str | None:
        """The model's choice, if it is sure enough for what obeying would throw away."""
        message, guess = self.message, best_guess(self.message)
        if guess is None or guess not in enabled_commands(self.settings):
            return None
        is_cued = has_cue(guess, message)
        if (guess == intents.WAIT and not is_cued) or refuses_to_cancel(message):
            return None
        if self.is_confident:
            return guess
        if gives_value:
            return None
        if self.takes_any_text:
            return guess if is_cued and len(self.spotter.text) <= _BRIEF_MESSAGE else None
        if guess == intents.CANCEL:
            return guess if is_sure_to_cancel(message, self.settings) else None
        return guess if is_cued or message.intent == guess else None

    @property
    def _asked(self) -> str:
        return slot_title(self.scene.domain, self.run.requested or "")

    @property
    def _names_slot_to_change(self) -> bool:
        if not self.slot_to_change or self.spotted.corrections:
            return False
        # A slot's bare name, with an article at most, says which one to change.
        title = slot_title(self.scene.domain, self.slot_to_change)
        is_bare = len(self.spotter.text) <= len(title) + _ARTICLE and not self.is_free_text
        if is_bare or self.spotter.is_correction:
            return not self._asks_for_else
        return self.run.requested == CONFIRMATION and not self.interruption

    @property
    def _asks_for_else(self) -> bool:
        return self.is_confident and self.interruption is not None

    def _meant_by_no(self) -> str | None:
        run = self.run
        if run.requested == CONFIRMATION:
            is_first_no = self.settings.correct and READ_BACK.read(run.tracker)
            return intents.CHANGE if is_first_no else intents.CANCEL
        if self._slot and self._slot.optional:
            is_answer = self.is_free_text and not declines(self.message, self.settings, self._asked)
            return None if is_answer else intents.SKIP
        return intents.CHANGE if run.values(run.tracker) and not self.is_free_text else None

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
        # Asked "what is the problem?", people describe one, in the words of a help-desk question.
        if self.is_free_text and found.first.action in _LOOK_UPS and not self.is_question:
            return None
        is_wanted = self.settings.switch_tasks if found.form else self.settings.questions
        return found if is_wanted and not self.is_yes_or_no else None

    def answers(self) -> list[Fill]:
        """Everything that the message fills, taken as an answer."""
        form, spotted = self.run.form, self.spotted
        found = {each.slot: each for each in (*spotted.answers, *spotted.corrections)}
        is_answer = self.is_free_text or self.fits_question
        elsewhere = []
        for each in self.mapped:
            if each.slot not in form.required_slots or each.mapping.type == "custom":
                elsewhere.append(each)
            elif each.mapping.type == "from_entity" or each.slot in found:
                continue
            elif each.slot != self.run.requested:
                found.setdefault(each.slot, each)
            elif not found or (is_answer and not spotted.corrections):
                own = self.is_free_text and self.spotter.own_value(each.slot)
                found[each.slot] = each._replace(value=own or each.value)
        return [*elsewhere, *found.values()]

    def answer_before_question(self) -> list[Fill]:
        """The 20 of "20, and is there a fee?"."""
        end = CLAUSE_END.search(self.spotter.text)
        opening = self.spotter.text[: end.start()] if end else ""
        return [
            each
            for each in self.spotted.answers
            if each.slot == self.run.requested
            and find_words(shown(each.value), opening)
            and len(opening) <= len(shown(each.value)) + 2 * _ARTICLE
        ]

    @cached_property
    def _interrupts(self) -> bool:
        if self.is_plain_answer or self.message.intent in {None, NLU_FALLBACK}:
            return False
        spotted = self.spotted
        # Where any text is only the last resort of a slot, a question is hardly meant for it.
        is_text = self.is_free_text or (self.takes_any_text and not self.is_question)
        may_answer = is_text or self.fits_question or spotted.answers
        return self.is_confident or not (may_answer or spotted.corrections)

    @cached_property
    def _outside_forms(self) -> Plan | None:
        return plan(self.scene, supposing(self.run.tracker, [ev.ActiveLoop(None)]))

    @property
    def _starts_other_task(self) -> bool:
        found = self._outside_forms if self.is_confident else None
        return found is not None and found.form not in {None, self.run.form.name}
