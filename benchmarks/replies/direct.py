"""Plays the cases to the reader alone, which is quick enough to compare two sets of weights."""

from pathlib import Path
from typing import Any

from benchmarks.replies.cases import CONFIRM, Bot, Outcome
from sportello.core.commands import SetSlot, StartTask
from sportello.core.situation import Field, Option, Question, Situation, Task
from sportello.nlu.reader.layout import ANY_DAY
from sportello.nlu.reader.learned import LearnedReader
from sportello.text.encoders import Encoders
from sportello.values.parser import find_values

_KINDS = {"categorical": "choice", "float": "number"}


def play(bot: Bot, weights: Path) -> list[Outcome]:
    reader = LearnedReader.build(bot.language, Encoders(), weights=weights)
    tasks = tuple(_task(bot, name, {}) for name in bot.tasks)
    return [_play(bot, reader, tasks, case) for case in bot.cases]


def _play(bot: Bot, reader: LearnedReader, tasks, case) -> Outcome:
    task = question = None
    if case["asked"]:
        task = _task(bot, case["task"], case["known"])
        question = Question("read_back", Field(CONFIRM, "bool"), "Is all of that right?")
        if slot := task.field(case["asked"]):
            question = Question("slot", slot, f"{slot.description}?")
    commands = reader.understand(Situation(bot.language, task, question, (), tasks), case["text"])
    said = ", ".join(f"{each} {each.confidence:.2f}" for each in commands)
    outcome = Outcome(dict(case["known"]), said=said)
    for command in commands:
        if command.is_doubtful:
            if isinstance(command, StartTask):
                break
        elif isinstance(command, StartTask):
            outcome.task = outcome.task or command.task
        elif isinstance(command, SetSlot) and command.slot == CONFIRM:
            outcome.is_submitted = command.value and outcome.slots == case["known"]
        elif isinstance(command, SetSlot):
            outcome.slots[command.slot] = _stored(bot, command)
    return outcome


def _task(bot: Bot, name: str, known: dict[str, Any]) -> Task:
    def field(name: str) -> Field:
        slot = bot.slots[name]
        options = tuple(Option(each, each) for each in slot.get("values", ()))
        kind = _KINDS.get(slot["type"], slot["type"])
        return Field(name, kind, slot["description"], value=known.get(name), options=options)

    task = bot.tasks[name]
    return Task(name, description=task["description"], fields=tuple(map(field, task["slots"])))


def _stored(bot: Bot, command: SetSlot) -> Any:
    """Roughly as the interpreter would read the words."""
    kind = bot.slots[command.slot]["type"]
    if kind not in ("float", "time") or command.value is None:
        return command.value
    words, dimension = command.value, "number" if kind == "float" else "time"
    for text in (words, f"at {words}"):
        if found := find_values(text, locale=bot.language, now=ANY_DAY, dimensions=[dimension]):
            return found[0]["value"] if kind == "float" else str(found[0]["value"])[11:16]
    return None
