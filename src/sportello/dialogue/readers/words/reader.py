"""Reads a message by the project's intents and entities, and by lists of words."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sportello.core import commands as c
from sportello.core.commands import Command
from sportello.core.events import UserUttered
from sportello.core.jsontext import JsonObject
from sportello.core.names import ACTION_ANSWER, ACTION_HANDOFF, NLU_FALLBACK, OUT_OF_SCOPE
from sportello.core.situation import CONFIRMATION, Question, Situation, Task
from sportello.dialogue.mappings import Fill, fills
from sportello.dialogue.readers.words import stance
from sportello.dialogue.readers.words import vocabulary as intents
from sportello.dialogue.readers.words.free_text import takes_text
from sportello.dialogue.readers.words.reply import Reply
from sportello.dialogue.readers.words.spotting import Spotter
from sportello.dialogue.readers.words.view import FormView
from sportello.dialogue.readers.words.wishes import COMMANDS, Wish
from sportello.dialogue.repertoire import Purpose, Repertoire, is_persons_name
from sportello.dialogue.values import Values
from sportello.dialogue.wording import expression, find_words, shown

WHOLE_TEXT = c.DOUBT
"""The confidence of a value that is taken for no better reason than that it was asked for."""
_FOUND = 0.9

_RUNNER_UP_SHARE, _TOGETHER = 0.6, 0.55
_WORTH_ASKING, _RIVAL = 0.15, 0.25


class _Option(NamedTuple):
    intent: str
    confidence: float
    purpose: Purpose


class WordReader:
    """The last of the readers, so it always has an answer."""

    name = "words"

    def __init__(
        self, repertoire: Repertoire, values: Values, can_answer: Callable[[], Awaitable[bool]]
    ):
        """`can_answer` tells whether the documents hold an answer to the message."""
        self._repertoire, self._values, self._can_answer = repertoire, values, can_answer
        self._settings, self._domain = repertoire.repair, repertoire.domain

    async def read(self, situation: Situation, message: UserUttered) -> Sequence[Command]:
        self._situation, task, question = situation, situation.task, situation.question
        message = self._as_example(message)
        if question and (answer := self._plain_answer(question, message)):
            return answer
        is_offered = question is not None and question.about == "resume"
        view = FormView.of(task, question, self._repertoire) if task else None
        intent = self._aside(message, view) if view else self._task_for_values(message)
        if view and not (intent or is_offered):
            intent = self._other_task_for_values(message, view)
        message = under(intent, message) if intent else message
        if task and view and not is_offered:
            return await self._in_task(task, view, message)
        going_on = self._about_waiting_task(task, view, message) if task and view else []
        return going_on or await self._between_tasks(message)

    def is_beyond_doubt(self, message: UserUttered, commands: Sequence[Command]) -> bool:
        """The message was an option, a bare yes or no, or a sentence that the project taught."""
        question = self._situation.question
        is_example = self._as_example(message).confidence >= stance.CERTAIN and not message.entities
        answers = [
            e
            for e in commands
            if question and isinstance(e, c.SetSlot) and e.slot == question.field.name
        ]
        if question and len(answers) == len(commands) == 1:
            if question.field.kind == "bool":
                return stance.is_only_yes_or_no(message) or is_example
            return self._values.picked(question.field, message.text or "") is not None
        return is_example and not any(isinstance(e, c.SetSlot | c.NotUnderstood) for e in commands)

    def purpose(self, intent: str | None, confidence: float = 1.0) -> Purpose | None:
        found, situation = self._repertoire.purpose(intent), self._situation
        if found is None or found.task not in self._domain.flows:
            return found
        tasks = (*situation.startable, *situation.set_aside, situation.task)
        is_allowed = any(each and each.name == found.task for each in tasks)
        return found if is_allowed and confidence >= found.threshold else None

    def _as_example(self, message: UserUttered) -> UserUttered:
        """A model that was not taught repair's intents still has their very examples."""
        known = intents.kinds_by_example(self._situation.language)
        kind = known.get(intents.plain(message.text or ""))
        is_taken = self._repertoire.purpose(message.intent) and message.confidence >= stance.CERTAIN
        if kind is None or is_taken or (message.intent and intents.CANCEL in self._domain.intents):
            return message
        named = {"yes": self._settings.yes_intent, "no": self._settings.no_intent}
        return under(named.get(kind, kind), message)

    def _plain_answer(self, question: Question, message: UserUttered) -> list[Command]:
        """An option by its label or its position, or a yes or a no to anything but a read-back."""
        field, text, task = question.field, message.text or "", self._situation.task
        is_forms = question.kind == "slot" and task is not None and task.name in self._domain.forms
        if field.kind == "bool" and question.about != "resume":
            if question.kind == "read_back" or is_forms:
                return []
            is_weighty = question.about != "person"
            says_yes = stance.is_clear_yes if is_weighty else stance.says_yes
            if (is_yes := says_yes(message, self._settings)) or stance.says_no(
                message, self._settings
            ):
                return [c.SetSlot(field.name, is_yes, words=text)]
        elif field.kind != "bool" and is_typed(message):
            if option := self._values.picked(field, text):
                return [c.SetSlot(field.name, option.value, words=text)]
            if question.about == "task" and (intent := self._likelier_option(question, message)):
                return [c.SetSlot(field.name, intent, words=text)]
            if question.kind == "slot" and not (task and task.field(field.name)):
                is_else = message.intent in COMMANDS or self.purpose(message.intent)
                return [] if is_else else [c.SetSlot(field.name, text)]  # A pattern has asked.
        return []

    def _likelier_option(self, question: Question, message: UserUttered) -> str | None:
        offered = [str(each.value) for each in question.field.options]
        if message.intent in offered:
            return message.intent
        if len(offered) != 2 or (self._is_confident(message) and self.purpose(message.intent)):
            return None
        ranked = {each["name"]: each["confidence"] for each in _ranking(message)}
        (low, _), (high, intent) = sorted((ranked.get(each, 0.0), each) for each in offered)
        return intent if high >= max(_RIVAL, 3 * low) else None

    async def _in_task(self, task: Task, view: FormView, message: UserUttered) -> list[Command]:
        settings, question = self._settings, self._situation.question
        found = self.purpose(message.intent, message.confidence)
        has_own_rule = self._repertoire.has_own_rule(task.name, message.intent)
        reply = Reply(view, message, settings, self._situation.language, found)
        if stance.speaks_of_going_on(message):  # "Let's finish the transfer first"
            for each in reversed(self._situation.set_aside):
                started = reply.interruption and reply.interruption.task
                if started == each.name or find_words(each.title, reply.text):
                    return [c.StartTask(each.name)]
        if has_own_rule and reply.interrupts:
            return [c.AnswerQuestion(message.intent)]
        if wish := Wish(reply, task).command(question):
            is_open = isinstance(wish, c.Explain) and not reply.is_confident
            is_answered = is_open and reply.may_be_for_documents and await self._can_answer()
            return [c.AnswerQuestion() if is_answered else wish]
        if reply.interruption and settings.cancel and stance.opens_by_calling_off(message):
            return [c.Cancel(), *self._by_intent(message)]
        if reply.interruption:
            return [*_set(reply.answer_before_question(), message), *self._by_intent(message)]
        if reply.may_be_for_documents and await self._can_answer():
            return [c.AnswerQuestion()]
        if answers := reply.answers():
            return _set(answers, message, view)
        if question and question.kind == "read_back":
            said, after_aside = (
                [*map(shown, view.filled.values()), task.title],
                question.follows_aside,
            )
            if stance.is_clear_yes(message, settings, said, after_aside=after_aside):
                return [c.SetSlot(question.field.name, True)]
        adds_nothing = stance.says_yes(message, settings) or stance.hesitates(message)
        holds_no_answer = adds_nothing or reply.spotter.repeats_answer
        return self._two_close(message) or [c.NotUnderstood(holds_no_answer=holds_no_answer)]

    def _about_waiting_task(
        self, task: Task, view: FormView, message: UserUttered
    ) -> list[Command]:
        """The answer to "shall we go back to it?"."""
        settings, found = self._settings, self.purpose(message.intent, message.confidence)
        spotted = Spotter(view, message, settings, self._situation.language).spot()
        answers = [*spotted.answers, *spotted.corrections]
        is_about_else = found and found.task != task.name
        # Values alone answer the waiting task; with its opening intent, they begin a new one.
        takes_it_up = not is_about_else and (
            stance.opens_with_yes(message) or bool(answers) != bool(found and found.task)
        )
        goes_on = stance.wants_to_go_on(message, settings, task.title)
        refuses = intents.is_sure_to_cancel(message, settings) or stance.says_no(message, settings)
        if not answers and (stance.calls_off(message, task.title) or (refuses and not goes_on)):
            return [c.SetSlot(CONFIRMATION, False)]
        if goes_on or message.intent == intents.GO_BACK or takes_it_up:
            return [c.SetSlot(CONFIRMATION, True), *_set(answers, message, view)]
        return []

    async def _between_tasks(self, message: UserUttered) -> list[Command]:
        """What it does not understand goes to the policies, and from them to the documents."""
        intent, as_it_is = message.intent, self._by_intent(message) or [c.NotUnderstood()]
        is_misheard = intent == intents.WAIT and not intents.has_cue(intents.WAIT, message)
        is_command = intent in intents.enabled_commands(self._settings) and not is_misheard
        # Documents that hold an answer come before a doubtful guess at an intent.
        if not self._is_confident(message) and await self._can_answer():
            return as_it_is
        if is_command:
            return as_it_is if self.purpose(intent) else [COMMANDS[str(intent)]]
        return self._two_close(message) or self._suggestions(message) or as_it_is

    def _by_intent(self, message: UserUttered) -> list[Command]:
        found = self.purpose(message.intent, message.confidence)
        if found is None or found.task is None:
            return [c.AnswerQuestion(message.intent)] if found else []
        task = self._repertoire.at_start.get(found.task)
        if task is None:  # A form that is the project's own code.
            return [c.AnswerQuestion(message.intent)]
        parts = _requests(message, self._entities_for(task.name))
        return [each for part in parts for each in self._opening(task, part)]

    def _opening(self, task: Task, message: UserUttered) -> list[Command]:
        view = FormView.of(task, None, self._repertoire)
        mapped = [e for e in fills(view.domain, view.state, message) if task.field(e.slot)]
        mapped = [each for each in mapped if each.mapping.type != "custom"]
        view.filled = {each.slot: each.value for each in mapped}
        spotter = Spotter(view, message, self._settings, self._situation.language)
        early = spotter.spot().answers if self._settings.early_answers else []
        return [c.StartTask(task.name, message.intent), *_set([*mapped, *early], message, view)]

    def _two_close(self, message: UserUttered) -> list[Command]:
        """Two intents that are close, likely between them, and lead to different things."""
        rivals = _ranking(message)[:2]
        if not (self._settings.enabled and self._settings.clarify) or len(rivals) < 2:
            return []
        first, second = (each["confidence"] for each in rivals)
        if second < _RUNNER_UP_SHARE * first or first + second < _TOGETHER:
            return []
        options = self._options(rivals)
        return [c.AskWhich(tuple(each.intent for each in options))] if len(options) == 2 else []

    def _suggestions(self, message: UserUttered) -> list[Command]:
        """For a message that nothing answers, the two likeliest things to do, if one is a task."""
        if not (self._settings.clarify and self._is_unclaimed(message)):
            return []
        options = self._options(_ranking(message))[:2]
        is_likely = sum(each.confidence for each in options) >= _WORTH_ASKING
        if not (is_likely or any(self._takes_values(each, message) for each in options)):
            return []
        is_look_up = any(each.purpose.action == ACTION_ANSWER for each in options)
        if is_look_up or len(options) < 2 or not any(each.purpose.task for each in options):
            return []
        return [c.NotUnderstood(), c.AskWhich(tuple(each.intent for each in options))]

    def _task_for_values(self, message: UserUttered) -> str | None:
        """The one task that "Rome, three people" can be meant for."""
        if not (self._settings.early_answers and message.entities and self._is_unclaimed(message)):
            return None
        tasks = [e for e in self._options(_ranking(message)) if self._takes_values(e, message)]
        is_question = stance.is_question(message.text or "")
        if len(tasks) != 1 or (is_question and tasks[0].confidence < _WORTH_ASKING):
            return None
        return tasks[0].intent

    def _other_task_for_values(self, message: UserUttered, view: FormView) -> str | None:
        """In "wait, two oolongs first", the two is no correction of a booking, with no drink."""
        if not self._settings.switch_tasks or _awaits_free_text(view):
            return None
        # Dates and amounts fit many tasks, and people add them where none was asked for.
        names = {each["entity"] for each in message.entities if "additional_info" not in each}
        if names <= self._entities_for(view.form.name) or stance.is_question(message.text or ""):
            return None
        if self._is_confident(message) and self.purpose(message.intent):
            return None
        options = self._options([e for e in _ranking(message) if e["confidence"] >= _WORTH_ASKING])
        is_one = len(options) == 1 and self._takes_values(options[0], message)
        return options[0].intent if is_one else None

    def _aside(self, message: UserUttered, view: FormView) -> str | None:
        """In a task, a doubtful question is answered if it can be: that sets nothing aside."""
        rivals = _ranking(message)[:2]
        if len(rivals) < 2 or rivals[1]["confidence"] < _RIVAL or not self._settings.questions:
            return None
        if _awaits_free_text(view) or not stance.is_question(message.text or ""):
            return None
        if any(e["name"] in COMMANDS and intents.has_cue(e["name"], message) for e in rivals):
            return None
        answers = [each for each in self._options(rivals) if not each.purpose.task]
        is_one = len(answers) == 1 and answers[0].purpose.action != ACTION_HANDOFF
        return answers[0].intent if is_one else None

    def _options(self, ranking: list[JsonObject]) -> list[_Option]:
        """The intents that the project does something about, each something else."""
        options: list[_Option] = []
        for each in ranking:
            found = None if each["name"] == OUT_OF_SCOPE else self.purpose(each["name"])
            # Two intents may start one form, and differ in what they fill.
            if found and (found.task or all(found.action != e.purpose.action for e in options)):
                options.append(_Option(each["name"], each["confidence"], found))
        return options

    def _takes_values(self, option: _Option, message: UserUttered) -> bool:
        """The option's task has a slot for each entity, and they are more than a number."""
        given = {each["entity"] for each in message.entities} & self._domain.entities.keys()
        return bool(given - {"number"}) and given <= self._entities_for(option.purpose.task)

    def _entities_for(self, name: str | None) -> set[str | None]:
        if (task := self._repertoire.tasks.get(name or "")) is None:
            return set()
        view = FormView.of(task, None, self._repertoire)
        slots = filter(None, map(view.domain.slots.get, view.form.required_slots))
        return {each.entity for slot in slots for each in slot.mappings}

    def _is_unclaimed(self, message: UserUttered) -> bool:
        return self._settings.enabled and is_typed(message) and not self.purpose(message.intent)

    def _is_confident(self, message: UserUttered) -> bool:
        return message.intent != NLU_FALLBACK and message.confidence >= self._settings.confident


