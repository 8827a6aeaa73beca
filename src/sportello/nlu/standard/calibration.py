"""Turns evidence into probabilities, one of which is for "none of these intents".

It is a softmax with five parameters. An intent's logit weighs its ridge score and the likeness
to its average example. The logit of "none" is a constant, plus the ridge score for noise, less
the likeness to the nearest example.
"""

from typing import NamedTuple

import numpy as np

from sportello.text.arrays import Floats, Integers

PRIOR = np.array([11.0, 4.0, 6.0, 6.0, 3.0])
"""Typical values, which decide for a project that has only a handful of examples."""

PRIOR_STRENGTH = 0.3

_STEPS = 30


class Evidence(NamedTuple):
    for_intents: Floats
    """Messages by intents by two terms."""
    for_none: Floats
    """Messages by three terms."""

    @classmethod
    def of(cls, scores: Floats, typicality: Floats, nearest: Floats) -> "Evidence":
        """Each has a row for a message. The last column of `scores` is for noise."""
        # A step from 0.1 to 0.2 says much more than one from 0.8 to 0.9.
        roots = np.sqrt(np.maximum(scores, 0) + 0.02)
        none = np.column_stack([np.ones(len(scores)), roots[:, -1], -nearest])
        return cls(np.stack([roots[:, :-1], typicality], axis=-1), none)


def probabilities(evidence: Evidence, parameters: Floats) -> Floats:
    """A row for each message; a column for each intent, and a last one for none."""
    intents, none = evidence
    logits = np.column_stack(
        [intents[..., 0] * parameters[0] + intents[..., 1] * parameters[1], none @ parameters[2:]]
    )
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def calibrate(evidence: Evidence, truth: Integers, weights: Floats) -> tuple[Floats, float]:
    """The likeliest parameters for held-out evidence, by Newton's method, and their loss."""

    def loss(parameters: Floats) -> float:
        right = probabilities(evidence, parameters)[np.arange(len(truth)), truth]
        penalty = PRIOR_STRENGTH * np.sum((parameters - PRIOR) ** 2) / 2
        return float(penalty - weights @ np.log(right + 1e-30))

    parameters, least = PRIOR, loss(PRIOR)
    for _ in range(_STEPS):
        step = _newton_step(evidence, truth, weights, parameters)
        while (new := loss(parameters - step)) > least:
            step = step / 2
        parameters, gain, least = parameters - step, least - new, new
        if gain < 1e-2:
            break
    return parameters, least


def _newton_step(
    evidence: Evidence, truth: Integers, weights: Floats, parameters: Floats
) -> Floats:
    intents, none = evidence
    found = probabilities(evidence, parameters)
    is_none = (truth == intents.shape[1])[:, None]
    right = intents[np.arange(len(truth)), truth % intents.shape[1]]
    observed = np.hstack([right * ~is_none, none * is_none])
    shares = intents * found[:, :-1, None]
    expected = np.hstack([shares.sum(axis=1), none * found[:, -1:]])
    gradient = weights @ (expected - observed) + PRIOR_STRENGTH * (parameters - PRIOR)
    hessian = PRIOR_STRENGTH * np.eye(len(PRIOR)) - (expected.T * weights) @ expected
    hessian[:2, :2] += (shares * weights[:, None, None]).reshape(-1, 2).T @ intents.reshape(-1, 2)
    hessian[2:, 2:] += (none.T * weights * found[:, -1]) @ none
    return np.linalg.solve(hessian, gradient)
