"""The policy that answers as the story with the longest matching run of recent intents did."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from sportello.core.domain import Domain
from sportello.core.events import SlotSet
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.names import ACTION_LISTEN, GOAL_SLOT
from sportello.core.reasons import Reason
from sportello.core.section import Section
from sportello.dialogue.history import History
from sportello.dialogue.lessons import Lesson, Lessons
from sportello.dialogue.observation import Observation
from sportello.dialogue.policies.base import Choice, PolicySettings

_DEFAULT_INTENTS = 5
_STEPS_PER_TURN = 6


@dataclass
class LongestSuffixPolicy:
    max_intents: int
    outcomes: dict[str, tuple[str, float, str, str | None, str | None]]
    """By context: the commonest action, its share, and its story's name, place and goal."""

    @classmethod
    def train(cls, lessons: Lessons, options: Section) -> Self:
        max_intents = options.read(PolicySettings).max_history or _DEFAULT_INTENTS
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        first: dict[tuple[str, str], Lesson] = {}
        for lesson in lessons.from_stories:
            for context in _contexts(lesson.history, max_intents):
                counts[context][lesson.action] += 1
                first.setdefault((context, lesson.action), lesson)
        outcomes = {}
        for context, actions in counts.items():
            [(action, count)] = actions.most_common(1)
            origin, goal = first[context, action].origin, first[context, action].goal
            place = str(origin.place) if origin.place else None
            outcomes[context] = (action, count / actions.total(), origin.story.name, place, goal)
        return cls(max_intents, outcomes)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        return cls(**loads(files["suffixes.json"]))

    def to_files(self) -> Files:
        return {"suffixes.json": dumps(self)}

    def vote(self, history: History) -> Choice | None:
        recent = history.for_rules(self.max_intents * _STEPS_PER_TURN)
        for context in _contexts(recent, self.max_intents):
            if context in self.outcomes:
                action, share, story, place, goal = self.outcomes[context]
                # Any match is an answer, so even a split vote beats the fallback.
                confidence, effects = (
                    0.5 + 0.49 * share,
                    (SlotSet(GOAL_SLOT, goal),) if goal else (),
                )
                return Choice(
                    action, confidence, Reason("conversation", story=story), place, effects=effects
                )
        return None


def _contexts(history: Sequence[Observation], max_intents: int) -> list[str]:
    """Each suffix of the intents, longest first, with the actions run since the last one."""
    intents = [each.intent for each in history if each.action == ACTION_LISTEN][-max_intents:]
    since = takewhile(lambda each: each.action != ACTION_LISTEN, reversed(history))
    actions = [each.action for each in since]
    return [dumps((intents[start:], actions)).decode() for start in range(len(intents))]
