"""Turns ridge scores into probabilities, one of which is for "none of these intents".

It is a softmax with four parameters. An intent's logit is its score times the first. The logit
of "none" is a constant, less the likeness to the nearest example, plus the score for noise.
"""

from typing import NamedTuple

import numpy as np

from sportello.text.arrays import Floats, Integers

PRIOR = np.array([8.0, 5.0, 6.0, 8.0])
"""Typical values, which decide for a project that has only a handful of examples."""

PRIOR_STRENGTH = np.array([0.3, 0.5, 0.5, 0.3])

_STEPS = 30


class Evidence(NamedTuple):
    scores: Floats
    """A row for each message; a column for each intent, and a last one for noise."""
    nearest: Floats


def probabilities(evidence: Evidence, parameters: Floats) -> Floats:
    logits = evidence.scores * parameters[0]
    logits[:, -1] = _for_none(evidence) @ parameters[1:]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def calibrate(evidence: Evidence, truth: Integers, weights: Floats) -> tuple[Floats, float]:
    """The likeliest parameters for held-out evidence, by Newton's method, and their loss."""

    def loss(parameters: Floats) -> float:
        right = probabilities(evidence, parameters)[np.arange(len(truth)), truth]
        return float(
            PRIOR_STRENGTH @ (parameters - PRIOR) ** 2 / 2 - weights @ np.log(right + 1e-12)
        )

    parameters, least = PRIOR, loss(PRIOR)
    for _ in range(_STEPS):
        step = _newton_step(evidence, truth, weights, parameters)
        while (new := loss(parameters - step)) > least:
            step = step / 2
        parameters, gain, least = parameters - step, least - new, new
        if gain < 1e-3:
            break
    return parameters, least


def _newton_step(
    evidence: Evidence, truth: Integers, weights: Floats, parameters: Floats
) -> Floats:
    found = probabilities(evidence, parameters)
    scores, none = evidence.scores[:, :-1], _for_none(evidence)
    is_none = truth == scores.shape[1]
    right_scores = evidence.scores[np.arange(len(truth)), truth] * ~is_none
    observed = np.column_stack([right_scores, none * is_none[:, None]])
    expected = np.column_stack([(found[:, :-1] * scores).sum(axis=1), none * found[:, -1:]])
    gradient = weights @ (expected - observed) + PRIOR_STRENGTH * (parameters - PRIOR)
    hessian = np.diag(PRIOR_STRENGTH) - (expected.T * weights) @ expected
    hessian[0, 0] += weights @ (found[:, :-1] * scores**2).sum(axis=1)
    hessian[1:, 1:] += (none.T * weights * found[:, -1]) @ none
    return np.linalg.solve(hessian, gradient)


def _for_none(evidence: Evidence) -> Floats:
    scores, nearest = evidence
    return np.column_stack([np.ones(len(scores)), -nearest, scores[:, -1]])
