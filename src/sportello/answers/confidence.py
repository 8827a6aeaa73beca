"""The chance that a passage answers a question, from signs that mean the same in any corpus.

The weights are logistic regressions, fitted and printed by `benchmarks/calibrate.py`.
"""

from math import exp
from typing import NamedTuple


class Evidence(NamedTuple):
    focus: float
    """The share of the question's keywords in the passage's best sentence and its headings."""
    heading: float
    """The share that its title and headings hold."""
    amount: float
    """How much was matched, on a logarithmic scale: five rare words prove more than one."""
    lead: float
    """How far ahead of the next document it is, in so far as it covers the question."""
    similarity: float
    """The encoder's cosine, rescaled so that unrelated texts get 0."""


WORDS_ONLY = (-2.93, Evidence(focus=1.0, heading=1.39, amount=2.21, lead=4.35, similarity=0.0))
WITH_VECTORS = (-4.0, Evidence(focus=0.0, heading=0.36, amount=1.69, lead=4.64, similarity=5.36))


def confidence(evidence: Evidence, *, has_vectors: bool) -> float:
    bias, weights = WITH_VECTORS if has_vectors else WORDS_ONLY
    logit = bias + sum(weight * value for weight, value in zip(weights, evidence, strict=True))
    return 1 / (1 + exp(-logit))
