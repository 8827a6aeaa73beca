"""What a message's very words rule out, however sure the learned reader is."""

from dataclasses import replace

from sportello.core import commands as c
from sportello.core.commands import Command
from sportello.core.events import UserUttered
from sportello.core.situation import Question, Situation, Task
from sportello.dialogue.readers.words import stance
from sportello.dialogue.readers.words.reader import WHOLE_TEXT
from sportello.dialogue.wording import expression, whole_words

_VETOED, _PLAIN = 0.5, 0.9


def with_vetoes(
    heard: list[Command], known: list[Command], situation: Situation, message: UserUttered
) -> list[Command]:
    """`heard` is from the learned reader, and `known` from the words."""
    question = situation.question
    started = {each.task for each in heard if isinstance(each, c.StartTask)}
    if question and question.about == "task" and stance.opens_with_denial(message):
        return _not_denied(question, started) or heard
    wanted = (_about(each) for each in situation.startable if each.name in started)
    if any(map(stance.speaks_of_cancelling, wanted)) and not stance.opens_by_calling_off(message):
        # The "cancel" of "cancel my other booking" drops nothing.
        heard = [each for each in heard if not isinstance(each, c.Cancel)]
    if question and question.kind == "slot":
        heard = [
            replace(e, confidence=_VETOED) if _is_bare_cancel(e, message) else e for e in heard
        ]
        heard = [each for each in heard if not _swallows_a_change(each, known, situation)]
    if not (question and question.field.kind == "bool" and question.kind != "slot"):
        return heard
    name, asked = question.field.name, f"{question.text} {_about(situation.task)}"
    verdict = next((e for e in heard if isinstance(e, c.SetSlot) and e.slot == name), None)
    news = (e for e in known if isinstance(e, c.SetSlot) and e.slot != name)
    if verdict and verdict.value is False and any(each.confidence > WHOLE_TEXT for each in news):
        return [each for each in heard if each is not verdict]  # The no came with its remedy.
    if not (verdict and verdict.value is True):
        return heard
    # Where the task cancels something, "ok, keep it" sounds like a yes and is the opposite.
    is_plain = verdict.confidence >= _PLAIN and not stance.speaks_of_cancelling(asked)
    holds_back = question.kind == "read_back" and (
        stance.only_leads_up(message, asked, seems_to_agree=is_plain)
        or stance.sets_a_condition(message)
        or (_asks_for_more([*heard, *known]) and not stance.has_word_of_agreement(message))
    )
    if holds_back or stance.objects(message, asked):
        return [replace(e, confidence=_VETOED) if e is verdict else e for e in heard]
    return heard


def without_unwanted(situation: Situation, message: UserUttered) -> Situation:
    """The "cancel" of "I don't want to cancel" would draw the reader to that very task."""
    if not expression("<unwilling>").search(message.text or ""):
        return situation
    left = (e for e in situation.startable if not stance.speaks_of_cancelling(_about(e)))
    return replace(situation, startable=tuple(left))


def _is_bare_cancel(command: Command, message: UserUttered) -> bool:
    """With no word of giving up, "a cough that won't go away" may be the answer."""
    words = "<cancel>|<repair_cancel>|<no>" if command.confidence >= _PLAIN else "<cancel>"
    return isinstance(command, c.Cancel) and not whole_words(words).search(message.text or "")


def _swallows_a_change(command: Command, known: list[Command], situation: Situation) -> bool:
    """Asked for a note, "make it oolong instead" changes the drink and is no note."""
    task = situation.task
    if not (task and isinstance(command, c.SetSlot) and command.slot == task.asked):
        return False
    changes = (
        each
        for each in known
        if isinstance(each, c.SetSlot) and each.slot != task.asked and each.confidence > WHOLE_TEXT
        if (field := task.field(each.slot)) and field.value is not None
    )
    words = command.words
    holds_a_change = any(each.words in words and each.words != words for each in changes)
    return holds_a_change and bool(expression("<correction>").search(words))


def may_agree_to_cancel(found: list[Command], situation: Situation, message: UserUttered) -> bool:
    """Dropping the task would then leave the person believing that it was done."""
    question = situation.question
    if not (question and question.kind == "read_back" and is_cancel(found)):
        return False
    return stance.repeats_the_task(message, _about(situation.task))


def is_cancel(commands: list[Command]) -> bool:
    return bool(commands) and all(isinstance(each, c.Cancel) for each in commands)


def _asks_for_more(commands: list[Command]) -> bool:
    """ "I also have to pay my card" may take the read-back for granted, but does not say so."""
    return any(isinstance(each, c.StartTask | c.AskWhich) for each in commands)


def _not_denied(question: Question, named: set[str]) -> list[Command]:
    """Asked which task, "not the transfer" names one and leaves the others."""
    left = tuple(each.value for each in question.field.options if each.value not in named)
    if len(left) in (0, len(question.field.options)):
        return []
    return [c.AskWhich(left) if left[1:] else c.SetSlot(question.field.name, left[0])]


def _about(task: Task | None) -> str:
    return f"{task.title} {task.description}" if task else ""
