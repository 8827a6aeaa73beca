"""What a message can mean: a closed set of commands, which readers make and the stack obeys."""

import re
from dataclasses import KW_ONLY, asdict, dataclass, fields
from typing import Any, ClassVar

from sportello.core.jsontext import JsonObject

__all__ = [
    "AnswerQuestion",
    "AskWhich",
    "Cancel",
    "Command",
    "Explain",
    "GoBack",
    "HandOver",
    "NotUnderstood",
    "Repeat",
    "SetSlot",
    "Skip",
    "SmallTalk",
    "StartTask",
    "Wait",
]

DOUBT = 0.7
"""Under this confidence a value, a start or a cancellation is asked back, and a yes is no yes."""


@dataclass(frozen=True)
class Command:
    kind: ClassVar[str]

    _: KW_ONLY
    confidence: float = 1.0
    words: str = ""
    """The part of the message that it rests on."""
    reader: str = ""

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < DOUBT

    def __str__(self) -> str:
        """As `parse_command` reads it."""
        own = (each.name for each in fields(self) if not each.kw_only)
        values = [value for name in own if (value := getattr(self, name)) or name == "value"]
        return f"{type(self).__name__}({', '.join(map(_written, values))})"

    def to_json(self) -> JsonObject:
        given = {name: value for name, value in asdict(self).items() if value not in (None, "")}
        return {"command": self.kind, **given, "confidence": round(self.confidence, 3)}


@dataclass(frozen=True)
class StartTask(Command):
    """The values that follow it, up to the next start, are this task's."""

    kind = "start_task"
    task: str
    intent: str | None = None
    """The project's intent that asked for it, if one did."""


@dataclass(frozen=True)
class SetSlot(Command):
    """A correction, if the slot had a value. `None` has the slot asked for again.

    The value may be the person's words ("next Friday"): the interpreter reads and checks it.
    """

    kind = "set_slot"
    slot: str
    value: Any


@dataclass(frozen=True)
class Cancel(Command):
    """Drops the open task. It is never the way to say yes to a task that cancels something."""

    kind = "cancel"


@dataclass(frozen=True)
class Skip(Command):
    kind = "skip"


@dataclass(frozen=True)
class GoBack(Command):
    kind = "go_back"
    ask_where: bool = False
    """The person wants to change an answer, and has not said which."""


@dataclass(frozen=True)
class Repeat(Command):
    kind = "repeat"


@dataclass(frozen=True)
class Explain(Command):
    kind = "explain"


@dataclass(frozen=True)
class Wait(Command):
    kind = "wait"


@dataclass(frozen=True)
class AskWhich(Command):
    kind = "ask_which"
    options: tuple[str, ...]
    """Tasks, or intents of the project's."""


@dataclass(frozen=True)
class AnswerQuestion(Command):
    """By the rule or story of `intent`, if it has one, else from the documents."""

    kind = "answer_question"
    intent: str | None = None


@dataclass(frozen=True)
class SmallTalk(Command):
    kind = "small_talk"


@dataclass(frozen=True)
class HandOver(Command):
    kind = "hand_over"


@dataclass(frozen=True)
class NotUnderstood(Command):
    """Beside other commands, its `words` are a detail or a request that had no place."""

    kind = "not_understood"
    holds_no_answer: bool = False
    """The words are clear but settle nothing, as "I don't know yet" does, so no apology is due."""


def command_from_json(data: JsonObject) -> Command:
    kind = next(each for each in Command.__subclasses__() if each.kind == data["command"])
    values = {name: value for name, value in data.items() if name != "command"}
    if kind is SetSlot:
        values.setdefault("value", None)
    return kind(**values)


_PLAIN: dict[str, type[Command]] = {
    **{each.__name__: each for each in (Cancel, Skip, GoBack, Repeat, Explain, Wait, HandOver)},
    **{each.__name__: each for each in (AnswerQuestion, SmallTalk)},
    "CancelFlow": Cancel,
    "SkipQuestion": Skip,
    "RepeatLastBotMessages": Repeat,
    "HumanHandoff": HandOver,
    "SearchAndReply": AnswerQuestion,
    "ChitChat": SmallTalk,
}
_WRITTEN = re.compile(r"\s*(\w+)\s*(?:\((.*)\))?\s*", re.DOTALL)
_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}


def parse_command(written: str) -> Command:
    """Reads `StartTask(pay)` or `SetSlot(amount, 50)`, by our names or by Rasa's (`StartFlow`)."""
    found = _WRITTEN.fullmatch(written)
    name, inside = (found[1], found[2] or "") if found else ("", "")
    first, comma, rest = (part.strip() for part in inside.partition(","))
    match name:
        case "StartTask" | "StartFlow" if first and not comma:
            return StartTask(first)
        case "SetSlot" if first and comma:
            return SetSlot(first, written_value(rest))
        case "AskWhich" | "Clarify" if first:
            return AskWhich(tuple(each.strip() for each in inside.split(",")))
        case "AnswerQuestion" if first and not comma:
            return AnswerQuestion(first)
        case "NotUnderstood" | "CannotHandle":
            return NotUnderstood(words=inside.strip())
        case _ if name in _PLAIN and not first:
            return _PLAIN[name]()
    raise ValueError(f'"{written}" is no command. Write it like SetSlot(amount, 50) or Cancel().')


def written_value(text: str) -> Any:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        return text[1:-1]
    return _CONSTANTS.get(text.lower(), text)


def _written(value: Any) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value)
