"""Unfolds stories and rules, with their `or` steps and checkpoints, into plain conversations."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from sportello.core.domain import Domain
from sportello.core.errors import Place
from sportello.core.events import ActionExecuted, Event
from sportello.core.names import ACTION_LISTEN
from sportello.core.tracker import Tracker
from sportello.dialogue.story_events import PlainStep, step_events
from sportello.project.stories import CheckpointStep, OrStep, Rule, Story, UserStep

ANYTHING = "..."
"""The pseudo-action that stands for whatever happens before or after a rule."""

_PATH_BUDGET = 40_000
_MIN_PATHS_PER_STORY = 12
_STEPS_PER_STORY = 40_000
"""Paths times their length, since the work grows with both."""


class Origin(NamedTuple):
    """Where an event of a path was written. It travels in the event's metadata."""

    story: Story
    step: PlainStep | None
    """`None` for what a story leaves unsaid, such as listening before a message."""

    @property
    def place(self) -> Place | None:
        return (self.step and self.step.place) or self.story.place


def origin_of(event: Event) -> Origin:
    origin: Origin = event.metadata["origin"]
    return origin


@dataclass
class Path:
    """One way through a story, or through several joined by checkpoints."""

    stories: tuple[Story, ...] = ()
    tracker: Tracker = field(default_factory=lambda: Tracker("story"))
    events: list[Event] = field(default_factory=list)

    @property
    def name(self) -> str:
        return " > ".join(dict.fromkeys(story.name for story in self.stories))

    def branch(self) -> "Path":
        return Path(self.stories, self.tracker.fork(), self.events.copy())

    def add(self, events: Iterable[Event], step: PlainStep | None = None) -> None:
        for event in events:
            event.metadata["origin"] = Origin(self.stories[-1], step)
            self.events.append(event)
            self.tracker.add(event)

    def listen(self) -> None:
        last = self.events[-1] if self.events else None
        if not (isinstance(last, ActionExecuted) and last.name == ACTION_LISTEN):
            self.add([ActionExecuted(ACTION_LISTEN)])


class Unfolder:
    """`outlook` tells paths apart: of those with the same one, only the first is carried on."""

    def __init__(self, domain: Domain, outlook: Callable[[Path], Hashable] | None = None) -> None:
        self._domain, self._outlook = domain, outlook
        self._limit = _PATH_BUDGET
        self._ended: list[Path] = []
        self.thinned: dict[int, Story] = {}
        """The stories that had more combinations than their share of the budget."""

    def unfold(self, stories: Sequence[Story]) -> list[Path]:
        self._limit = max(_MIN_PATHS_PER_STORY, _PATH_BUDGET // max(len(stories), 1) // 2)
        self._ended = []
        entrances: dict[str, list[tuple[CheckpointStep, Story]]] = defaultdict(list)
        queue: deque[tuple[Story, Path]] = deque()
        for story in stories:
            for checkpoint in _leading_checkpoints(story.steps):
                entrances[checkpoint.name].append((checkpoint, story))
            if not _leading_checkpoints(story.steps):
                queue.append((story, Path()))

        # Breadth first, so that what the budget cuts off is the longest ways round.
        visits: dict[int, int] = defaultdict(int)
        outlooks: set[tuple[int, Hashable]] = set()
        while queue:
            story, path = queue.popleft()
            for done in self._walk(story, path.branch()):
                went_on = False
                for following in self._next_stories(story, done, entrances):
                    if visits[id(following)] >= self._limit:
                        self.thinned[id(following)] = following
                    elif self._is_new(done, id(following), outlooks):
                        visits[id(following)] += 1
                        queue.append((following, done))
                        went_on = True
                if not went_on:
                    self._ended.append(done)
        return self._ended

    def _next_stories(
        self, story: Story, path: Path, entrances: dict[str, list[tuple[CheckpointStep, Story]]]
    ) -> Iterable[Story]:
        for exit_ in _trailing_checkpoints(story):
            for entrance, following in entrances.get(exit_.name, ()):
                slots = self._domain.slot_values(path.tracker.state.slots)
                fits = all(slots.get(name) == value for name, value in entrance.conditions.items())
                # A cycle is followed once round.
                if fits and sum(each is following for each in path.stories) < 2:
                    yield following

    def _walk(self, story: Story, start: Path) -> list[Path]:
        start.stories = (*start.stories, story)
        if isinstance(story, Rule):
            for condition in story.condition:
                self._take(start, condition)
            if not story.conversation_start:
                start.add([ActionExecuted(ANYTHING)])
        paths = [start]
        for step in story.steps:
            if isinstance(step, OrStep):
                paths = self._fork(story, paths, step)
            elif not isinstance(step, CheckpointStep):
                for path in paths:
                    self._take(path, step)
        for path in paths if not _trailing_checkpoints(story) else ():
            if isinstance(story, Rule) and not story.wait_for_user_input:
                path.add([ActionExecuted(ANYTHING)])
            else:
                path.listen()
        return paths

    def _fork(self, story: Story, paths: list[Path], step: OrStep) -> list[Path]:
        outlooks: set[tuple[int, Hashable]] = set()
        kept: list[Path] = []
        for path in paths:
            (kept if self._is_new(path, 0, outlooks) else self._ended).append(path)
        options = step.options
        pairs = [(path, option) for path in kept for option in options]
        limit = min(self._limit, _STEPS_PER_STORY // len(story.steps))
        if len(pairs) > (enough := max(limit, len(kept), len(options))):
            # Too many combinations: every path goes on, and every option is taken, at least once.
            self.thinned[id(story)] = story
            pairs = [(kept[n % len(kept)], options[n % len(options)]) for n in range(enough)]
        branches = []
        for path, option in pairs:
            branches.append(path.branch())
            self._take(branches[-1], option)
        return branches

    def _take(self, path: Path, step: PlainStep) -> None:
        if isinstance(step, UserStep):
            path.listen()
        in_rule = isinstance(path.stories[-1], Rule)
        path.add(step_events(step, self._domain, in_rule=in_rule), step)

    def _is_new(self, path: Path, where: int, seen: set[tuple[int, Hashable]]) -> bool:
        if self._outlook is None:
            return True
        key = (where, self._outlook(path))
        is_new = key not in seen
        seen.add(key)
        return is_new


def _leading_checkpoints(steps: Iterable[object]) -> list[CheckpointStep]:
    leading = takewhile(lambda step: isinstance(step, CheckpointStep), steps)
    return [step for step in leading if isinstance(step, CheckpointStep)]


def _trailing_checkpoints(story: Story) -> list[CheckpointStep]:
    body = story.steps[len(_leading_checkpoints(story.steps)) :]
    return _leading_checkpoints(reversed(body))
