"""What a test can expect of a turn."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Protocol

from sportello.answers.documents import Document
from sportello.core.commands import Command
from sportello.core.errors import Place
from sportello.core.events import ActionExecuted
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import ACTION_LISTEN, ACTION_SESSION_START, PATTERN_PREFIX
from sportello.core.turn import Source, Turn
from sportello.runtime.evaluation.setups import Setup
from sportello.text.tokens import fold


class Check(Protocol):
    """As text, it says what is expected."""

    @property
    def place(self) -> Place | None: ...

    def fault(self, turn: Turn) -> str | None:
        """What happened instead, or `None` when the expectation is met."""


@dataclass(frozen=True)
class Expectation:
    kind: str
    value: Any
    """`None` expects that there is none. For `slot` it is a name and a value."""
    place: Place | None = None

    def __str__(self) -> str:
        if self.kind == "slot":
            return f"slot {self.value[0]} = {shown(self.value[1])}"
        return f"no {self.kind}" if self.value is None else f"{self.kind} {shown(self.value)}"

    def names(self, document: Document) -> bool:
        """Whether it is the source that is expected."""
        wanted = map(_plain, (self.value, *self.value.split("|")))
        return not {*map(_plain, filter(None, _source_names(document)))}.isdisjoint(wanted)

    def fault(self, turn: Turn) -> str | None:
        if self.kind == "slot":
            found = turn.slots.get(self.value[0])
            return None if _same(self.value[1], found) else shown(found)
        if self.kind == "says":
            buttons = (
                str(each.get("title", "")) for reply in turn.replies for each in reply.buttons
            )
            said = _plain(" ".join((turn.reply_text, *buttons)))
            options = filter(None, map(_plain, (self.value, *self.value.split("|"))))
            is_said = any(each in said for each in options)
            return None if is_said else shown(turn.reply_text or None)
        found = [aliases for aliases in _FINDERS[self.kind](turn) if any(aliases)]
        known = {_plain(alias) for aliases in found for alias in aliases if alias}
        wanted = () if self.value is None else (self.value, *self.value.split("|"))
        if not known.isdisjoint(map(_plain, wanted)) or not (wanted or known):
            return None
        return ", ".join(dict.fromkeys(shown(aliases[0]) for aliases in found)) or "none"


@dataclass(frozen=True)
class Exchange:
    """A message and what must follow."""

    text: str | None
    """`None` is the start of the session, before any message."""
    place: Place | None
    expectations: list[Check]
    metadata: JsonObject = field(default_factory=dict)
    commands: tuple[Command, ...] = ()
    """What the text means, where the test is of the dialogue alone."""


@dataclass(frozen=True)
class Conversation:
    name: str
    place: Place | None
    exchanges: list[Exchange]
    setup: Setup = field(default_factory=Setup)


def _source_names(source: Source | Document) -> tuple[str, ...]:
    path = PurePosixPath(source.source)
    return (
        source.id,
        source.title,
        source.url,
        source.source,
        f"documents/{path}",
        path.name,
        path.stem,
    )


def flows_in(turn: Turn) -> list[str]:
    """Those that started, went on or ended, but for patterns and those that asked for a sign-in."""
    steps = [step for step in turn.steps if step.kind == "flow"]
    refused = {name for step in steps for name in step.detail.get("refused", ())}
    ran = dict.fromkeys(step.name for step in steps if step.name not in refused)
    return [name for name in ran if not name.startswith(PATTERN_PREFIX)]


def _actions(turn: Turn) -> list[tuple[str | None, ...]]:
    left_out = {ACTION_LISTEN, ACTION_SESSION_START, *(step.name for step in turn.failures)}
    ran = [event.name for event in turn.events if isinstance(event, ActionExecuted)]
    called = [step.name for step in turn.steps if step.kind == "call"]
    return [(name,) for name in (*ran, *called) if name not in left_out]


# For each kind, what the turn had, each under all the names that a test may call it by.
_FINDERS: dict[str, Callable[[Turn], list[tuple[str | None, ...]]]] = {
    "intent": lambda turn: [(turn.intent,)],
    "response": lambda turn: [
        (each.response, (each.response or "").partition("/")[0]) for each in turn.replies
    ],
    "action": _actions,
    "tool": lambda turn: [(each.name, each.name.removeprefix("action_")) for each in turn.tools],
    "form": lambda turn: [(turn.active_loop,)],
    "flow": lambda turn: [(name,) for name in flows_in(turn)],
    "source": lambda turn: [_source_names(each) for each in turn.sources or () if each.cited],
    "verdict": lambda turn: [(turn.input_verdict,), (turn.output_verdict,)],
}
KINDS = ("says", "slot", *_FINDERS)


def _same(expected: Any, found: Any) -> bool:
    """`60` matches `60.0` and `"60"`, and text matches in any case."""
    if expected is None or found is None or isinstance(expected, list | dict):
        return bool(expected == found)
    try:
        return float(expected) == float(found)
    except (TypeError, ValueError):
        return _plain(str(expected)) == _plain(str(found))


def _plain(text: str) -> str:
    return " ".join(fold(text).split())


def shown(value: Any) -> str:
    return "none" if value is None else dumps(value).decode()
