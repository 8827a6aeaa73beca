"""Fits a softmax classifier that has weights only for the feature-label pairs in its data.

Keeping to those pairs makes thousands of labels affordable, where a full matrix is not.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

Example = tuple[list[str], str, float]
"""Features, the label and the example's weight."""

_BATCH, _RATE, _L2 = 256, 0.6, 2e-3
_EPOCHS, _MIN_EPOCHS, _VISITS = 60, 8, 600_000


def fit(examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    if not examples:
        return {}
    labels = {label: n for n, label in enumerate(sorted({label for _, label, _ in examples}))}
    pairs: dict[str, dict[str, int]] = defaultdict(dict)
    count = 0
    for features, label, _ in examples:
        for feature in features:
            if label not in pairs[feature]:
                pairs[feature][label] = count
                count += 1
    pair_label = np.zeros(count, np.int64)
    numbers = {}
    for feature, by_label in pairs.items():
        numbers[feature] = np.fromiter(by_label.values(), np.int32)
        pair_label[numbers[feature]] = [labels[label] for label in by_label]

    shuffled = [examples[n] for n in np.random.default_rng(0).permutation(len(examples))]
    batches: list[tuple[Any, ...]] = []
    for start in range(0, len(shuffled), _BATCH):
        batch = shuffled[start : start + _BATCH]
        active = [np.concatenate([numbers[each] for each in features]) for features, _, _ in batch]
        rows = np.repeat(np.arange(len(batch)), [len(each) for each in active])
        every = np.concatenate(active)
        touched, local = np.unique(every, return_inverse=True)
        cells = (rows * len(labels) + pair_label[every]).astype(np.int32)
        truth = np.array([labels[label] for _, label, _ in batch])
        importance = np.array([weight for _, _, weight in batch])
        batches.append((touched, local.astype(np.int32), cells, truth, importance))

    weights, squares = np.zeros(count), np.full(count, 1e-2)
    for _ in range(max(_MIN_EPOCHS, min(_EPOCHS, _VISITS // len(examples)))):
        for touched, local, cells, truth, importance in batches:
            size = len(truth) * len(labels)
            scores = np.bincount(cells, weights[touched][local], size).reshape(len(truth), -1)
            error = np.exp(scores - scores.max(axis=1, keepdims=True))
            error /= error.sum(axis=1, keepdims=True)
            error[np.arange(len(truth)), truth] -= 1
            error *= importance[:, None]
            gradient = np.bincount(local, error.ravel()[cells]) + _L2 * weights[touched]
            squares[touched] += gradient**2  # AdaGrad
            weights[touched] -= _RATE * gradient / np.sqrt(squares[touched])

    rounded = weights.round(3).tolist()
    return {
        feature: {label: rounded[number] for label, number in by_label.items()}
        for feature, by_label in pairs.items()
    }
