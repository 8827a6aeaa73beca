"""The chance that a passage answers a question, from signs that mean the same in any corpus.

The weights are logistic regressions, fitted and printed by `benchmarks/calibrate.py`.
"""

from math import exp
from typing import NamedTuple


class Evidence(NamedTuple):
    coverage: float
    """The share of the question's keywords that the passage holds."""
    focus: float
    """The share that its best sentence holds, together with its headings."""
    heading: float
    """The share that its title and headings hold."""
    amount: float
    """How much was matched, on a logarithmic scale: five rare words prove more than one."""
    similarity: float
    """The encoder's cosine, rescaled so that unrelated texts get 0."""


WORDS_ONLY = (-4.0, Evidence(4, 2, 1, 1, 0))
WITH_VECTORS = (-6.0, Evidence(2, 1, 1, 1, 7))


def confidence(evidence: Evidence, *, has_vectors: bool) -> float:
    bias, weights = WITH_VECTORS if has_vectors else WORDS_ONLY
    logit = bias + sum(weight * value for weight, value in zip(weights, evidence, strict=True))
    return 1 / (1 + exp(-logit))
