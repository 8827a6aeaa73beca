"""Rules as patterns over the last few situations, and the search for the one that applies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sportello.core.names import ACTION_LISTEN, COMMAND_INTENTS
from sportello.core.reasons import Reason
from sportello.core.state import Loop
from sportello.dialogue.observation import UNSET, Observation

Pattern = tuple[Observation, ...]
"""Oldest first. What a situation leaves empty matches anything."""


class RuleEntry(NamedTuple):
    pattern: Pattern
    action: str
    rule: str = ""
    place: str | None = None

    @classmethod
    def from_json(cls, data: list[Any]) -> "RuleEntry":
        return cls(tuple(map(Observation.from_json, data[0])), *data[1:])

    @property
    def names_loop(self) -> bool:
        return self.pattern[-1].loop not in {None, UNSET}


class Ruling(NamedTuple):
    action: str
    source: RuleEntry | str
    """The rule that applied, or a built-in one in words."""
    is_binding: bool = False


class PatternIndex:
    def __init__(self, entries: Iterable[RuleEntry]) -> None:
        self.entries = list(entries)
        self.depth = max((len(entry.pattern) for entry in self.entries), default=1)
        self._by_ending: dict[tuple[str | None, str | None], list[RuleEntry]] = defaultdict(list)
        for entry in self.entries:
            self._by_ending[entry.pattern[-1].action, entry.pattern[-1].intent].append(entry)

    def matching(self, history: Sequence[Observation]) -> Iterator[RuleEntry]:
        now = history[-1]
        for intent in dict.fromkeys((now.intent, None)):
            for entry in self._by_ending.get((now.action, intent), ()):
                recent = history[-len(entry.pattern) :]
                if len(recent) == len(entry.pattern) and all(map(_fits, entry.pattern, recent)):
                    yield entry


@dataclass
class RuleBook:
    rules: PatternIndex
    inside_loops: PatternIndex
    """What rules and stories do while a form is active. It tells when to leave the form be."""
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.depth = max(self.rules.depth, self.inside_loops.depth)

    def ruling(self, history: Sequence[Observation], loop: Loop | None) -> Ruling | None:
        now = history[-1]
        if now.action == ACTION_LISTEN and now.intent in COMMAND_INTENTS:
            return Ruling(COMMAND_INTENTS[now.intent], Reason("built_in", intent=now.intent))
        if loop and not loop.rejected:
            if now.action == loop.name:
                return Ruling(ACTION_LISTEN, Reason("form_waits", form=loop.name), is_binding=True)
            return Ruling(loop.name, Reason("form_active", form=loop.name), is_binding=True)
        best = max(self.rules.matching(history), key=_specificity, default=None)
        if best is None:
            return None
        if loop and best.action == ACTION_LISTEN and not best.names_loop:
            # A general rule has had its say, so the form asks again, unless a story goes on.
            goes_on = now.action != ACTION_LISTEN and any(
                entry.action != loop.name for entry in self.inside_loops.matching(history)
            )
            return None if goes_on else Ruling(loop.name, best)
        return Ruling(best.action, best)

    def returns_to_loop(self, history: Sequence[Observation], loop: Loop | None) -> bool:
        """Whether this message ends an interruption, and so is no answer for the form."""
        if not (loop and loop.rejected and history[-1].action == ACTION_LISTEN):
            return False
        return any(entry.action == loop.name for entry in self.inside_loops.matching(history))


def built_in_rules(forms: Iterable[str]) -> set[str]:
    of_forms = (Reason(code, form=form) for form in forms for code in ("form_waits", "form_active"))
    return {*of_forms, *(Reason("built_in", intent=intent) for intent in COMMAND_INTENTS)}


def _fits(wanted: Observation, actual: Observation) -> bool:
    if wanted.action != actual.action:
        return False
    if wanted.action is None:  # Both are at the start of the conversation.
        return True
    slots = dict(actual.slots) if wanted.slots else {}
    return (
        wanted.intent in {None, actual.intent}
        and wanted.entities in {(), actual.entities}
        and wanted.loop in {None, actual.loop or UNSET}
        and all(slots.get(name, UNSET) == feature for name, feature in wanted.slots)
    )


def _specificity(entry: RuleEntry) -> int:
    """Rasa prefers the rule with the longer description; these weights rank rules alike."""
    return sum(
        4
        + (36 + len(each.action) if each.action else 0)
        + (24 + len(each.intent) if each.intent else 0)
        + (14 + sum(4 + len(name) for name in each.entities) if each.entities else 0)
        + (29 + len(each.loop) if each.loop else 0)
        + (11 + sum(16 + len(name) for name, _ in each.slots) if each.slots else 0)
        for each in entry.pattern
    )
