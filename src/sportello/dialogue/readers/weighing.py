"""Weighs the learned reader against the project's own intents and entities.

The intents know the project's rules, and the very sentences and values that its owner taught. The
learned reader knows how people answer, correct, deny and ask. Where the two agree there is no
doubt; where they differ, the learned reader must be sure, and what only one saw is asked back.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sportello.core import commands as c
from sportello.core.commands import Command
from sportello.core.events import UserUttered
from sportello.core.names import ACTION_HANDOFF, NLU_FALLBACK
from sportello.core.situation import Field, Reader, Situation, Task
from sportello.core.slots import Slot
from sportello.dialogue.readers.vetoes import is_cancel, with_vetoes, without_unwanted
from sportello.dialogue.readers.words import stance
from sportello.dialogue.readers.words.reader import WHOLE_TEXT, WordReader
from sportello.dialogue.repertoire import Repertoire
from sportello.dialogue.wording import CLAUSE_END, shown
from sportello.text.tokens import tokenize

_LIKELY, _UNSURE, _SURE, _VERY_SURE = 0.5, 0.6, 0.85, 0.9
_PLAIN_START = 0.95
_BRIEF, _LITTLE = 3, 4
_LEADS_NOWHERE = c.AnswerQuestion | c.SmallTalk | c.NotUnderstood
_REPAIRS = c.Cancel | c.Skip | c.GoBack | c.Repeat | c.Explain | c.Wait
_READ_BY_GRAMMAR = frozenset({"date", "time", "money"})


@dataclass
class Weighing:
    words: WordReader
    learned: Reader
    repertoire: Repertoire
    name = "learned"

    async def read(self, situation: Situation, message: UserUttered) -> Sequence[Command]:
        found, text = await self.words.read(situation, message), message.text or ""
        known = [replace(each, reader=self.words.name) for each in found]
        if self.words.is_beyond_doubt(message, known):
            return known
        seen = without_unwanted(_without_extra_values(situation), message)
        heard = await self.learned.read(seen, message)
        heard = with_vetoes(mapped(heard, message, self.repertoire), known, situation, message)
        if _most(values := _values(known)) > WHOLE_TEXT and not stance.is_question(text):
            heard = [each for each in heard if not isinstance(each, c.AnswerQuestion)]
        lead = next((e for e in known if _intent_of(e) or isinstance(e, c.AskWhich)), None)
        if lead is None and _asks_surely(heard) and (intent := self._likely_question(message)):
            lead = c.AnswerQuestion(intent, confidence=message.confidence, reader=self.words.name)
        if lead:
            return self._against_intent(lead, known, heard, message)
        if all(map(_is_repair, known)):
            if _overrules(heard, known[0]):
                return heard
            is_guess = situation.task and self._only_guesses_a_cancel(known, heard, message)
            return [replace(each, confidence=_UNSURE) for each in known] if is_guess else known
        if values:
            return self._against_values(values, known, heard, message)
        heard = [e for e in heard if not isinstance(e, c.SmallTalk) or e.confidence >= _LIKELY]
        if _is_silent(heard) and _is_brief(message) and stance.without_opener(text)[1]:
            return [c.SmallTalk(words=text, reader=self.words.name)]  # A greeting.
        if message.intent == NLU_FALLBACK and not situation.task and self._is_guess(heard):
            return known  # Neither has an idea, and a guess would hide that it was a miss.
        return heard if heard and (situation.question or not _is_silent(heard)) else known

    def _only_guesses_a_cancel(
        self, known: list[Command], heard: list[Command], message: UserUttered
    ) -> bool:
        """Losing a task's answers takes both readers, a confident intent or the very word."""
        is_disputed = is_cancel(known) and not (is_cancel(heard) or _is_no(heard))
        is_confident = message.confidence >= self.repertoire.repair.confident
        return is_disputed and not (is_confident or stance.speaks_of_cancelling(message.text or ""))

    def _against_values(
        self,
        values: list[c.SetSlot],
        known: list[Command],
        heard: list[Command],
        message: UserUttered,
    ) -> Sequence[Command]:
        if any(isinstance(each, c.StartTask) for each in heard) and _least(heard) >= _SURE:
            return heard
        others = [each for each in heard if not isinstance(each, c.SetSlot)]
        is_free = self._takes_any_text(values[0])
        if is_free and _is_unsure_of_the_edge(heard, values[0], message):
            return known
        if not _values(heard) and not _is_silent(heard) and _least(heard) >= _SURE:
            return heard  # A question about a value, a refusal of one, or "I don't know yet".
        if any(isinstance(each, c.StartTask) for each in heard):
            return heard if _least(values) <= WHOLE_TEXT else known
        is_faint = not _values(heard) and _most(heard) < _LIKELY
        if is_free and (is_faint or _is_silent(heard)) and not _is_brief(message):
            # Or free text that the reader cannot make out could never be given.
            return [replace(e, confidence=min(e.confidence, _UNSURE)) for e in values]
        seen = {each.slot for each in _values(heard)}
        values = [e if e.slot in seen else self._on_its_own(e, message) for e in values]
        merged = _merged(values, _values(heard), message)
        rest = [each for each in others if not each.is_doubtful and not _is_silent([each])]
        return [*merged, *(rest if _values(heard) else ())] if merged else heard or values

    def _takes_any_text(self, value: c.SetSlot) -> bool:
        slot = self.repertoire.domain.slots.get(value.slot)
        is_mapped = slot is not None and any(each.type == "from_text" for each in slot.mappings)
        return is_mapped and value.confidence <= WHOLE_TEXT

    def _on_its_own(self, value: c.SetSlot, message: UserUttered) -> c.SetSlot:
        """Free text that only follows a "no, wait" is no surer than a whole message is."""
        slot = self.repertoire.domain.slots.get(value.slot)
        is_free = slot and slot.type in {"text", "any"} and not (slot.check or slot.values)
        is_entity = any(each.get("value") == value.value for each in message.entities)
        is_typed = isinstance(value.value, str) and value.value in (message.text or "")
        is_bare = is_free and is_typed and not is_entity and value.confidence > WHOLE_TEXT
        return replace(value, confidence=_UNSURE) if is_bare else value

    def _is_guess(self, heard: list[Command]) -> bool:
        """The intents have seen the examples of most tasks, and found the message unlike them."""
        lead = next((e for e in heard if isinstance(e, c.StartTask | c.AskWhich)), None)
        if lead is None:
            return _most(heard) < c.DOUBT
        tasks = [lead.task] if isinstance(lead, c.StartTask) else lead.options
        have_examples = all(self.repertoire.examples.get(each) for each in tasks)
        return lead.confidence < (_PLAIN_START if have_examples else c.DOUBT)

    def _likely_question(self, message: UserUttered) -> str | None:
        purpose = self.words.purpose(message.intent)
        is_answer = purpose and not purpose.task and purpose.action != ACTION_HANDOFF
        return message.intent if is_answer and message.confidence >= _LIKELY else None

    def _against_intent(
        self, lead: Command, known: list[Command], heard: list[Command], message: UserUttered
    ) -> list[Command]:
        starts = [each for each in heard if isinstance(each, c.StartTask)]
        if isinstance(lead, c.StartTask):
            same = next((each for each in starts if each.task == lead.task), None)
            if same and len(starts) > 1:  # Entities cannot tell which request they belong to.
                return [lead if each is same else each for each in heard]
            if sum(isinstance(each, c.StartTask) for each in known) > 1:
                return known
            if same:
                at, own = heard.index(same), known.index(lead)
                values = _merged(_values(known[own:]), _values(heard[at:]), message)
                rest = [each for each in heard[at + 1 :] if not isinstance(each, c.SetSlot)]
                before = known[:own] or [each for each in heard[:at] if each.confidence >= _SURE]
                return [*before, lead, *values, *rest]
        elif _intent_of(lead) and _asks_surely(heard):
            sure = (
                e for e in heard if e.confidence >= _VERY_SURE or isinstance(e, c.AnswerQuestion)
            )
            return [lead if isinstance(each, c.AnswerQuestion) else each for each in sure]
        if len(starts) == 1 and starts[0].confidence >= _PLAIN_START:
            # The intents cannot vote for a task that has no examples, and have voted on any other.
            has_examples = bool(self.repertoire.examples.get(starts[0].task))
            if not has_examples and message.confidence < _SURE:
                return heard
            if has_examples and isinstance(lead, c.AnswerQuestion):
                return known
        is_confident = message.confidence >= self.repertoire.repair.confident
        if is_confident and message.intent == _intent_of(lead) != NLU_FALLBACK:
            return known
        is_asked = isinstance(lead, c.AskWhich) and len(starts) == 1
        return known if is_asked or _is_lost(heard) or _least(heard) < _SURE else heard


