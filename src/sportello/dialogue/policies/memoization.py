"""Policies that repeat what a story did after the very same history."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from sportello.core.domain import Domain
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.names import ACTION_LISTEN
from sportello.core.reasons import Reason
from sportello.core.section import Section
from sportello.core.state import State
from sportello.dialogue.codes import STORY_CONFLICT
from sportello.dialogue.history import LOOP, MESSAGE, History, Seen
from sportello.dialogue.lessons import Lesson, Lessons
from sportello.dialogue.observation import Observation
from sportello.dialogue.policies.base import Choice, PolicySettings

Context = tuple[Observation, ...]


class Memory(NamedTuple):
    action: str
    story: str
    place: str | None


@dataclass
class MemoizationPolicy:
    max_history: int | None
    memories: dict[Context, Memory]

    @classmethod
    def train(cls, lessons: Lessons, options: Section) -> Self:
        max_history = options.read(PolicySettings).max_history
        first: dict[Context, Lesson] = {}
        ambiguous = set()
        for lesson in lessons.from_stories:
            context = _last(lesson.history, max_history)
            other = first.setdefault(context, lesson)
            if other.action != lesson.action and context not in ambiguous:
                ambiguous.add(context)
                if _last(other.history, lessons.max_history) == _last(
                    lesson.history, lessons.max_history
                ):
                    _report_conflict(lessons, lesson, other)
        memories = {
            context: Memory(each.action, each.origin.story.name, _text(each.origin.place))
            for context, each in first.items()
            if context not in ambiguous
        }
        return cls(max_history, memories)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        data = loads(files["memories.json"])
        situations = [Observation.from_json(each) for each in data["situations"]]
        memories = {
            tuple(situations[number] for number in context): Memory(*memory)
            for context, memory in data["memories"]
        }
        return cls(data["max_history"], memories)

    def to_files(self) -> Files:
        numbers: dict[Observation, int] = {}
        memories = [
            ([numbers.setdefault(each, len(numbers)) for each in context], memory)
            for context, memory in self.memories.items()
        ]
        data = {"max_history": self.max_history, "situations": list(numbers), "memories": memories}
        return {"memories.json": dumps(data)}

    def vote(self, history: History) -> Choice | None:
        for context in self._contexts(history):
            if memory := self.memories.get(context):
                return Choice(
                    memory.action,
                    reason=Reason("story", story=memory.story),
                    place=memory.place,
                    names_loop=context[-1].loop is not None,
                )
        return None

    def _contexts(self, history: History) -> Iterator[Context]:
        yield _last(history.for_stories, self.max_history)


class AugmentedMemoizationPolicy(MemoizationPolicy):
    """Also tries the conversation as if it had begun later, forgetting what was set before."""

    def _contexts(self, history: History) -> Iterator[Context]:
        yield from super()._contexts(history)
        seen = history.seen
        if not seen or (seen[-1].situation.action not in self._last_actions):
            return
        blank = history.lens.for_stories(history.lens.observer.situation(State()))
        actions = tuple(each.situation.action for each in seen)
        earliest = self._earliest_start(history)
        for first in range(1, len(seen)):
            # The sequence of actions is cheap to compare, and rules out nearly every start.
            if (None, *actions[first:])[-(self.max_history or 0) :] not in self._action_sequences:
                continue
            low, high = max(seen[first - 1].position, earliest), seen[first].position
            for start in _distinct_starts(seen[first], low, high):
                remembered = (_forgetting(each, start, blank) for each in seen[first:])
                yield _last((blank, *remembered), self.max_history)

    def _earliest_start(self, history: History) -> int:
        """With a `max_history`, the turn that reaches that far back is the oldest one kept."""
        if self.max_history is None:
            return 0
        older = islice(enumerate(history.tracker.actions_backwards(), 1), self.max_history, None)
        for distance, entry in older:
            if entry.action and entry.action.name == ACTION_LISTEN:
                return history.seen[-1].position - distance
        return 0

    @cached_property
    def _action_sequences(self) -> frozenset[tuple[str | None, ...]]:
        return frozenset(tuple(each.action for each in context) for context in self.memories)

    @cached_property
    def _last_actions(self) -> frozenset[str | None]:
        return frozenset(context[-1].action for context in self.memories)


def _distinct_starts(first: Seen, low: int, high: int) -> list[int]:
    """Among hidden turns, a later start matters only where it forgets something more."""
    features = (*(name for name, _ in first.situation.slots), LOOP)
    later = {first.set_at.get(key, 0) for key in features}
    return [start for start in sorted({low, *later}) if low <= start < high]


def _forgetting(seen: Seen, start: int, blank: Observation) -> Observation:
    def remembers(key: object) -> bool:
        return seen.set_at.get(key, 0) > start

    situation = seen.situation
    slots = [each for each in situation.slots if remembers(each[0])]
    slots += [each for each in blank.slots if not remembers(each[0])]
    message = situation if remembers(MESSAGE) else blank
    loop = situation.loop if remembers(LOOP) else None
    return Observation(
        situation.action, message.intent, message.entities, tuple(sorted(slots)), loop
    )


def _last(history: Context, count: int | None) -> Context:
    return history[-count:] if count else history


def _text(place: object) -> str | None:
    return str(place) if place else None


def _report_conflict(lessons: Lessons, lesson: Lesson, other: Lesson) -> None:
    lessons.problems.warn(
        STORY_CONFLICT,
        f'Story "{lesson.origin.story.name}" goes on with {lesson.action}, but after the same '
        f'steps "{other.origin.story.name}" ({other.origin.place}) has {other.action}.',
        lesson.origin.place,
        "Tell them apart with a slot that influences the conversation, or drop one.",
    )
