"""Fits the intent classifier in closed form, and calibrates it on leave-one-out scores."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sportello.nlu.exact import sentence_key
from sportello.nlu.standard.calibration import Evidence, calibrate
from sportello.nlu.standard.classifier import IntentClassifier, kernel, mix
from sportello.nlu.standard.memory import Memory
from sportello.nlu.standard.noise import nonsense
from sportello.nlu.standard.reading import Reader
from sportello.nlu.standard.sampling import fair_order
from sportello.project.examples import Example
from sportello.text.arrays import Floats, Integers
from sportello.text.tokens import tokenize

MAX_REMEMBERED = 4000
"""The exact fit is cubic in this. Further examples adjust the weights, at a linear cost."""

RIDGE = 0.05
LEXICAL_SHARES = (0.1, 0.25, 0.45)
NOISE_EXAMPLES = 40
OUT_OF_SCOPE_SHARE = 0.05
"""How much of the traffic the calibration expects to be about none of the intents."""

_BATCH = 2000


@dataclass(frozen=True)
class _Fit:
    lexical_share: float
    weights: Floats
    calibration: Floats
    loss: float


def train_classifier(examples: Sequence[Example], reader: Reader) -> IntentClassifier:
    # A repeated sentence would vouch for itself when it is left out.
    unique = list({(sentence_key(tokenize(e.text)), e.intent): e for e in examples}.values())
    ordered = fair_order(unique, [example.intent for example in unique])
    remembered, others = ordered[:MAX_REMEMBERED], ordered[MAX_REMEMBERED:]
    intents = sorted({example.intent for example in unique})
    column = {intent: number for number, intent in enumerate(intents)}
    # To an encoder, `card_arrival` is one more example of its intent.
    names = [Example(_in_words(intent), intent) for intent in intents if reader.encoder]
    real, noise = remembered + names, nonsense(NOISE_EXAMPLES)
    labels = np.array([column[each.intent] for each in real] + [len(intents)] * len(noise))
    readings = list(reader.read_examples([each.text for each in real] + noise))
    memory = Memory.build(readings)
    lexical = np.array([memory.lexical_likeness(reading) for reading in readings])
    semantic = memory.vectors @ memory.vectors.T
    shares = LEXICAL_SHARES if reader.encoder else (1.0,)
    fits = (_fit(mix(lexical, semantic, share), share, labels, len(remembered)) for share in shares)
    best = min(fits, key=lambda fit: fit.loss)
    weights = best.weights
    if others:
        gram = kernel(mix(lexical, semantic, best.lexical_share))
        del lexical, semantic, readings
        normal = _NormalEquations(gram, labels, len(intents) + 1)
        stream = reader.read_examples([example.text for example in others])
        for start in range(0, len(others), _BATCH):
            batch = list(islice(stream, _BATCH))
            lexical = np.array([memory.lexical_likeness(reading) for reading in batch])
            semantic = np.array([memory.vector(reading) for reading in batch]) @ memory.vectors.T
            truth = np.array([column[each.intent] for each in others[start : start + _BATCH]])
            normal.add(kernel(mix(lexical, semantic, best.lexical_share)), truth)
        weights = normal.solve()
    return IntentClassifier(
        intents, memory, best.lexical_share, weights.astype("f4"), len(real), best.calibration
    )


def _fit(likeness: Floats, lexical_share: float, labels: Integers, examples: int) -> _Fit:
    """The first `examples` rows are the project's; intent names follow, and then noise."""
    none = labels[-1]
    targets = np.eye(none + 1)[labels]
    inverse = np.linalg.inv(kernel(likeness) + RIDGE * np.eye(len(labels)))
    weights = inverse @ targets
    # Ridge regression gives the scores of a left-out example, or group, without a new fit.
    alone = targets - weights / inverse.diagonal()[:, None]
    with_intent = np.zeros_like(targets)
    for label in range(none):
        group = np.flatnonzero(labels == label)
        errors = np.linalg.solve(inverse[np.ix_(group, group)], weights[group])
        with_intent[group] = targets[group] - errors
    np.fill_diagonal(likeness, 0)
    nearest = likeness.max(axis=1, where=labels != none, initial=0)
    strangers = (labels != none) & (labels != labels[:, None])
    nearest_stranger = likeness.max(axis=1, where=strangers, initial=0)

    # An intent's only example, once left out, says nothing about messages that are like it.
    has_company = np.bincount(labels[:examples])[labels[:examples]] > 1
    known, noise = np.flatnonzero(has_company), np.flatnonzero(labels == none)
    evidence = Evidence(
        np.vstack([alone[known], alone[noise], with_intent[:examples]]),
        np.concatenate([nearest[known], nearest[noise], nearest_stranger[:examples]]),
    )
    truth = np.concatenate([labels[known], np.full(len(noise) + examples, none)])
    importance = np.repeat(
        [1, OUT_OF_SCOPE_SHARE * examples / len(noise), OUT_OF_SCOPE_SHARE],
        [len(known), len(noise), examples],
    )
    return _Fit(lexical_share, weights, *calibrate(evidence, truth, importance))


class _NormalEquations:
    """Nyström's method: least squares on all examples, with weights for the remembered only."""

    def __init__(self, gram: Floats, labels: Integers, columns: int) -> None:
        self._one_hot = np.eye(columns)
        self._left = RIDGE * gram.astype(np.float64)
        self._left[np.diag_indices(len(gram))] += 1e-4
        self._right = np.zeros((len(gram), columns))
        self.add(gram, labels)

    def add(self, kernel_rows: Floats, labels: Integers) -> None:
        rows = kernel_rows.astype(np.float64)
        self._left += rows.T @ rows
        self._right += rows.T @ self._one_hot[labels]

    def solve(self) -> Floats:
        return np.linalg.solve(self._left, self._right)


def _in_words(intent: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", intent).lower().strip() or intent
