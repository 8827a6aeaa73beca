"""What policies learn from: each action of each story or rule, with what led up to it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path as FilePath

from sportello.core.domain import Domain
from sportello.core.errors import Problems
from sportello.core.events import SlotSet
from sportello.core.names import GOAL_SLOT
from sportello.core.state import State
from sportello.core.tracker import Applied
from sportello.dialogue.codes import TOO_MANY_PATHS
from sportello.dialogue.observation import Observation, Observer
from sportello.dialogue.paths import Origin, Path, Unfolder, origin_of
from sportello.project.stories import Rule, Story


@dataclass(frozen=True, slots=True)
class Lesson:
    history: tuple[Observation, ...]
    """From the start of the path, oldest first, ending with the moment of the action."""
    action: str
    origin: Origin
    state: State
    goal: str | None = None
    """The value that the story gives the slot `goal` straight after the action."""


@dataclass
class Lessons:
    domain: Domain
    stories: Sequence[Story]
    rules: Sequence[Rule]
    problems: Problems
    max_history: int | None = None
    """The furthest that any policy looks back; paths that agree that far are learned once."""
    cache: FilePath | None = None
    progress: Callable[[str], None] = lambda _: None

    @cached_property
    def observer(self) -> Observer:
        return Observer(self.domain)

    @cached_property
    def from_stories(self) -> list[Lesson]:
        unfolder = Unfolder(self.domain, self._outlook)
        paths = unfolder.unfold(self.stories)
        if thinned := list(unfolder.thinned.values()):
            others = f" and {len(thinned) - 1} more" if thinned[1:] else ""
            self.problems.warn(
                TOO_MANY_PATHS,
                f'Story "{thinned[0].name}"{others} can be reached in so many ways that only '
                "the shortest were learned.",
                thinned[0].place,
                "Set max_history on the policies, or use fewer checkpoints and or steps.",
            )
        return list(self._lessons(paths, initial_values=True))

    @cached_property
    def from_rules(self) -> list[Lesson]:
        """A rule says nothing about the slots it does not name, initial values included."""
        return list(self._lessons(self._rule_paths, initial_values=False))

    @cached_property
    def rules_as_conversations(self) -> list[Lesson]:
        return list(self._lessons(self._rule_paths, initial_values=True))

    @cached_property
    def longest_story(self) -> int:
        return max((len(lesson.history) for lesson in self.from_stories), default=0)

    @cached_property
    def _rule_paths(self) -> list[Path]:
        # Some readers give a rule's `or` step hundreds of options, so each has its own budget.
        return [path for rule in self.rules for path in Unfolder(self.domain).unfold([rule])]

    def _lessons(self, paths: list[Path], *, initial_values: bool) -> Iterator[Lesson]:
        # Paths that branched from one another share their earlier entries, and so their lessons.
        histories: dict[int, tuple[Observation, ...]] = {}
        interned: dict[Observation, Observation] = {}
        for path in paths:
            history: tuple[Observation, ...] = ()
            applied = path.tracker.applied
            for entry, following in zip_longest(applied, islice(applied, 1, None)):
                if not entry.action:
                    continue
                if id(entry) not in histories:
                    now = self.observer.situation(entry.before, initial_values=initial_values)
                    histories[id(entry)] = longer = (*history, interned.setdefault(now, now))
                    # Nothing leads up to the action that a story opens with.
                    if history or origin_of(entry.event).step is None:
                        origin, goal = origin_of(entry.event), _goal(following)
                        yield Lesson(longer, entry.action.name, origin, entry.before, goal)
                history = histories[id(entry)]

    def _outlook(self, path: Path) -> Hashable:
        recent = islice(path.tracker.actions_backwards(), self.max_history)
        now = path.tracker.state
        return (
            self.observer.situation(now),
            tuple(map(self.observer.before, recent)),
            repr(now.slots),
        )


def _goal(entry: Applied | None) -> str | None:
    event = entry and entry.event
    return event.value if isinstance(event, SlotSet) and event.name == GOAL_SLOT else None
