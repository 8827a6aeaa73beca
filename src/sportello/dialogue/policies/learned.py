"""The policy that generalises past the stories: it stands in for Rasa's TED.

It is a maximum-entropy classifier over conjunctions of the last few steps. Specific features
settle what the stories spell out, and general ones carry over to histories that none has.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from sportello.core.domain import Domain
from sportello.core.jsontext import Files, dumps, loads
from sportello.core.names import ACTION_LISTEN
from sportello.core.reasons import Reason
from sportello.core.section import Section
from sportello.dialogue.history import History
from sportello.dialogue.lessons import Lessons
from sportello.dialogue.observation import Observation
from sportello.dialogue.policies.base import Choice, PolicySettings

DEFAULT_MAX_HISTORY = 8
DEFAULT_REACH = 20
"""Of the steps beyond `DEFAULT_MAX_HISTORY`, only that they happened counts, not their order."""

_SHORTER_VIEWS = (1, 2, 4)
"""Each lesson is also learned from this few steps, for when the older ones are unfamiliar."""


@dataclass
class LearnedPolicy:
    max_history: int
    actions: list[str]
    weights: dict[str, dict[str, float]]
    """By feature, then by action; only for the pairs that occur in the stories."""

    @classmethod
    def train(cls, lessons: Lessons, options: Section) -> Self:
        from sportello.dialogue.policies.maxent import fit  # Serving needs no NumPy for this.

        max_history = options.read(PolicySettings).max_history or DEFAULT_REACH
        distinct = dict.fromkeys(
            (each.history[-max_history:], each.action) for each in lessons.from_stories
        )
        views: Counter[tuple[tuple[Observation, ...], str]] = Counter()
        for history, action in distinct:
            views[history, action] += 2
            views.update((history[-length:], action) for length in _SHORTER_VIEWS)
        examples = [
            (list(features(history)), action, math.sqrt(count))
            for (history, action), count in views.items()
        ]
        return cls(max_history, sorted({action for _, action in distinct}), fit(examples))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], domain: Domain) -> Self:
        return cls(**loads(files["weights.json"]))

    def to_files(self) -> Files:
        return {"weights.json": dumps(self)}

    def vote(self, history: History) -> Choice | None:
        recent = history.for_stories[-self.max_history :]
        # With no story about this intent, or this action, any vote would be noise.
        if not recent or recent[-1].cue not in self.weights:
            return None
        if history.now.loop and self._answers_another_question(recent):
            return None
        scores: dict[str, float] = defaultdict(float)
        for feature in features(recent):
            for action, weight in self.weights.get(feature, {}).items():
                scores[action] += weight
        top = max(0.0, *scores.values())
        total = sum(math.exp(score - top) for score in scores.values())
        total += (len(self.actions) - len(scores)) * math.exp(-top)
        scores.pop(history.rejected_action or "", None)
        if not scores:
            return None
        best = max(scores, key=scores.__getitem__)
        # Never quite 1, so that what a rule or story spells out comes first.
        confidence = min(round(math.exp(scores[best] - top) / total, 4), 0.9999)
        return Choice(best, confidence, Reason("resembles"), is_guess=True)

    def _answers_another_question(self, recent: Sequence[Observation]) -> bool:
        """A "yes" means what the question made it mean, and a wrong guess would end the form."""
        cue = recent[-1].cue
        if recent[-1].action != ACTION_LISTEN or len(self.weights[cue]) < 2:
            return False
        contexts = (
            Observation(),
            *recent[-2:-1],
        )  # A message that opens a story needs no question.
        return all(f"{cue} < {each.cue}" not in self.weights for each in contexts)


def features(history: Sequence[Observation]) -> Iterator[str]:
    now = history[-1]
    cue = now.cue
    step = f"{now.action} {now.intent}"
    yield cue
    yield f"step {step}"
    yield f"{cue} loop {now.loop}"
    yield f"{step} loop {now.loop} entities {now.entities} slots {now.slots}"
    yield f"{cue} slots {now.slots}"
    yield f"{cue} entities {now.entities}"
    for slot in now.slots:
        yield f"{cue} slot {slot}"
    for entity in now.entities:
        yield f"{cue} entity {entity}"

    trail = cue
    for distance, earlier in enumerate(reversed(history[-DEFAULT_MAX_HISTORY:-1]), 1):
        trail += f" < {earlier.cue}"
        yield trail
        if distance <= 2:
            yield f"{trail} loop {now.loop} slots {now.slots}"
        if earlier.action != ACTION_LISTEN or earlier.entities:
            yield f"{cue} at {distance} {earlier.action} {earlier.entities}"
    for earlier_cue in dict.fromkeys(each.cue for each in history[:-1]):
        yield f"{cue} after {earlier_cue}"
