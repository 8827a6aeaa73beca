"""Second thoughts about a typed message, whichever of our readers has read it."""

from dataclasses import replace

from sportello.core import commands as c
from sportello.core import events as ev
from sportello.core.commands import Command
from sportello.core.situation import Question, Situation
from sportello.dialogue.readers.measures import Measures
from sportello.dialogue.readers.vetoes import may_agree_to_cancel
from sportello.dialogue.readers.weighing import mapped
from sportello.dialogue.readers.words.reader import WordReader
from sportello.dialogue.scene import Scene

_ASKED_BACK = 0.55


def reconsidered(
    scene: Scene, situation: Situation, message: ev.UserUttered, found: list[Command]
) -> list[Command]:
    """What holds whichever of our readers found them. A change is recorded as a reading."""
    commands = Measures(scene.values, situation, message.text or "").checked(found)
    commands = _insisted_on(scene, situation, message, commands) or commands
    if may_agree_to_cancel(commands, situation, message):
        commands = [c.NotUnderstood(holds_no_answer=True)]
    if commands != found:
        commands = [replace(each, reader=each.reader or WordReader.name) for each in commands]
        scene.turn.note("read", commands[0].reader, commands=[e.to_json() for e in commands])
    return commands


def as_if_started(
    scene: Scene, situation: Situation, found: list[Command]
) -> tuple[list[Command], Situation] | None:
    """Asked whether they want some task, people often just go on to its first question."""
    offer = scene.stack.offer
    if not (offer and offer["about"] == "doubt"):
        return None
    if not all(is_plain_miss(each) or each.is_doubtful for each in found):
        return None
    start = list(map(c.command_from_json, offer["options"][0]["commands"]))
    if not isinstance(start[0], c.StartTask):
        return None
    task = scene.repertoire.at_start.get(start[0].task)
    given = {each.slot for each in start if isinstance(each, c.SetSlot) and not each.is_doubtful}
    first = task and next((each for each in task.fields if each.name not in given), None)
    if not first or first.kind == "bool":
        return None
    return start, Situation(situation.language, task, Question("slot", first))


def _insisted_on(
    scene: Scene, situation: Situation, message: ev.UserUttered, found: list[Command]
) -> list[Command]:
    """Text that is said twice and leads nowhere is offered as the answer: Nice is a city too."""
    field = situation.question and situation.question.field
    if not field or field.kind not in {"text", "person"} or field.options:
        return []
    if not all(isinstance(e, c.SmallTalk) or is_plain_miss(e) for e in found):
        return []
    text, last = message.text or "", scene.tracker.latest_message
    is_again = last is not None and (last.text or "").casefold() == text.casefold()
    answer = c.SetSlot(field.name, text, confidence=_ASKED_BACK, reader=WordReader.name)
    return mapped([answer], message, scene.repertoire) if is_again else []


def is_plain_miss(command: Command) -> bool:
    return isinstance(command, c.NotUnderstood) and not command.holds_no_answer