def _overrules(heard: list[Command], repair: Command) -> bool:
    """A repair's own words say more than "a question" or "no" does."""
    if _is_lost(heard):
        return _asks_surely(heard) and not isinstance(repair, c.Explain)
    is_change = isinstance(repair, c.SetSlot) or (isinstance(repair, c.GoBack) and repair.ask_where)
    news = [each for each in _values(heard) if isinstance(each.value, str)]
    if news and (is_change or (isinstance(repair, c.Cancel) and _most(news) >= c.DOUBT)):
        return True  # "I changed my mind" came with the new value.
    return _least(heard) >= _VERY_SURE and not (_is_no(heard) and isinstance(repair, c.Cancel))


def _is_no(commands: Sequence[Command]) -> bool:
    return all(isinstance(each, c.SetSlot) and each.value is False for each in commands)


def _merged(known: list[c.SetSlot], heard: list[c.SetSlot], message: UserUttered) -> list[Command]:
    """One value a slot, and one slot for the same words."""
    found: dict[str, c.SetSlot] = {}
    by_slot = {each.slot: each for each in known}
    beaten = {e.slot for e in heard if e.confidence >= _VERY_SURE and e.slot in by_slot}
    beaten -= {e.slot for e in heard if e.slot in beaten and _same(by_slot[e.slot], e)}
    standing = [e for e in known if e.confidence > WHOLE_TEXT and e.slot not in beaten]
    for command in heard:
        other = by_slot.get(command.slot)
        rivals = [e for e in standing if e.slot != command.slot]
        if other and _same(other, command):
            found[command.slot] = replace(other, confidence=max(_SURE, command.confidence))
        elif other and other.confidence > WHOLE_TEXT:
            is_tighter = not command.is_doubtful and _is_inside(command, other)
            is_better = command.confidence >= _VERY_SURE or is_tighter
            found[command.slot] = command if is_better else other
        elif other and command.is_doubtful and len(heard) == 1 and _opens_at_length(command, other):
            found[command.slot] = other
        elif other and command.is_doubtful and _is_brief(message) and not _names(command, message):
            found[command.slot] = other  # Not an option after all, but the slot's check will say.
        elif command.confidence >= _VERY_SURE or not any(_overlap(e, command) for e in rivals):
            is_beside = rivals and command.is_doubtful  # The message is accounted for without it.
            found |= {} if is_beside else {command.slot: command}
    for command in (each for each in known if each.slot not in found):
        if command.confidence <= WHOLE_TEXT:
            if not found and _is_brief(message):
                found[command.slot] = replace(command, confidence=_UNSURE)
        elif not any(_overlap(command, each) for each in found.values() if each not in known):
            found[command.slot] = command
    return list(found.values())


