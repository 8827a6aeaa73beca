"""The few tasks that a message may be asking for, by the untouched sentence encoder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sportello.core.situation import Task
from sportello.nlu.reader.layout import describe_task, in_words
from sportello.text.arrays import Floats

SIZE = 4
_FLOOR = 0.03
_REACH = 0.3
"""How far a task may lie behind the nearest, and still be looked at."""
_EXAMPLE_HANDICAP = 0.12
"""Two messages are more alike than a message and a description of the same thing."""
MAX_EXAMPLES = 30


class Candidate(NamedTuple):
    task: Task
    """With its nearest example alone, or none where the description is nearer."""
    likeness: float

    @property
    def prior(self) -> float:
        """What is added to the network's score, which thus learns only what likeness lacks."""
        return 8 * (self.likeness - 0.3)


def weighed(scores: Floats, listed: Sequence[Candidate], is_idle: bool) -> Floats:
    """The log-odds of each task against none, from the network's scores.

    Training is full of tasks that are hard to tell apart and of messages that ask for none, so
    the network is too timid. These corrections were fitted on bots that it had not seen.
    """
    likeness = np.array([each.likeness for each in listed])
    odds = 1.3 * (scores + [each.prior for each in listed])
    return np.asarray(odds + 4 * (likeness - likeness.max(initial=0)) + is_idle)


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
