"""The few tasks that a message may be asking for, by the untouched sentence encoder."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sportello.core.situation import Task
from sportello.nlu.reader.layout import describe_task, in_words
from sportello.text.arrays import Floats

SIZE = 4
_FLOOR = 0.03
_REMOTE = 0.35
_REACH = 0.3
"""How far a task may lie behind the nearest, and still be looked at."""
_EXAMPLE_HANDICAP = 0.12
"""Two messages are more alike than a message and a description of the same thing."""
MAX_EXAMPLES = 30
_IN_DESCRIPTION = 0.3
_STEM = re.compile(r"(?=([\u2e80-\u9fff]{2}))|([^\W\d_\u2e80-\u9fff]{4,})")


class Candidate(NamedTuple):
    task: Task
    """With its nearest example alone, or none where the description is nearer."""
    likeness: float
    shared: float = 0.0
    """How many words the message has in common with this task alone."""

    @property
    def is_remote(self) -> bool:
        return self.likeness < _REMOTE and not self.shared

    def is_only_hinted_at(self, words: Sequence[str]) -> bool:
        """By a message of one word, which the task's own words lack."""
        is_named = self.shared or set(words) <= set(in_words(self.task.name).split())
        return len(words) == 1 and not (is_named or self.task.examples)

    @property
    def prior(self) -> float:
        """What is added to the network's score, which thus learns only what likeness lacks."""
        return 8 * (self.likeness - 0.3)


def weighed(scores: Floats, listed: Sequence[Candidate], is_idle: bool) -> Floats:
    """The log-odds of each task against none, from the network's scores.

    The network alone is too timid, and trusts a like verb too much. The weights of the other
    evidence were chosen on bots that it had not seen.
    """
    likeness = np.array([each.likeness for each in listed])
    odds = 1.1 * scores + 1.35 * np.array([each.prior for each in listed]) + 0.75 * is_idle
    odds += 3 * (likeness - likeness.max(initial=0)) + 4 * np.minimum(likeness - 0.25, 0)
    return np.asarray(odds + 2 * np.minimum([each.shared for each in listed], 1.5))


def shared_words(text: str, tasks: Sequence[Task]) -> dict[str, float]:
    """For each task, how much of the message is in its own words. A word counts once in all."""
    said = _stems(text)
    found = {
        each.name: {
            stem: weight
            for stem, weight in _words(each.name, each.title, each.description).items()
            if stem in said
        }
        for each in tasks
    }
    users = Counter(stem for words in found.values() for stem in words)
    return {
        name: sum(w / users[stem] for stem, w in words.items()) for name, words in found.items()
    }


def all_named_by(text: str, tasks: Sequence[Task]) -> list[Task]:
    """The tasks that have in their names all that a message of one word says."""
    if len(text.split()) != 1:
        return []
    said, word = _stems(text), text.casefold().strip(" .!?")
    names = ((each, f"{in_words(each.name)} {each.title}") for each in tasks)
    return [e for e, name in names if (said and said <= _stems(name)) or word in name.split()]


@lru_cache(maxsize=4096)
def _words(name: str, title: str, description: str) -> dict[str, float]:
    named = _stems(f"{in_words(name)} {title}")
    return dict.fromkeys(_stems(description), _IN_DESCRIPTION) | dict.fromkeys(named, 1.0)


def _stems(text: str) -> set[str]:
    """Crude, but the same for every language: short words are mostly grammar."""
    found = _STEM.findall(text.casefold())
    return {(han or word.removesuffix("s")[:6]) for han, word in found}


def texts_of(task: Task) -> list[str]:
    about = describe_task(task)
    details = ", ".join(each.description or in_words(each.name) for each in task.fields[:6])
    return [about, f"{about}. {details}"[:400], *task.examples[:MAX_EXAMPLES]]


def shortlist(
    message: Floats, tasks: Sequence[Task], vectors: Callable[[Task], Floats]
) -> list[Candidate]:
    """`vectors` gives a unit row for each of `texts_of(task)`. The nearest task comes first."""
    ranked = []
    for task in tasks:
        cosines = vectors(task) @ message
        cosines[:2] = (cosines[0] + cosines[1]) / 2
        cosines[2:] -= _EXAMPLE_HANDICAP
        nearest = int(np.argmax(cosines))
        ranked.append((float(cosines[nearest]), nearest - 2, task))
    ranked.sort(key=lambda each: -each[0])
    return [
        Candidate(replace(task, examples=task.examples[example:][: example >= 0]), likeness)
        for likeness, example, task in ranked[:SIZE]
        if likeness >= max(_FLOOR, ranked[0][0] - _REACH)
    ]
