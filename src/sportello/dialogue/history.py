"""A conversation's past as policies see it, at a cost that does not grow with its length.

Rules see every step. Stories do not see the turns that only rules handled, nor the slots and
forms that only rules mention, so that a rule can interrupt a story without derailing it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from sportello.core import events as ev
from sportello.core.names import ACTION_LISTEN
from sportello.core.state import State
from sportello.core.tracker import Applied, Tracker
from sportello.dialogue.observation import Observation, Observer

MESSAGE, LOOP = ("message",), ("loop",)
"""Keys of `Seen.set_at` that no slot name can equal."""


class Seen(NamedTuple):
    """A situation that stories can see."""

    situation: Observation
    position: int
    """How many actions, hidden ones included, came before it."""
    set_at: Mapping[object, int]
    """The position at which each slot, the message and the loop were last set."""


class _StoryFold(NamedTuple):
    seen: tuple[Seen, ...] = ()
    position: int = 0
    set_at: Mapping[object, int] = {}
    hidden: bool = False
    last_story_action: str | None = None


@dataclass
class Lens:
    """How one trained model looks at histories."""

    observer: Observer
    depth: int
    """How many situations the story policies can make use of."""
    rule_only_slots: frozenset[str] = frozenset()
    rule_only_loops: frozenset[str] = frozenset()
    # Memos outlive a replaced model, so their key must not keep it in memory.
    _fold_key: object = field(default_factory=object)

    def for_stories(self, situation: Observation) -> Observation:
        if self.rule_only_slots:
            kept = tuple(each for each in situation.slots if each[0] not in self.rule_only_slots)
            situation = situation._replace(slots=kept)
        return (
            situation._replace(loop=None) if situation.loop in self.rule_only_loops else situation
        )

    def story_view(self, tracker: Tracker, now: Observation) -> tuple[Seen, ...]:
        """Folds over only the events since the last action that an earlier call reached."""
        fold, fresh = _StoryFold(), []
        for entry in reversed(tracker.applied):
            if self._fold_key in entry.memo:
                fold = entry.memo[self._fold_key]
                break
            fresh.append(entry)
        for entry in reversed(fresh):
            if action := entry.action:
                situation = self.observer.before(entry)
                fold = self._step(fold, entry.before, situation, action.hide_rule_turn)
                entry.memo[self._fold_key] = fold
            elif keys := _keys_set_by(entry):
                fold = fold._replace(set_at={**fold.set_at, **dict.fromkeys(keys, fold.position)})
        return self._step(fold, tracker.state, now, hide=False).seen

    def _step(
        self, fold: _StoryFold, state: State, situation: Observation, hide: bool
    ) -> _StoryFold:
        last_story_action = fold.last_story_action if fold.hidden else state.action
        # A follow-up, or a form's wait for its answer, belongs to the turn before it.
        inherits = state.followup or state.action == state.loop_name
        hidden = fold.hidden if inherits else hide
        seen, set_at = fold.seen, fold.set_at
        if not hidden:
            situation = self.for_stories(situation)
            if seen and situation.action != ACTION_LISTEN:
                previous = seen[-1].situation
                situation = situation._replace(intent=previous.intent, entities=previous.entities)
                set_at = {**set_at, MESSAGE: seen[-1].set_at.get(MESSAGE, 0)}
            situation = situation._replace(action=last_story_action or situation.action)
            seen = (*seen[-self.depth :], Seen(situation, fold.position, set_at))
        return _StoryFold(seen, fold.position + 1, fold.set_at, hidden, last_story_action)


def _keys_set_by(entry: Applied) -> tuple[object, ...]:
    match entry.event:
        case ev.SlotSet(name=name):
            return (name,)
        case ev.UserUttered():
            return (MESSAGE,)
        case ev.ActiveLoop():
            return (LOOP,)
    return ()


@dataclass
class History:
    """What a policy is given to vote on."""

    tracker: Tracker
    lens: Lens

    @cached_property
    def now(self) -> Observation:
        return self.lens.observer.situation(self.tracker.state)

    @cached_property
    def rejected_action(self) -> str | None:
        """The action that has just declined to run, for which no policy may vote."""
        for entry in reversed(self.tracker.applied):
            if isinstance(entry.event, ev.ActionExecutionRejected):
                return entry.event.name
            if isinstance(entry.event, ev.ActionExecuted):
                break
        return None

    def for_rules(self, count: int) -> list[Observation]:
        """The last `count` situations, oldest first, ending with the present."""
        earlier = islice(self.tracker.actions_backwards(), max(count - 1, 0))
        return [*reversed([self.lens.observer.before(entry) for entry in earlier]), self.now]

    @cached_property
    def seen(self) -> tuple[Seen, ...]:
        return self.lens.story_view(self.tracker, self.now)

    @cached_property
    def for_stories(self) -> tuple[Observation, ...]:
        """The situations that stories can see, oldest first, ending with the present."""
        return tuple(each.situation for each in self.seen)
