"""All that a reader may know besides the message: plain data, with no tracker and no policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from sportello.core.commands import Command
from sportello.core.events import UserUttered

ValueKind = Literal[
    "text", "choice", "bool", "number", "money", "date", "time", "person", "email", "phone"
]

QuestionKind = Literal[
    "slot",  # One of the open task's slots.
    "read_back",  # A yes submits the open task with its values.
    "offer",  # Any other yes or no: go back to a task, try again, is this value right, a person.
    "which",  # Which task was meant, or which answer to change. The options are on offer.
]

CONFIRMATION, CHOICE = "confirmation", "choice"
"""The fields of a form's read-back or of an offer, and of a question of the kind `which`."""


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: Any
    is_shown: bool = True
    """As a button, so that the person can choose it by its position."""


@dataclass(frozen=True, slots=True)
class Field:
    """A slot as a task asks for it."""

    name: str
    kind: ValueKind = "text"
    description: str = ""
    title: str = ""
    value: Any = None
    options: tuple[Option, ...] = ()
    """The declared choices or, for the slot being asked, the question's buttons in their order."""
    is_optional: bool = False


@dataclass(frozen=True, slots=True)
class Task:
    """A flow, a form or a knowledge rule that waits."""

    name: str
    title: str = ""
    description: str = ""
    fields: tuple[Field, ...] = ()
    """What a message may set. A slot that must be asked first is here only while it is asked."""
    examples: tuple[str, ...] = ()
    """Ways to ask for it, where the project has any."""
    asked: str | None = None
    """The slot that it waits for, even while the assistant asks something of its own."""

    def field(self, name: str | None) -> Field | None:
        return next((each for each in self.fields if each.name == name), None)


@dataclass(frozen=True, slots=True)
class Question:
    """What the assistant waits for. `SetSlot(question.field.name, value)` answers any kind."""

    kind: QuestionKind
    field: Field
    text: str = ""
    about: str = ""
    """Of the assistant's own questions: `resume`, `retry`, `person`, `doubt`, `task`, `change`."""
    follows_aside: bool = False
    """Something else was answered just before it, and an "ok, thanks" may be meant for that."""


@dataclass(frozen=True, slots=True)
class Situation:
    language: str = "en"
    task: Task | None = None
    """The open task or, while the assistant offers to go back to one, that task."""
    question: Question | None = None
    set_aside: tuple[Task, ...] = ()
    """The other tasks on the stack, the latest last. Starting one goes back to it."""
    startable: tuple[Task, ...] = ()


class Reader(Protocol):
    """Says what a message means, and touches nothing else."""

    name: str

    async def read(self, situation: Situation, message: UserUttered) -> Sequence[Command]:
        """No commands leaves the message to the next reader."""
