"""Sets the thresholds for a project's own pages from its test questions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sportello.answers.documents import Document
from sportello.answers.index import OFFERS, Index, Thresholds

LEAST_OF_EACH = 10
"""Questions with a source, and questions with none. Fewer would tell more of chance."""
_MOST = 400
_CHOICES = np.arange(5, 96) / 100
_STAYING = 8.0
"""The cost, in errors, of moving a threshold by 1: a single question cannot drag it far."""


class KnownQuestion(NamedTuple):
    text: str
    is_source: Callable[[Document], bool] | None
    """`None` if no page answers it."""


def fitted_thresholds(index: Index, questions: Sequence[KnownQuestion]) -> Thresholds | None:
    """Those with the fewest errors, where a wrong answer counts as two missed ones."""
    unanswerable = sum(each.is_source is None for each in questions)
    if min(unanswerable, len(questions) - unanswerable) < LEAST_OF_EACH:
        return None
    answers: list[tuple[float, bool]] = []
    offers: list[tuple[float, bool]] = []
    for text, is_source in questions[:: len(questions) // _MOST + 1]:
        result = index.search(text)
        found = [bool(is_source and is_source(hit.passage.document)) for hit in result.hits]
        if found:
            answers.append((result.hits[0].score, found[0]))
            offers.append((result.on_topic, any(found[:OFFERS])))
    usual = Thresholds()
    return Thresholds(_cheapest(answers, usual.answer, 2), _cheapest(offers, usual.offer, 0.25))


def _cheapest(scores: list[tuple[float, bool]], usual: float, cost_of_wrong: float) -> float:
    costs = _STAYING * abs(_CHOICES - usual)
    for score, is_right in scores:
        costs += (score <= _CHOICES) if is_right else cost_of_wrong * (score >= _CHOICES)
    return float(_CHOICES[costs.argmin()])