def is_typed(message: UserUttered) -> bool:
    return not (message.is_external or (message.text or "/").startswith("/"))


def under(
    intent: str | None, message: UserUttered, entities: list[JsonObject] | None = None
) -> UserUttered:
    """The message, taken for another intent."""
    meant = {"name": intent, "confidence": 1.0}
    found = message.entities if entities is None else entities
    parse = {"intent": meant, "intent_ranking": [meant], "entities": found}
    return replace(message, parse_data=message.parse_data | parse)


def _requests(message: UserUttered, wanted: set[str | None]) -> list[UserUttered]:
    """In "50 to Anna and 20 to Ben" the same kinds of value come round again: it is two."""
    plain = (e for e in message.entities if e["entity"] in wanted and not e.get("role"))
    found = [each for _, each in sorted({e.get("start", 0): e for e in plain}.items())]
    kinds = [each["entity"].replace("amount-of-money", "number") for each in found]
    size = len(set(kinds))
    rounds = [slice(at, at + size) for at in range(0, len(found), size or 1)]
    if size < 2 or len(rounds) < 2 or any(len(set(kinds[each])) < size for each in rounds):
        return [message]
    if expression("<correction>").search(message.text or ""):
        return [message]
    return [under(message.intent, message, found[each]) for each in rounds]


