"""Fits the weights of `answers/confidence.py` on the dev halves, and prints them.

python benchmarks/calibrate.py

Each corpus counts the same, and is weighted as if 60% of its best hits were right, as about that
many are. The figures printed for a corpus come from weights fitted without it.
"""

from collections.abc import Iterator

import numpy as np
from corpora import EXAMPLES, Corpus, corpora, slices
from scipy.optimize import minimize
from scipy.special import expit

from sportello.answers.confidence import Evidence

RIGHT = 0.6
PENALTY = 0.001
Samples = tuple[np.ndarray, np.ndarray]


def samples(corpus: Corpus, *, vectors: bool) -> Samples:
    """The evidence for each best hit, and whether that hit is right."""
    index = corpus.index(vectors=vectors)
    results = [(each, index.search(each.text)) for each in corpus.questions]
    rows = [
        ((1, *result.evidence), result.hits[0].passage.document.id in each.relevant)
        for each, result in results
        if result.evidence
    ]
    return np.array([row for row, _ in rows]), np.array([is_right for _, is_right in rows])


def dev_sets(*, vectors: bool) -> Iterator[tuple[str, Samples]]:
    for corpus in corpora("dev"):
        if vectors and corpus.language != "en":
            continue
        yield corpus.name, samples(corpus, vectors=vectors)
        if corpus.name in EXAMPLES:
            parts = [samples(each, vectors=vectors) for each in slices(corpus)]
            yield f"{corpus.name}, in fifths", joined(parts)


def joined(sets: list[Samples]) -> Samples:
    return np.concatenate([rows for rows, _ in sets]), np.concatenate([y for _, y in sets])


def fit(sets: list[Samples]) -> np.ndarray:
    """No weight may be negative: more evidence must never lower the score."""
    rows, labels = joined(sets)
    shares = np.concatenate(
        [np.where(y, RIGHT / y.sum(), (1 - RIGHT) / (~y).sum()) for _, y in sets]
    )

    def loss(weights: np.ndarray) -> float:
        losses = np.logaddexp(0, np.where(labels, -1, 1) * (rows @ weights))
        return np.average(losses, weights=shares) + PENALTY * (weights[1:] ** 2).sum() / 2

    bounds = [(None, None)] + [(0, None)] * len(Evidence._fields)
    return minimize(loss, np.zeros(len(bounds)), bounds=bounds).x


def main() -> None:
    for constant, vectors in (("WORDS_ONLY", False), ("WITH_VECTORS", True)):
        sets = dict(dev_sets(vectors=vectors))
        bias, *weights = (round(float(each), 2) for each in fit(list(sets.values())))
        print(f"{constant} = ({bias}, {Evidence(*weights)})")
        for name, (rows, labels) in sets.items():
            others = [each for other, each in sets.items() if other != name]
            given = expit(rows @ fit(others)) >= 0.5
            right, wrong = given[labels].mean(), given[~labels].mean()
            print(f"  {name}: gives {right:.0%} of right hits and {wrong:.0%} of wrong ones")


if __name__ == "__main__":
    main()