def mapped(
    commands: Sequence[Command], message: UserUttered, repertoire: Repertoire
) -> list[Command]:
    """A slot with entity mappings holds the entity's value, not the words that stand for it."""
    slots, found = repertoire.domain.slots, list[Command]()
    for each in commands:
        if isinstance(each, c.SetSlot) and isinstance(each.value, str) and each.slot in slots:
            found += filter(None, [_through_mappings(each, slots[each.slot], message)])
        else:
            found.append(each)
    return found or [c.NotUnderstood()] * bool(commands)


def is_unsure(commands: Sequence[Command]) -> bool:
    """Whether a language model is worth asking."""
    is_torn = any(each.is_doubtful or isinstance(each, c.AskWhich) for each in commands)
    return is_torn or _is_silent(commands)


def _through_mappings(command: c.SetSlot, slot: Slot, message: UserUttered) -> c.SetSlot | None:
    start = (message.text or "").find(command.words) if command.words else -1
    end = start + len(command.words)
    inside = [e for e in message.entities if e.get("start", end) < end and e.get("end", 0) > start]
    for mapping in slot.mappings if start >= 0 else ():
        values = mapping.values_in(inside)
        is_grammars = mapping.entity in {"time", "amount-of-money", "number"}
        if values and not (slot.type in _READ_BY_GRAMMAR and is_grammars):
            return replace(command, value=values if slot.type == "list" else values[-1])
    takes_text = not slot.mappings or any(each.type == "from_text" for each in slot.mappings)
    is_choice = command.value in (*slot.values, *(slot.check.choices if slot.check else ()))
    takes_words = slot.from_llm or takes_text or slot.type in _READ_BY_GRAMMAR
    return command if takes_words or is_choice else None