def _set(found: list[Fill], message: UserUttered, view: FormView | None = None) -> list[Command]:
    commands: list[Command] = []
    text = message.text or ""
    for fill in found:
        entity = next((each for each in message.entities if each.get("value") == fill.value), {})
        words = text[entity.get("start", 0) : entity.get("end", 0)] or shown(fill.value)
        slot = view.domain.slots.get(fill.slot) if view else None
        # A slot of our own types is given the words, which say more than the entity's value.
        is_read_later = (
            slot and slot.type in {"date", "time", "money"} and "additional_info" in entity
        )
        is_asked_for = fill.mapping.type == "from_text" and bool(fill.mapping.conditions)
        is_whole = not entity and (
            is_asked_for or (fill.value == text and not (slot and slot.check))
        )
        sure = WHOLE_TEXT if is_whole else _FOUND
        value = words if is_read_later else fill.value
        commands.append(c.SetSlot(fill.slot, value, words=words, confidence=sure))
    return commands


def _ranking(message: UserUttered) -> list[JsonObject]:
    ranking = message.parse_data.get("intent_ranking") or ()
    return [each for each in ranking if each["name"] != NLU_FALLBACK]


def _awaits_free_text(view: FormView) -> bool:
    asked = view.domain.slots.get(view.requested or "")
    return asked is not None and takes_text(asked) and not is_persons_name(asked)
