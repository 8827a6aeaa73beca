"""Which of repair's commands a message in a task gives, if any."""

from dataclasses import dataclass
from functools import cached_property

from sportello.core import commands as c
from sportello.core.names import NLU_FALLBACK
from sportello.core.situation import CONFIRMATION, Question, Task
from sportello.dialogue.readers.words import stance
from sportello.dialogue.readers.words import vocabulary as intents
from sportello.dialogue.readers.words.reply import ARTICLE, Reply
from sportello.dialogue.readers.words.vocabulary import has_cue, is_sure_to_cancel, says_more
from sportello.dialogue.wording import find_words, slot_title, whole_words

COMMANDS: dict[str | None, c.Command] = {
    **{intents.CANCEL: c.Cancel(), intents.GO_BACK: c.GoBack(), intents.REPEAT: c.Repeat()},
    **{intents.EXPLAIN: c.Explain(), intents.SKIP: c.Skip(), intents.WAIT: c.Wait()},
    intents.CHANGE: c.GoBack(ask_where=True),
}

_BRIEF_MESSAGE = 30
_NO = "a no to the read-back"


@dataclass
class Wish:
    reply: Reply
    task: Task

    def __post_init__(self) -> None:
        reply = self.reply
        self._view, self._message, self._settings = reply.view, reply.message, reply.settings
        self._enabled = intents.enabled_commands(self._settings)
        self._asked = slot_title(self._view.domain, self._view.requested or "")
        self._is_optional = reply.slot is not None and reply.slot.optional
        self._is_read_back = self._view.requested == CONFIRMATION

    def command(self, question: Question | None) -> c.Command | None:
        wanted = None if self.reply.is_plain_answer else self._by_words() or self._by_sense()
        if wanted == _NO:
            is_asked = question is not None and question.kind == "read_back"
            return c.SetSlot(question.field.name, False) if question and is_asked else c.Cancel()
        if wanted in {intents.CHANGE, intents.GO_BACK} and wanted in self._enabled and self.slot:
            return c.SetSlot(self.slot, None)
        return COMMANDS[wanted] if wanted in self._enabled else None

    @cached_property
    def slot(self) -> str | None:
        """The slot that the person wants to change."""
        if not self._settings.correct:
            return None
        entities = self._message.entities
        chosen = (each.get("value") for each in entities if each["entity"] == intents.SLOT_ENTITY)
        named = next(chosen, None) or self.reply.spotter.named_slot()
        return named if named in self._view.form.required_slots else None

    def _by_words(self) -> str | None:
        """Words that leave no doubt, whatever intent they were given."""
        reply, message, task = self.reply, self._message, self.task.title
        if stance.calls_off(message, task):
            return intents.CANCEL
        if self._is_optional and stance.declines(message, self._settings, self._asked):
            return intents.SKIP
        if stance.ends_by_calling_off(message, task) and not reply.spotted.corrections:
            return intents.CANCEL
        if stance.opens_by_calling_off(message) and not (reply.gives_value or reply.interruption):
            is_other_command = reply.is_confident and message.intent in self._enabled
            return message.intent if is_other_command else intents.CANCEL
        return None

    def _by_sense(self) -> str | None:
        reply, message = self.reply, self._message
        is_no_command = stance.says_yes(message, self._settings) or stance.hesitates(message)
        if self._is_read_back and is_no_command:
            return None
        if self._names_slot:
            return intents.CHANGE
        is_free = not (reply.gives_value or self._asks_for_else)
        if is_free and has_cue(intents.EXPLAIN, message) and find_words(self._asked, reply.text):
            return intents.EXPLAIN
        guess = self._guess()
        if guess == intents.SKIP and self._is_read_back:
            return self._meant_by_no() if reply.is_confident else None
        if guess or reply.gives_value:
            return guess
        if stance.says_no(message, self._settings):
            return self._meant_by_no()
        return intents.CHANGE if is_free and self._finds_fault else None

    def _guess(self) -> str | None:
        """The model's choice, if it is sure enough for what obeying would throw away."""
        reply, message = self.reply, self._message
        ranked = (each.get("name") for each in message.parse_data.get("intent_ranking") or ())
        guess = next((name for name in (message.intent, *ranked) if name != NLU_FALLBACK), None)
        if guess is None or guess not in self._enabled or stance.refuses_to_cancel(message):
            return None
        is_cued = has_cue(guess, message)
        if (guess == intents.WAIT and not is_cued) or self._is_answer_after_all(guess):
            return None
        if reply.is_confident:
            return guess
        if reply.gives_value:
            return None
        if reply.takes_any_text:
            return guess if is_cued and len(reply.text) <= _BRIEF_MESSAGE else None
        if guess == intents.CANCEL:
            return guess if is_sure_to_cancel(message, self._settings) else None
        return guess if is_cued or message.intent == guess else None

    def _is_answer_after_all(self, guess: str) -> bool:
        """Free text that merely has a command's word, as "nothing works" and "back pain" do."""
        reply, message = self.reply, self._message
        if not reply.is_free_text or message.confidence >= stance.CERTAIN:
            return False
        asks_to_skip = whole_words("<skipping>").search(reply.text)
        if guess == intents.SKIP and not (self._is_optional or asks_to_skip):
            return True
        is_terse = guess in {intents.GO_BACK, intents.REPEAT, intents.SKIP, intents.WAIT}
        return is_terse and says_more(guess, message, reply.language, self._asked.lower())

    def _meant_by_no(self) -> str | None:
        if self._is_read_back:
            return _NO
        if self.reply.is_free_text:  # As "no sugar" is, which a model takes for a no.
            return None
        if self._is_optional:
            return intents.SKIP
        return intents.CHANGE if self._view.filled else None

    @property
    def _names_slot(self) -> bool:
        reply = self.reply
        is_given = any(each.slot == self.slot for each in reply.spotted.answers)
        if not self.slot or is_given or reply.spotted.corrections or self._asks_for_else:
            return False
        # A slot's bare name, with an article at most, says which one to change.
        title = slot_title(self._view.domain, self.slot)
        is_bare = len(reply.text) <= len(title) + ARTICLE and not reply.is_free_text
        is_about_it = self._is_read_back and not reply.interruption
        return is_bare or reply.spotter.is_correction or is_about_it

    @property
    def _finds_fault(self) -> bool:
        """As "wrong person" does, which names neither a slot nor a new value."""
        reply = self.reply
        if reply.is_question or (reply.is_free_text and not reply.asks_name):
            return False
        has_new_value = reply.spotter.is_correction and any(map(str.isdigit, reply.text))
        if has_new_value and not reply.spotter.repeats_answer:  # That fits none of the slots.
            return True
        return bool(self._view.filled) and has_cue(intents.CHANGE, self._message)

    @property
    def _asks_for_else(self) -> bool:
        return self.reply.is_confident and self.reply.interruption is not None