def _without_extra_values(situation: Situation) -> Situation:
    """The words that an amount or a date also takes are not its only options."""

    def plain(task: Task) -> Task:
        if not any(each.options and each.kind in _READ_BY_GRAMMAR for each in task.fields):
            return task
        return replace(task, fields=tuple(map(plain_field, task.fields)))

    def plain_field(field: Field) -> Field:
        if field.kind not in _READ_BY_GRAMMAR:
            return field
        return replace(field, options=tuple(each for each in field.options if each.is_shown))

    question = situation.question
    return replace(
        situation,
        task=situation.task and plain(situation.task),
        question=question and replace(question, field=plain_field(question.field)),
        startable=tuple(map(plain, situation.startable)),
    )


def _values(commands: Sequence[Command]) -> list[c.SetSlot]:
    return [each for each in commands if isinstance(each, c.SetSlot)]


def _intent_of(command: Command) -> str | None:
    return command.intent if isinstance(command, c.StartTask | c.AnswerQuestion) else None


def _is_repair(command: Command) -> bool:
    is_change = isinstance(command, c.SetSlot) and command.value is None
    return is_change or isinstance(command, _REPAIRS | c.StartTask)


def _is_lost(commands: Sequence[Command]) -> bool:
    return all(isinstance(each, _LEADS_NOWHERE) for each in commands)


def _is_silent(commands: Sequence[Command]) -> bool:
    return all(e == replace(c.NotUnderstood(), reader=e.reader) for e in commands)


def _asks_surely(commands: Sequence[Command]) -> bool:
    return any(isinstance(e, c.AnswerQuestion) and e.confidence >= _SURE for e in commands)


def _most(commands: Sequence[Command]) -> float:
    return max((each.confidence for each in commands), default=0.0)


def _least(commands: Sequence[Command]) -> float:
    return min((each.confidence for each in commands), default=0.0)


def _same(one: c.SetSlot, other: c.SetSlot) -> bool:
    if one.confidence > WHOLE_TEXT and one.words and one.words == other.words:
        return True
    return shown(one.value).casefold() == shown(other.value).casefold()


def _is_inside(part: c.SetSlot, whole: c.SetSlot) -> bool:
    """The words go on to a further clause, as "a blue bag, not a black one" does."""
    first, *further = CLAUSE_END.split(str(whole.value))
    return bool(further) and str(part.value) in first


def _opens_at_length(span: c.SetSlot, whole: c.SetSlot) -> bool:
    """A description, of which the reader is only unsure where it ends."""
    return str(whole.value).startswith(span.words) and len(tokenize(span.words)) > 2 * _BRIEF


def _is_unsure_of_the_edge(heard: list[Command], whole: c.SetSlot, message: UserUttered) -> bool:
    """Of "grey rucksack" it doubtfully takes one word, and the other is no little word either."""
    spans, words = _values(heard), [each.text for each in tokenize(message.text or "")]
    is_part = len(heard) == len(spans) == 1 and spans[0].slot == whole.slot and spans[0].is_doubtful
    return is_part and len(words) == 2 and min(map(len, words)) > _LITTLE


def _is_brief(message: UserUttered) -> bool:
    return len(tokenize(message.text or "")) <= _BRIEF


def _names(command: c.SetSlot, message: UserUttered) -> bool:
    return shown(command.value).casefold() in (message.text or "").casefold()


def _overlap(one: Command, other: Command) -> bool:
    first, second = one.words.casefold(), other.words.casefold()
    return bool(first and second) and (first in second or second in first)
