"""Kernel ridge regression in closed form, with the evidence it would give for unseen messages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sportello.nlu.standard.calibration import Evidence, calibrate
from sportello.nlu.standard.classifier import kernel
from sportello.text.arrays import Floats, Integers

RIDGE = 0.05

OUT_OF_SCOPE_SHARE = 0.03
"""The weight in the calibration of messages about none of the intents."""

_NOISE_WEIGHT = 0.7


@dataclass(frozen=True)
class Fit:
    weights: Floats
    lengths: Floats
    calibration: Floats
    loss: float


def fit_exactly(likeness: Floats, labels: Integers, examples: int) -> Fit:
    """The first `examples` rows are the project's own. Noise is last, with the highest label.

    The calibration sees each example as if it had been left out, and again as if its whole
    intent had been left out: then it is out of scope.
    """
    fit = _LeaveOut(likeness, labels)
    none = labels[-1]
    # An intent's only example, once left out, says nothing about messages that are like it.
    known = np.flatnonzero(np.bincount(labels[:examples])[labels[:examples]] > 1)
    noise = np.flatnonzero(labels == none)
    alone, strangers = fit.without_example(), fit.without_intent()
    evidence = Evidence(
        *(
            np.vstack([a[known], a[noise], b[:examples]])
            for a, b in zip(alone, strangers, strict=True)
        )
    )
    truth = np.concatenate([labels[known], np.full(len(noise) + examples, none)])
    importance = np.repeat(
        [1, _NOISE_WEIGHT, OUT_OF_SCOPE_SHARE],
        [len(known), len(noise), examples],
    )
    return Fit(fit.weights, fit.lengths, *calibrate(evidence, truth, importance))


class _LeaveOut:
    """What leaving out an example, or an intent, would do follows from the one inverse."""

    def __init__(self, likeness: Floats, labels: Integers) -> None:
        self._likeness = likeness
        self._labels = labels
        self._targets = np.eye(labels[-1] + 1)[labels]
        self._inverse = np.linalg.inv(kernel(likeness) + RIDGE * np.eye(len(labels)))
        self._members = self._targets[:, :-1]
        self._sums = likeness @ self._members
        self.weights = self._inverse @ self._targets
        self.lengths = _root((self._sums * self._members).sum(axis=0))

    def without_example(self) -> Evidence:
        scores = self._targets - self.weights / self._inverse.diagonal()[:, None]
        own = self._members * self._likeness.diagonal()[:, None]
        lengths = _root(self.lengths**2 - 2 * self._members * self._sums + own)
        others = ~np.eye(len(scores), dtype=bool)
        return Evidence.of(scores, (self._sums - own) / lengths, self._nearest(others))

    def without_intent(self) -> Evidence:
        scores = self._targets.copy()
        for group in map(np.flatnonzero, self._members.T):
            block = self._inverse[np.ix_(group, group)]
            scores[group] -= np.linalg.solve(block, self.weights[group])
        typicality = self._sums * (1 - self._members) / self.lengths
        return Evidence.of(scores, typicality, self._nearest(self._labels != self._labels[:, None]))

    def _nearest(self, among: NDArray[np.bool_]) -> Floats:
        is_real = self._labels != self._labels[-1]
        nearest: Floats = self._likeness.max(axis=1, where=among & is_real, initial=0)
        return nearest


class NystromFit:
    """Least squares on any number of examples, with weights for the remembered ones only."""

    def __init__(self, likeness: Floats, labels: Integers) -> None:
        self._one_hot = np.eye(labels[-1] + 1)
        self._left = RIDGE * kernel(likeness) + 1e-4 * np.eye(len(labels))
        self._right = np.zeros((len(labels), len(self._one_hot)))
        self.add(*self.equations(likeness, labels))

    def equations(self, likeness: Floats, labels: Integers) -> tuple[Floats, Floats]:
        """What some examples add to the two sides of the normal equations."""
        rows = kernel(likeness).astype(np.float64)
        return rows.T @ rows, rows.T @ self._one_hot[labels]

    def add(self, left: Floats, right: Floats) -> None:
        self._left += left
        self._right += right

    def solve(self) -> Floats:
        return np.linalg.solve(self._left, self._right)


def _root(squares: Floats) -> Floats:
    return np.sqrt(np.maximum(squares, 1e-3))
