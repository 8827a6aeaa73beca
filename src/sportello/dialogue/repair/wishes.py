"""Which of repair's commands a message in a form gives, if any."""

from dataclasses import dataclass
from functools import cached_property

from sportello.dialogue import stance
from sportello.dialogue.forms.confirmation import CONFIRMATION
from sportello.dialogue.notes import READ_BACK
from sportello.dialogue.repair import examples as intents
from sportello.dialogue.repair.cues import (
    asks_to_skip,
    best_guess,
    has_cue,
    is_sure_to_cancel,
    says_more,
)
from sportello.dialogue.repair.reading import ARTICLE, Reading
from sportello.dialogue.repair.tasks import task_title
from sportello.dialogue.repair.vocabulary import enabled_commands
from sportello.dialogue.wording import find_words, slot_title

_BRIEF_MESSAGE = 30


@dataclass
class Wish:
    reading: Reading

    def __post_init__(self) -> None:
        reading = self.reading
        self._run, self._message, self._settings = reading.run, reading.message, reading.settings
        self._enabled = enabled_commands(self._settings)
        self._asked = slot_title(reading.scene.domain, self._run.requested or "")
        self._is_optional = reading.slot is not None and reading.slot.optional
        self._is_read_back = self._run.requested == CONFIRMATION

    @cached_property
    def command(self) -> str | None:
        """The repair intent to obey, among those that are switched on."""
        wanted = None if self.reading.is_plain_answer else self._by_words() or self._by_sense()
        return wanted if wanted in self._enabled else None

    @cached_property
    def slot(self) -> str | None:
        """The slot that the person wants to change."""
        if not self._settings.correct:
            return None
        entities = self._message.entities
        chosen = (each.get("value") for each in entities if each["entity"] == intents.SLOT_ENTITY)
        named = next(chosen, None) or self.reading.spotter.named_slot()
        return named if named in self._run.form.required_slots else None

    def _by_words(self) -> str | None:
        """Words that leave no doubt, whatever intent they were given."""
        reading, message, task = self.reading, self._message, task_title(self._run.form)
        if stance.calls_off(message, task):
            return intents.CANCEL
        if self._is_optional and stance.declines(message, self._settings, self._asked):
            return intents.SKIP
        if stance.ends_by_calling_off(message, task) and not reading.spotted.corrections:
            return intents.CANCEL
        if stance.opens_by_calling_off(message) and not (
            reading.gives_value or reading.interruption
        ):
            is_other_command = reading.is_confident and message.intent in self._enabled
            return message.intent if is_other_command else intents.CANCEL
        return None

    def _by_sense(self) -> str | None:
        reading, message = self.reading, self._message
        is_no_command = stance.says_yes(message, self._settings) or stance.hesitates(message)
        if self._is_read_back and is_no_command:
            return None
        if self._names_slot:
            return intents.CHANGE
        is_free = not (reading.gives_value or self._asks_for_else)
        if is_free and has_cue(intents.EXPLAIN, message) and find_words(self._asked, reading.text):
            return intents.EXPLAIN
        guess = self._guess()
        if guess == intents.SKIP and self._is_read_back:
            return self._meant_by_no() if reading.is_confident else None
        if guess or reading.gives_value:
            return guess
        if stance.says_no(message, self._settings):
            return self._meant_by_no()
        return intents.CHANGE if is_free and self._finds_fault else None

    def _guess(self) -> str | None:
        """The model's choice, if it is sure enough for what obeying would throw away."""
        reading, message, guess = self.reading, self._message, best_guess(self._message)
        if guess is None or guess not in self._enabled or stance.refuses_to_cancel(message):
            return None
        is_cued = has_cue(guess, message)
        if (guess == intents.WAIT and not is_cued) or self._is_answer_after_all(guess):
            return None
        if reading.is_confident:
            return guess
        if reading.gives_value:
            return None
        if guess == intents.EXPLAIN and reading.is_for_documents:
            return None
        if reading.takes_any_text:
            return guess if is_cued and len(reading.text) <= _BRIEF_MESSAGE else None
        if guess == intents.CANCEL:
            return guess if is_sure_to_cancel(message, self._settings) else None
        return guess if is_cued or message.intent == guess else None

    def _is_answer_after_all(self, guess: str) -> bool:
        """Free text that merely has a command's word, as "nothing works" and "back pain" do."""
        reading, message = self.reading, self._message
        if not reading.is_free_text or message.confidence >= stance.CERTAIN:
            return False
        if guess == intents.SKIP and not (self._is_optional or asks_to_skip(message)):
            return True
        is_terse = guess in {intents.GO_BACK, intents.REPEAT, intents.SKIP, intents.WAIT}
        return is_terse and says_more(guess, message, reading.scene.language, self._asked.lower())

    def _meant_by_no(self) -> str | None:
        run, is_free_text = self._run, self.reading.is_free_text
        if self._is_read_back:
            is_first_no = self._settings.correct and READ_BACK.read(run.tracker)
            return intents.CHANGE if is_first_no else intents.CANCEL
        if is_free_text:  # As "no sugar" is, which a model takes for a no.
            return None
        if self._is_optional:
            return intents.SKIP
        return intents.CHANGE if run.values(run.tracker) else None

    @property
    def _names_slot(self) -> bool:
        reading = self.reading
        is_given = any(each.slot == self.slot for each in reading.spotted.answers)
        if not self.slot or is_given or reading.spotted.corrections or self._asks_for_else:
            return False
        # A slot's bare name, with an article at most, says which one to change.
        title = slot_title(reading.scene.domain, self.slot)
        is_bare = len(reading.text) <= len(title) + ARTICLE and not reading.is_free_text
        is_about_it = self._is_read_back and not reading.interruption
        return is_bare or reading.spotter.is_correction or is_about_it

    @property
    def _finds_fault(self) -> bool:
        """As "wrong person" does, which names neither a slot nor a new value."""
        reading = self.reading
        if reading.is_question or (reading.is_free_text and not reading.asks_name):
            return False
        has_new_value = reading.spotter.is_correction and any(map(str.isdigit, reading.text))
        if has_new_value and not reading.spotter.repeats_answer:  # That fits none of the slots.
            return True
        return bool(self._run.values(self._run.tracker)) and has_cue(intents.CHANGE, self._message)

    @property
    def _asks_for_else(self) -> bool:
        return self.reading.is_confident and self.reading.interruption is not None
